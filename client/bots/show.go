package bots

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"brickyard/client"
	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

// A show's sculptures stand on a square of beds, with paths between them.
const (
	bedPitch = (bedStuds + 4) * bricks.Stud
	// openingHaste is how much faster than its pace a bot fills the beds for the first time.
	openingHaste = 5
	// keptSculptures is how many that were taken down stay in the backpack, where a rollback can find them.
	keptSculptures = 100
	// fullStock is how many of each brick and plate a bot asks to have.
	fullStock = 100
)

// beds are filled from the middle outwards.
var beds = [...][2]float32{{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}

func (b *bot) bed(index int) wire.Vec3 {
	onGrid := func(at float32) float32 { return float32(math.Round(float64(at)/bricks.Stud) * bricks.Stud) }
	at, bed := b.site(), beds[index%len(beds)]
	const northOfSpawn = -2
	at.X, at.Z = onGrid(at.X)+bed[0]*bedPitch, onGrid(at.Z)+(bed[1]+northOfSpawn)*bedPitch
	return at
}

func (b *bot) modelsOn(bed wire.Vec3) (models []client.Model) {
	for _, model := range b.view.Models() {
		if dx, dz := model.Position.X-bed.X, model.Position.Z-bed.Z; model.BlueprintID != 0 && max(dx, -dx, dz, -dz) < bedPitch/2 {
			models = append(models, model)
		}
	}
	return models
}

// hasBareBed is false after the first round, so a bot that cannot build does not hurry for ever.
func (b *bot) hasBareBed() bool {
	return b.theme != nil && b.nextPlot < len(beds) && len(b.modelsOn(b.bed(b.nextPlot))) == 0
}

func (b *bot) chooseForShow() func(context.Context) error {
	switch {
	case b.hasBareBed() || b.report.Actions%2 == 0:
		return b.sculpt
	case b.random.IntN(3) == 0:
		return b.chat
	}
	return b.walk
}

// openToVisitors does its work once, and only in a show.
func (b *bot) openToVisitors(ctx context.Context) error {
	if b.theme == nil || b.opened {
		return nil
	}
	b.opened = true
	if err := b.name(0, b.theme.name, b.theme.description); err != nil {
		return err
	}
	return b.client.SetPrivacy(ctx, client.Public)
}

// name describes a model, or with no id the property.
func (b *bot) name(model wire.ObjectID, name, description string) error {
	return b.client.Send(&wire.UpdatePropertyOrModelForFilterCheck{
		GameMessage: wire.GameMessage{Subject: b.view.ID()},
		IsProperty:  model == 0, UGID: model, PlayerID: b.view.ID(), NewName: name, NewDescription: description,
	})
}

// sculpt saves a sculpture on the next bed, in place of what stood there.
func (b *bot) sculpt(ctx context.Context) error {
	bed, subject := b.bed(b.nextPlot), b.theme.subjects[b.nextPlot%len(b.theme.subjects)]
	b.nextPlot++
	if err := b.openToVisitors(ctx); err != nil {
		return err
	}
	shape := clay{}
	subject.shape(shape, brightColors[b.random.IntN(len(brightColors))])
	laid, err := shape.lay(bed, subject.ground, func(design bricks.Design) int { return b.view.Count(wire.BagBricks, wire.LOT(design.LOT)) })
	if errors.Is(err, errTooFewBricks) {
		b.log.Info("has too few bricks", "for", subject.name)
		return b.restock(ctx)
	}
	return b.edit(ctx, func() error {
		for _, model := range b.modelsOn(bed) {
			if _, err := b.client.PutAway(ctx, model.ID); err != nil {
				return err
			}
		}
		if err := b.throwOutOldest(ctx, keptSculptures); err != nil {
			return err
		}
		return b.saveSculpture(ctx, subject.name, laid)
	})
}

// restock keeps the show going: where builds cost their bricks, a backpack lasts about a minute.
func (b *bot) restock(ctx context.Context) error {
	if b.give == nil {
		return nil
	}
	for _, design := range bricks.All() {
		lot := wire.LOT(design.LOT)
		if short := fullStock - b.view.Count(wire.BagBricks, lot); short > 0 && (design.Kind == bricks.Brick || design.Kind == bricks.Plate) {
			if err := b.give(ctx, b.view.ID(), lot, short); err != nil {
				b.log.Info("was given no bricks", "why", err)
				return nil
			}
		}
	}
	if err := b.client.Sync(ctx); err != nil {
		return err
	}
	b.log.Info("was given more bricks", "left", b.bricksHeld())
	return nil
}

func (b *bot) throwOutOldest(ctx context.Context, keep int) error {
	built := slices.DeleteFunc(b.view.Items(wire.BagModels), func(item client.Item) bool { return item.LOT != wire.BrickModelItemLOT })
	slices.SortFunc(built, func(a, b client.Item) int { return cmp.Compare(b.ID, a.ID) })
	for _, item := range built[min(len(built), keep):] {
		if err := b.client.ThrowAway(ctx, item.ID, 1); err != nil {
			return err
		}
	}
	return nil
}

func (b *bot) saveSculpture(ctx context.Context, name string, laid []lxfml.Brick) error {
	together := make([]int, len(laid))
	for i := range together {
		together[i] = i
	}
	before := b.bricksHeld()
	models, err := b.client.Build(ctx, lxfml.Write(laid, lxfml.Ties{Rigids: [][]int{together}}))
	if err != nil {
		return err
	}
	left := b.bricksHeld()
	b.report.Saves++
	b.report.Bricks += len(laid)
	b.report.Cost += before - left
	b.log.Info("saved a build", "bricks", len(laid), "cost", before-left, "left", left, "name", name)
	for _, model := range models {
		if err := b.name(model.UGID, name, ""); err != nil {
			return err
		}
	}
	return checkSaved(b.view, models, len(laid))
}

func (b *bot) bricksHeld() (held int) {
	for _, bag := range []wire.Bag{wire.BagBricks, wire.BagBricksInBBB} {
		for _, item := range b.view.Items(bag) {
			held += int(item.Count)
		}
	}
	return held
}
