package plan

import "cmp"

// paintable is topmostFirst without what has no set.
var paintable = []Layer{StairLayer, DiagonalLayer, FloorLayer, RoofLayer, FootingLayer}

// selection is the entries, of those wanted, that a stroke covers: on one side of its tiles, or in its region.
func (e *edit) selection(wanted func(entry) bool) (func(entry) bool, error) {
	if e.Side != "" {
		run := among(e.Storey, e.sideRun(), nil)
		return func(en entry) bool { return run(en) && wanted(en) }, nil
	}
	return e.inRegion(wanted)
}

func (e *edit) inRegion(wanted func(entry) bool) (func(entry) bool, error) {
	r, err := e.region()
	// A room has the walls around it, and a rectangle only those within.
	sides := 2
	if e.Whole {
		sides = 1
	}
	return func(en entry) bool { return en.storey == e.Storey && wanted(en) && r.sides(en) >= sides }, err
}

// brushed is the pieces like the one that the stroke starts on: along its drag, or in its whole room.
func (e *edit) brushed() (func(entry) bool, error) {
	first, err := e.under(paintable)
	if err != nil {
		return nil, err
	}
	like := func(en entry) bool { return en.layer == first.layer || en.isWall() && first.isWall() }
	if e.Whole && e.Side != "" && e.was.roomAt(e.Storey, e.From, e.Side) == outside {
		if beyond := e.From.Step(e.Side, 1); e.was.Indoors(e.Storey, beyond) {
			e.From, e.Side = beyond, e.Side.Opposite() // the click was on the outside of a room's wall
		}
	}
	if e.Whole && e.was.Indoors(e.Storey, e.From) {
		return e.inRegion(like)
	}
	return e.selection(like)
}

func (e *edit) paint() error {
	selected, err := e.brushed()
	if err != nil {
		return err
	}
	e.plan.entries(nil, func(en entry) {
		switch {
		case err != nil || !selected(en):
		case en.layer == FurnitureLayer || en.layer == ChestLayer:
			err = refuse("layer", "the %s cannot be painted", en.noun())
		case e.Face == InsideFace && en.isWall():
			err = e.inCatalog("set", e.Set, en.layer, Wall)
		default:
			err = e.inCatalog("set", e.Set, en.layer, en.kind)
		}
	})
	e.Inside = ""
	e.repaint(selected)
	return err
}

// repaint gives the stroke's set to entries of its storey, or to the face of a wall that it names.
func (e *edit) repaint(selected func(entry) bool) {
	p, s := e.plan, e.plan.Storey(e.Storey)
	p.entries(nil, func(en entry) {
		if en.storey != e.Storey || !selected(en) {
			return
		}
		switch en.layer {
		case FootingLayer:
			p.Footing = e.Set
		case FloorLayer:
			s.Floors[en.index].Set = e.Set
		case StairLayer:
			p.Stairs[en.index].Set = e.Set
		case RoofLayer:
			p.Roofs[en.index].Set = e.Set
		case DiagonalLayer:
			if outer := e.was.InsideOfDiagonal(e.Storey, en.area.Tile) != ""; e.takesPaint(outer) && (!outer || e.Face != InsideFace) {
				s.Diagonals[en.index].Set = e.Set
			}
		case NorthLayer, WestLayer:
			e.paintEdge(&s.Edges[en.index])
		}
	})
}

// takesPaint reports whether a wall has the stroke's face. One that is not an outer wall has only the faces of where it stands.
func (e *edit) takesPaint(outer bool) bool {
	return outer || e.Face == "" || (e.Face == InsideFace) == e.was.Indoors(e.Storey, e.From)
}

func (e *edit) paintEdge(edge *Edge) {
	outer := e.was.InsideOf(e.Storey, edge.Tile, edge.Side) != ""
	switch {
	case !e.takesPaint(outer):
	case !outer || e.Face == "":
		edge.Set, edge.Inside = e.Set, e.Inside
	case e.Face == InsideFace:
		edge.Inside = e.Set
	default:
		edge.Set, edge.Inside = e.Set, cmp.Or(edge.Inside, edge.Set)
	}
}

// stripInsides makes walls the same on both faces again.
func (e *edit) stripInsides() error {
	selected, err := e.brushed()
	if err != nil {
		return err
	}
	e.plan.entries(nil, func(en entry) {
		if en.inside != "" && selected(en) {
			e.plan.Storeys[en.storey].Edges[en.index].Inside = ""
		}
	})
	return nil
}

// Eyedropper is the stroke that would make what a click is on: its tool, with the same things in hand.
func (p *Plan) Eyedropper(click Stroke, rules Rules) (Stroke, error) {
	e, err := p.begin(click, rules)
	if err != nil {
		return Stroke{}, err
	}
	found, err := e.under(topmostFirst)
	if err != nil {
		return Stroke{}, err
	}
	s := Stroke{Storey: found.storey, From: found.area.Tile, Set: found.set, Inside: found.inside, Kind: found.kind}
	switch found.layer {
	case FootingLayer:
		s.Tool = FoundationTool
	case FloorLayer:
		s.Tool = FloorTool
	case RoofLayer:
		s.Tool, s.To = RoofTool, new(found.area.last())
	case StairLayer:
		stair := e.plan.Stairs[found.index]
		s.Tool, s.From, s.Facing = StairTool, stair.Tile, stair.Rises
	case ChestLayer:
		s.Tool, s.Facing = ChestTool, e.plan.Chest.Facing
	case FurnitureLayer:
		s.Tool, s.Set, s.Item, s.Facing = FurnitureTool, "", found.set, e.plan.Furniture[found.index].Facing
	case DiagonalLayer:
		s.Tool = OpeningTool
		if ends := e.plan.Storeys[found.storey].Diagonals[found.index].ends(); !found.kind.isOpening() {
			s.Tool, s.From, s.To = WallTool, ends[0], &ends[1]
		}
	default:
		if s.Tool, s.Side = WallTool, Direction(found.layer); found.kind.isOpening() {
			s.Tool = OpeningTool
		}
	}
	return s, nil
}

// smash removes the one thing that a click is on.
func (e *edit) smash() error {
	if e.Whole || *e.To != e.From {
		return e.smashArea()
	}
	found, err := e.under(topmostFirst)
	e.erase(e.Storey, func(en entry) bool { return en == found })
	return err
}

// smashArea removes all of a storey, or of one layer of it, in a region and around it; or a run of wall.
func (e *edit) smashArea() error {
	if e.Side != "" {
		return e.removeWalls()
	}
	r, err := e.region()
	if err == nil {
		e.erase(e.Storey, func(en entry) bool { return (e.Layer == "" || en.layer == e.Layer) && r.sides(en) > 0 })
	}
	return err
}
