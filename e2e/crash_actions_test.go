package e2e

import (
	"context"
	"errors"

	"brickyard/client"
	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

const (
	rocketAreaLOT wire.LOT = 100002
	// mostModels keeps a login quick however long the run.
	mostModels = 6
)

var rocketParts = []wire.LOT{4713, 4714, 4715}

// play acts at random, as fast as it is answered, until it fails or is told to stop.
func (b *builder) play(goOn func() bool) error {
	b.then(b.StartEditing)
	for b.err == nil && goOn() {
		switch roll := b.random.IntN(10); {
		case len(b.told.all(brickBuilt, inBackpack, standing)) > mostModels:
			b.throwAway()
		case roll < 2:
			b.place()
		case roll < 4:
			b.takeOff()
		case roll < 9:
			b.build()
		default:
			b.then(b.StopEditing)
			b.assembleOrTakeApart()
			b.then(b.StartEditing)
		}
	}
	return b.err
}

func (b *builder) oneIn(n int) bool { return b.random.IntN(n) == 0 }

func (b *builder) pick(things []thing) (thing, bool) {
	if len(things) == 0 {
		return thing{}, false
	}
	return things[b.random.IntN(len(things))], true
}

// handle is the id by which a request names a thing: its object's or its item's.
func (b *builder) handle(t thing) wire.ObjectID {
	for _, model := range b.View().Models() {
		if t.Where == standing && model.UGID == t.ID {
			return model.ID
		}
	}
	for _, item := range b.View().Items(wire.BagModels) {
		if item.Subkey == t.ID && (t.Kind != wall || item.LOT == wallLOT) {
			return item.ID
		}
	}
	return 0
}

func errorOnly[T any](_ T, err error) error { return err }

func (b *builder) place() {
	choices := b.told.all(brickBuilt, inBackpack)
	if b.told.Stacks[wallsInBackpack] > 0 {
		choices = append(choices, thing{Kind: wall})
	}
	t, ok := b.pick(choices)
	if !ok {
		return
	}
	at := b.View().Spawn()
	at.X += float32(b.random.IntN(1000))
	b.do("place", func(e *estate) {
		if e.move(t, standing, at); t.Kind == wall {
			e.add(wallsInBackpack, -1)
		}
	}, func() error { return errorOnly(b.Place(b.ctx, b.handle(t), at, wire.Identity)) })
}

func (b *builder) takeOff() {
	t, ok := b.pick(append(b.told.all(brickBuilt, standing), b.told.all(wall, standing)...))
	if !ok {
		return
	}
	name, request := "pick up", b.PickUp
	if b.oneIn(2) {
		name, request = "put away", b.PutAway
	}
	b.do(name, func(e *estate) {
		if e.move(t, inBackpack, wire.Vec3{}); t.Kind == wall {
			e.remove(t.ID)
			e.add(wallsInBackpack, 1)
		}
	}, func() error { return errorOnly(request(b.ctx, b.handle(t))) })
}

func (b *builder) throwAway() {
	t, ok := b.pick(b.told.all(brickBuilt, inBackpack))
	if !ok {
		b.takeOff()
		return
	}
	b.do("throw away", func(e *estate) {
		e.remove(t.ID)
		e.addExactly(bricksInBackpack, len(t.Colours))
	}, func() error { return b.ThrowAway(b.ctx, b.handle(t), 1) })
}

// build is one stay in brick mode. A model that is opened after the autosave is not replaced by it.
func (b *builder) build() {
	b.then(b.EnterBrickMode)
	if !b.oneIn(3) {
		b.open()
	}
	for range b.random.IntN(3) {
		b.autosave()
	}
	if b.oneIn(4) {
		b.open()
	}
	if b.oneIn(4) {
		b.do("leave unsaved", (*estate).abandonBuild, func() error { return b.LeaveBrickMode(b.ctx) })
		return
	}
	b.save(b.stackBricks())
	b.then(b.LeaveBrickMode)
}

func (b *builder) open() {
	t, ok := b.pick(b.told.all(brickBuilt, inBackpack, standing))
	if !ok {
		return
	}
	b.do("open", func(e *estate) {
		e.move(t, opened, wire.Vec3{})
		e.addExactly(bricksInUse, len(t.Colours))
	}, func() error { return errorOnly(b.OpenModel(b.ctx, b.handle(t))) })
}

// stackBricks makes up a build of one or two models, and takes the bricks that it lacks for it.
func (b *builder) stackBricks() (packed []byte, models []thing) {
	design, _ := bricks.ByLOT(int32(brickLOT))
	spec := lxfml.TowerSpec{Bricks: 4 + b.random.IntN(8), Models: 1 + b.random.IntN(2), Design: design.ID, Seed: b.random.Uint64()}
	document := lxfml.Towers(spec)
	models, err := towersIn(document, spec.Models)
	if b.err == nil {
		b.err = err
	}
	if lacking := spec.Bricks - b.told.Stacks[bricksInUse]; lacking > 0 {
		b.do("take bricks", func(e *estate) {
			e.add(bricksInBackpack, -lacking)
			e.add(bricksInUse, lacking)
		}, func() error { return b.TakeBricks(b.ctx, brickLOT, uint32(lacking)) })
	}
	return client.PackSD0(document), models
}

func (b *builder) autosave() {
	packed, models := b.stackBricks()
	b.do("autosave", func(e *estate) {
		e.autosave, e.replaces = models, nil
		for _, model := range e.all(brickBuilt, opened) {
			e.replaces = append(e.replaces, model.ID)
		}
	}, func() error { return b.Autosave(b.ctx, packed) })
}

func (b *builder) save(packed []byte, models []thing) {
	name := "save"
	if len(b.told.all(brickBuilt, opened)) > 0 {
		name = "save again"
	}
	b.do(name, func(e *estate) { e.finishBuild(models, standing) }, func() error { return errorOnly(b.Save(b.ctx, packed)) })
}

func (b *builder) assembleOrTakeApart() {
	area, _ := b.View().Object(rocketAreaLOT)
	addParts := func(e *estate, count int) {
		for _, part := range rocketParts {
			e.add(stack{wire.BagModels, part}, count)
		}
	}
	if t, ok := b.pick(b.told.all(rocket, inBackpack)); ok {
		b.do("take apart", func(e *estate) {
			e.remove(t.ID)
			addParts(e, 1)
		}, func() error { return takeApart(b.ctx, b.Client, area.ID, b.handle(t)) })
		return
	}
	b.do("assemble", func(e *estate) {
		e.Things = append(e.Things, thing{Kind: rocket, Where: inBackpack})
		addParts(e, -1)
	}, func() error { return errorOnly(b.Assemble(b.ctx, area.ID, rocketParts)) })
}

// takeApart enters a build area, turns a rocket back into its parts, and leaves.
func takeApart(ctx context.Context, c *client.Client, area, item wire.ObjectID) error {
	setMode := func(start bool) error {
		m := wire.New[wire.SetBuildMode]()
		m.Subject, m.Start, m.PlayerID = area, start, c.View().ID()
		return c.Send(m)
	}
	convert := &wire.ModularBuildConvertModel{GameMessage: wire.GameMessage{Subject: area}, ModelID: item}
	return errors.Join(setMode(true), c.Send(convert), setMode(false), c.Sync(ctx))
}
