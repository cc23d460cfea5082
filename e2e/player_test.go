package e2e

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"brickyard/client"
	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

const (
	brickLOT wire.LOT = 31
	wallLOT  wire.LOT = 12504

	consumeBricks = "return { bbb = { consume_bricks = true } }\n"
	freeBricks    = "return { bbb = { consume_bricks = false } }\n"
)

// player is a client whose account and character have the same name.
type player struct {
	*client.Client
	t *testing.T
}

func (s *server) join(name string) player {
	s.t.Helper()
	c, err := client.Play(patience(s.t), s.auth, name, password, name)
	check(s.t, err)
	s.t.Cleanup(func() { go c.Close() }) // hanging up on a killed server waits for a goodbye
	return player{c, s.t}
}

func (p player) towers(count, models int) []byte {
	design, _ := bricks.ByLOT(int32(brickLOT))
	at := p.View().Spawn()
	return lxfml.Towers(lxfml.TowerSpec{Bricks: count, Models: models, Design: design.ID, Origin: [3]float32{at.X, at.Y, at.Z}})
}

// costOfBuilding saves a tower, and gives the number of bricks that it took from the backpack.
func (p player) costOfBuilding(count int) int {
	p.t.Helper()
	before := p.View().Count(wire.BagBricks, brickLOT)
	models, err := p.Build(patience(p.t), p.towers(count, 1))
	check(p.t, err)
	equal(p.t, "models of one tower", len(models), 1)
	return before - p.View().Count(wire.BagBricks, brickLOT)
}

func (p player) enterBrickMode() {
	p.t.Helper()
	check(p.t, p.StartEditing(patience(p.t)))
	check(p.t, p.EnterBrickMode(patience(p.t)))
}

func (p player) placeWall(offset float32) client.Model {
	p.t.Helper()
	items := p.View().Items(wire.BagModels)
	walls := slices.IndexFunc(items, func(item client.Item) bool { return item.LOT == wallLOT })
	if walls < 0 {
		p.t.Fatal("there is no wall in the bag")
	}
	at := p.View().Spawn()
	at.X += offset
	model, err := p.Place(patience(p.t), items[walls].ID, at, wire.Quat{Y: 1})
	check(p.t, err)
	equal(p.t, "where the wall stands", model.Position, at)
	return model
}

func (p player) command(line string) string {
	p.t.Helper()
	lines, err := p.Command(patience(p.t), line)
	check(p.t, err)
	return strings.Join(lines, "\n")
}

func (p player) visit(host player) {
	p.t.Helper()
	check(p.t, host.SetPrivacy(patience(p.t), client.Public))
	line, ctx := "/visit "+host.View().Name(), patience(p.t)
	answer := p.command(line)
	for strings.Contains(answer, "closed while its owner builds") && ctx.Err() == nil { // other nodes hear late that this has ended
		time.Sleep(100 * time.Millisecond)
		answer = p.command(line)
	}
	equal(p.t, fmt.Sprintf("the visitor's zone, after %q", answer), p.View().Zone(), host.View().Zone())
}

// until reads what the server sends until the view is as wanted.
func (p player) until(what string, wanted func(*client.View) bool) {
	p.t.Helper()
	for ctx := patience(p.t); !wanted(p.View()); {
		if _, err := p.Next(ctx); err != nil {
			p.t.Fatalf("waiting until %s: %v", what, err)
		}
	}
}

// belongings is all that a client has been told and that must outlast the server's process.
type belongings struct {
	Character  wire.ObjectID
	Coins      int64
	Bags       map[wire.Bag][]client.Item
	Models     []client.Model
	Blueprints map[wire.ObjectID]string
}

func (p player) belongings() belongings {
	p.t.Helper()
	check(p.t, p.Sync(patience(p.t)))
	view := p.View()
	b := belongings{Character: view.ID(), Coins: view.Coins(), Bags: map[wire.Bag][]client.Item{}, Blueprints: map[wire.ObjectID]string{}}
	for bag := range wire.BagAll {
		b.Bags[bag] = view.Items(bag)
	}
	for _, model := range view.Models() {
		model.ID, model.Paused = 0, false // these last only as long as the visit
		b.Models = append(b.Models, model)
		if model.BlueprintID != 0 {
			b.Blueprints[model.BlueprintID] = string(p.blueprint(model.BlueprintID))
		}
	}
	slices.SortFunc(b.Models, func(a, b client.Model) int { return cmp.Compare(a.UGID, b.UGID) })
	return b
}

func (p player) blueprint(id wire.ObjectID) []byte {
	p.t.Helper()
	packed, ok := p.View().Blueprint(id)
	if !ok {
		p.t.Fatalf("blueprint %d was never sent", id)
	}
	document, err := client.UnpackSD0(packed)
	check(p.t, err)
	return document
}
