package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"brickyard/client"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

const rocketLOT wire.LOT = 6416

// estate is what a builder owns. Its methods are the game's rules, written a second time and apart from
// the scripts, so that a builder knows what an action must lead to without having heard the answer.
type estate struct {
	Stacks map[stack]int
	Things []thing

	exact    bool            // the accounting that the build under way began with
	autosave []thing         // what it would be rebuilt as
	replaces []wire.ObjectID // the opened models that the autosave was made from
}

type stack struct {
	Bag wire.Bag
	LOT wire.LOT
}

var (
	bricksInBackpack = stack{wire.BagBricks, brickLOT}
	bricksInUse      = stack{wire.BagBricksInBBB, brickLOT}
	wallsInBackpack  = stack{wire.BagModels, wallLOT}
)

// thing is a brick-built model, a rocket, or a wall that stands on the property.
type thing struct {
	ID, Blueprint wire.ObjectID // 0 until the server has named them
	Kind          kind
	Where         where
	At            wire.Vec3
	Colours       []string // of a model's bricks, sorted: random enough to tell one build from another
}

type (
	kind  string
	where string
)

const (
	brickBuilt kind = "brick-built"
	rocket     kind = "rocket"
	wall       kind = "wall"

	inBackpack where = "in the backpack"
	opened     where = "opened"
	standing   where = "standing"
)

func (e estate) clone() estate {
	e.Stacks, e.Things = maps.Clone(e.Stacks), slices.Clone(e.Things)
	return e
}

func (e *estate) add(s stack, count int) {
	if e.Stacks[s] += count; e.Stacks[s] == 0 {
		delete(e.Stacks, s)
	}
}

func (e estate) all(k kind, places ...where) []thing {
	return slices.DeleteFunc(slices.Clone(e.Things), func(t thing) bool { return t.Kind != k || !slices.Contains(places, t.Where) })
}

func (e estate) has(id wire.ObjectID) bool {
	return slices.ContainsFunc(e.Things, func(t thing) bool { return t.ID == id })
}

func (e *estate) remove(id wire.ObjectID) {
	e.Things = slices.DeleteFunc(e.Things, func(t thing) bool { return t.ID == id })
}

func (e *estate) move(t thing, to where, at wire.Vec3) {
	e.remove(t.ID)
	t.Where, t.At = to, at
	e.Things = append(e.Things, t)
}

// addExactly adds bricks, or takes them, only under exact accounting.
func (e *estate) addExactly(s stack, count int) {
	if e.exact {
		e.add(s, count)
	}
}

// finishBuild makes models in place of the opened ones.
func (e *estate) finishBuild(models []thing, to where) {
	for _, old := range e.all(brickBuilt, opened) {
		e.remove(old.ID)
	}
	for _, model := range models {
		model.Where = to
		e.Things = append(e.Things, model)
		e.addExactly(bricksInUse, -len(model.Colours))
	}
	e.add(bricksInBackpack, e.Stacks[bricksInUse])
	delete(e.Stacks, bricksInUse)
	e.autosave, e.replaces = nil, nil
}

// abandonBuild is what leaving brick mode does, and the next login after a crash.
func (e *estate) abandonBuild() {
	for _, model := range e.all(brickBuilt, opened) {
		if !slices.Contains(e.replaces, model.ID) {
			e.move(model, inBackpack, wire.Vec3{})
			e.addExactly(bricksInUse, -len(model.Colours))
		}
	}
	e.finishBuild(e.autosave, inBackpack)
}

// comparable sorts the things, and blanks what the server was free to choose for those that are not in known.
func (e estate) comparable(known estate) estate {
	c := estate{Stacks: e.Stacks}
	for _, t := range e.Things {
		if !known.has(t.ID) {
			t.ID, t.Blueprint = 0, 0
			if t.Kind == brickBuilt {
				t.At = wire.Vec3{}
			}
		}
		c.Things = append(c.Things, t)
	}
	slices.SortFunc(c.Things, func(a, b thing) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Kind, b.Kind), slices.Compare(a.Colours, b.Colours))
	})
	return c
}

// estateIn reads a view, which must hold the blueprints of its models.
func estateIn(view *client.View) (estate, error) {
	e := estate{Stacks: map[stack]int{}}
	for _, item := range allItems(view) {
		t := thing{ID: item.Subkey, Blueprint: blueprintOf(item), Kind: brickBuilt, Where: inBackpack}
		if item.Bag != wire.BagModels {
			t.Where = opened
		}
		if item.LOT == rocketLOT {
			t.Kind = rocket
		}
		if item.Subkey == 0 {
			e.add(stack{item.Bag, item.LOT}, int(item.Count))
		} else {
			e.Things = append(e.Things, t)
		}
	}
	for _, model := range view.Models() {
		t := thing{ID: model.UGID, Blueprint: model.BlueprintID, Kind: brickBuilt, Where: standing, At: model.Position}
		if model.LOT == wallLOT {
			t.Kind = wall
		}
		e.Things = append(e.Things, t)
	}
	for i, t := range e.Things {
		if t.Kind != brickBuilt {
			continue
		}
		packed, sent := view.Blueprint(t.Blueprint)
		if !sent {
			return e, fmt.Errorf("blueprint %d of model %d was asked for, and not sent", t.Blueprint, t.ID)
		}
		document, err := client.UnpackSD0(packed)
		var models []thing
		if err == nil {
			models, err = towersIn(document, 1)
		}
		if err != nil {
			return e, fmt.Errorf("blueprint %d of model %d: %w", t.Blueprint, t.ID, err)
		}
		e.Things[i].Colours = models[0].Colours
	}
	return e, nil
}

func allItems(view *client.View) (items []client.Item) {
	for bag := range wire.BagAll {
		items = append(items, view.Items(bag)...)
	}
	return items
}

func blueprintOf(item client.Item) wire.ObjectID {
	id, _ := wire.ValueOf[wire.ObjectID](item.Config, "blueprintid")
	return id
}

// towersIn deals a document's bricks out in turn, as lxfml.Towers does.
func towersIn(document []byte, count int) ([]thing, error) {
	list, err := lxfml.Bricks(document)
	towers := make([]thing, count)
	for i, brick := range list {
		tower := &towers[i%count]
		tower.Kind, tower.Colours = brickBuilt, append(tower.Colours, fmt.Sprint(brick.Parts[0].Materials[0]))
		slices.Sort(tower.Colours)
	}
	return towers, err
}

// idsIn is the stored ids that a view shows.
func idsIn(view *client.View) map[wire.ObjectID]bool {
	ids := map[wire.ObjectID]bool{}
	for _, item := range allItems(view) {
		ids[item.ID], ids[item.Subkey], ids[blueprintOf(item)] = true, true, true
	}
	for _, model := range view.Models() {
		ids[model.UGID], ids[model.BlueprintID] = true, true
	}
	delete(ids, 0)
	return ids
}

// issuedIDs is every id that any builder has been shown.
type issuedIDs struct{ owners sync.Map }

// note fails for an id that is new in this view, and has been seen before.
func (s *issuedIDs) note(owner string, before, now map[wire.ObjectID]bool) error {
	for id := range now {
		if first, seen := s.owners.LoadOrStore(id, owner); seen && !before[id] {
			return fmt.Errorf("id %d has been seen before, by %s", id, first)
		}
	}
	return nil
}
