package bots

import (
	"context"
	"math"

	"brickyard/client"
	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

// A bot keeps to one row of plots for its builds and one row of stands for premade models.
const (
	spotsInRow = 6
	spotSize   = 12 * bricks.Stud
	plotRow    = -2 * spotSize
	standRow   = -spotSize

	fewestBricks, mostBricks = 6, 16
)

func (b *bot) nearSpawn(x, z float32) wire.Vec3 {
	spawn := b.view.Spawn()
	return wire.Vec3{X: spawn.X + x, Y: spawn.Y, Z: spawn.Z + z}
}

// site is the middle of the property if its boundary is known, since players may arrive outside that.
func (b *bot) site() wire.Vec3 {
	property := b.view.Property()
	if property == nil || len(property.PathPositions) < 3 {
		return b.view.Spawn()
	}
	least, most := property.PathPositions[0], property.PathPositions[0]
	for _, p := range property.PathPositions {
		least = wire.Vec3{X: min(least.X, p.X), Y: min(least.Y, p.Y), Z: min(least.Z, p.Z)}
		most.X, most.Z = max(most.X, p.X), max(most.Z, p.Z)
	}
	return wire.Vec3{X: (least.X + most.X) / 2, Y: least.Y, Z: (least.Z + most.Z) / 2}
}

func (b *bot) spot(row float32, index int) wire.Vec3 {
	at := b.site()
	at.X, at.Z = at.X+(float32(index)-spotsInRow/2)*spotSize, at.Z+row
	return at
}

// modelsAt reaches further towards +x and +z, the way that a tower extends from its origin.
func (b *bot) modelsAt(spot wire.Vec3) []client.Model {
	within := func(offset float32) bool { return math.Abs(float64(offset-spotSize/4)) < spotSize/2 }
	var models []client.Model
	for _, model := range b.view.Models() {
		if within(model.Position.X-spot.X) && within(model.Position.Z-spot.Z) {
			models = append(models, model)
		}
	}
	return models
}

// chooseBrick keeps to one design until it runs out, so that the log's count of what is left can be followed.
func (b *bot) chooseBrick() (design bricks.Design, held int) {
	const longestSide = 4 // studs; a tower of these stays inside its plot
	for _, design := range bricks.All() {
		held := b.view.Count(wire.BagBricks, wire.LOT(design.LOT))
		if held > 0 && max(design.X, design.Z) <= longestSide {
			return design, held
		}
	}
	return bricks.Design{}, 0
}

// build saves a tower on the next plot, in place of what stood there.
func (b *bot) build(ctx context.Context) error {
	design, held := b.chooseBrick()
	if held == 0 {
		b.log.Info("has no bricks to build with")
		return nil
	}
	plot := b.spot(plotRow, b.nextPlot)
	b.nextPlot = (b.nextPlot + 1) % spotsInRow
	tower := lxfml.TowerSpec{
		Bricks: min(held, fewestBricks+b.random.IntN(mostBricks-fewestBricks+1)),
		Design: design.ID, Origin: [3]float32{plot.X, plot.Y, plot.Z}, Seed: b.random.Uint64(),
	}
	return b.edit(ctx, func() error {
		if err := b.clear(ctx, plot); err != nil {
			return err
		}
		return b.save(ctx, tower, design)
	})
}

// clear throws out the builds on a plot, or opens them so that the next save replaces them.
func (b *bot) clear(ctx context.Context, plot wire.Vec3) error {
	remove := b.throwOut
	if b.random.IntN(3) == 0 {
		remove = b.open
	}
	for _, model := range b.modelsAt(plot) {
		if model.BlueprintID == 0 {
			continue
		}
		if err := remove(ctx, model); err != nil {
			return err
		}
	}
	return nil
}

func (b *bot) open(ctx context.Context, model client.Model) error {
	_, err := b.client.OpenModel(ctx, model.ID)
	return err
}

func (b *bot) throwOut(ctx context.Context, model client.Model) error {
	item, err := b.client.PutAway(ctx, model.ID)
	if err != nil || item.ID == 0 {
		return err
	}
	return b.client.ThrowAway(ctx, item.ID, 1)
}

func (b *bot) save(ctx context.Context, tower lxfml.TowerSpec, design bricks.Design) error {
	lot := wire.LOT(design.LOT)
	before := b.view.Count(wire.BagBricks, lot) + b.view.Count(wire.BagBricksInBBB, lot)
	models, err := b.client.Build(ctx, lxfml.Towers(tower))
	if err != nil {
		return err
	}
	left := b.view.Count(wire.BagBricks, lot)
	b.report.Saves++
	b.report.Bricks += tower.Bricks
	b.report.Cost += before - left
	b.log.Info("saved a build", "bricks", tower.Bricks, "cost", before-left, "left", left, "of", design.Name())
	return checkSaved(b.view, models, tower.Bricks)
}

// decorate picks up what is on one of the stands, or puts a premade model on it.
func (b *bot) decorate(ctx context.Context) error {
	stand := b.spot(standRow, b.random.IntN(spotsInRow))
	if standing := b.modelsAt(stand); len(standing) > 0 {
		return b.edit(ctx, func() error { return b.pickUp(ctx, standing[0]) })
	}
	var premade []client.Item
	for _, item := range b.view.Items(wire.BagModels) {
		if isPremade(item.LOT) {
			premade = append(premade, item)
		}
	}
	if len(premade) == 0 {
		return b.walk(ctx)
	}
	return b.edit(ctx, func() error { return b.place(ctx, premade[b.random.IntN(len(premade))], stand) })
}

// isPremade knows the models that a new character starts with. Nothing on the wire tells them from a rocket's parts.
func isPremade(lot wire.LOT) bool { return lot == 12504 || lot == 16248 || lot == 100010 }

func (b *bot) place(ctx context.Context, item client.Item, stand wire.Vec3) error {
	model, err := b.client.Place(ctx, item.ID, stand, wire.Identity)
	if err != nil {
		return err
	}
	b.log.Info("placed a model", "lot", model.LOT, "at", describe(model.Position))
	if model.LOT != item.LOT {
		return contradictionf("LOT %d was placed, and LOT %d appeared", item.LOT, model.LOT)
	}
	return nil
}

func (b *bot) pickUp(ctx context.Context, model client.Model) error {
	if _, err := b.client.PickUp(ctx, model.ID); err != nil {
		return err
	}
	b.log.Info("picked up a model", "lot", model.LOT, "at", describe(model.Position))
	return nil
}
