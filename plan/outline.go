package plan

import (
	"cmp"
	"slices"
)

// Line joins two points of the grid: x1, y1, x2, y2.
type Line [4]int

func lineOf(ends [2]Tile) Line { return Line{ends[0].X, ends[0].Y, ends[1].X, ends[1].Y} }

// Line is where it stands.
func (e Edge) Line() Line { return lineOf(e.ends()) }

// Line is where it stands.
func (d Diagonal) Line() Line { return lineOf(d.ends()) }

// joined makes one line of each straight run of lines that are one tile long, and drops repeats.
func joined(lines []Line) []Line {
	step := func(l Line) Tile { return Tile{cmp.Compare(l[2], l[0]), cmp.Compare(l[3], l[1])} }
	track := func(l Line) int { return l[0]*step(l).Y - l[1]*step(l).X }
	slices.SortFunc(lines, func(a, b Line) int {
		return cmp.Or(compareTiles(step(a), step(b)), track(a)-track(b), a[0]-b[0], a[1]-b[1])
	})
	var runs []Line
	for _, l := range slices.Compact(lines) {
		if n := len(runs) - 1; n >= 0 && step(runs[n]) == step(l) && runs[n][2] == l[0] && runs[n][3] == l[1] {
			runs[n][2], runs[n][3] = l[2], l[3]
		} else {
			runs = append(runs, l)
		}
	}
	return runs
}

func (r region) outline() (lines []Line) {
	for t := range r.tiles {
		part := r.part(t)
		if cut := part.missing(); cut != "" {
			lines = append(lines, Diagonal{Tile: t, Slant: cut.Slant()}.Line())
		}
		for _, side := range Directions {
			if part&side.quarter() != 0 && r.part(t.Step(side, 1))&side.Opposite().quarter() == 0 {
				at, side := EdgeAt(t, side)
				lines = append(lines, Edge{Tile: at, Side: side}.Line())
			}
		}
	}
	return joined(lines)
}

func (a area) outline() []Line {
	x, y, east, south := a.X, a.Y, a.X+a.w, a.Y+a.h
	return []Line{{x, y, east, y}, {x, south, east, south}, {x, y, x, south}, {east, y, east, south}}
}

// FoundationOutline runs around the foundation and its holes.
func (l *Layout) FoundationOutline() []Line { return l.footprint().outline() }

// Outline runs along its walls.
func (r Room) Outline() []Line {
	parts, bounds := make(map[Tile]quarters, len(r.Tiles)), single(r.Tiles[0])
	for _, t := range r.Tiles {
		parts[t], bounds = whole&^r.Cuts[t].half(), bounds.union(single(t))
	}
	return region{bounds, func(t Tile) quarters { return parts[t] }}.outline()
}

// Touches outlines what a stroke works on, whether or not Apply would refuse it.
func (p *Plan) Touches(stroke Stroke, rules Rules) []Line {
	e, err := p.begin(stroke, rules)
	if err != nil {
		return nil
	}
	if lines := e.touches(); len(lines) > 0 {
		return lines
	}
	return e.drag.outline()
}

// touches is nothing where the rectangle that was dragged out says it all.
func (e *edit) touches() []Line {
	click := *e.To == e.From && !e.Whole
	switch e.Tool {
	case FoundationTool:
		return e.touchedFoundation()
	case WallItInTool:
		return e.was.FoundationOutline()
	case AutoRoofTool:
		return region{e.was.bounds, func(t Tile) quarters { return e.was.at(e.Storey, t).indoors() }}.outline()
	case WallTool:
		edges, diagonals, _ := e.wallPlaces()
		return wallLines(edges, diagonals)
	case OpeningTool, FrontDoorTool:
		if d := e.was.at(e.Storey, e.From).diagonal; e.Side == "" && d != nil && click {
			return []Line{d.Line()}
		}
	case StairTool, FurnitureTool, ChestTool, MoveTool:
		return e.touchedThing(click)
	case FurnishTool:
		e.Whole = true
	case BrushTool:
		if selected, err := e.brushed(); err == nil {
			return e.outlineOf(selected)
		}
	case SledgehammerTool:
		if click {
			return e.outlineUnder(topmostFirst...)
		}
	case LibraryTool:
		if _, bounds, err := e.libraryPlan(); err == nil {
			return bounds.outline()
		}
	case RoofTool:
		if e.Remove && click {
			return e.outlineUnder(RoofLayer)
		}
	}
	if e.Side != "" && slices.Contains([]Tool{OpeningTool, FrontDoorTool, BrushTool, SledgehammerTool}, e.Tool) {
		return wallLines(e.sideRun(), nil)
	}
	if !e.Whole {
		return nil
	}
	return e.roomOutline()
}

func (e *edit) roomOutline() []Line {
	r, err := e.room()
	if err != nil {
		return nil
	}
	return r.outline()
}

func (e *edit) touchedFoundation() []Line {
	switch {
	case !e.Whole:
		return nil
	case e.Remove && e.was.at(0, e.From).footing == whole:
		return e.slab().outline()
	}
	return single(e.From).outline()
}

func (e *edit) touchedThing(click bool) []Line {
	layers := map[Tool][]Layer{
		StairTool: {StairLayer}, FurnitureTool: {FurnitureLayer}, ChestTool: {ChestLayer}, MoveTool: {FurnitureLayer, ChestLayer},
	}[e.Tool]
	switch {
	case e.Remove && click:
		return e.outlineUnder(layers...)
	case e.Remove && e.Whole:
		return e.roomOutline()
	case e.Remove:
		return nil
	case e.Tool == StairTool:
		return e.stair().area().outline()
	case e.Tool == FurnitureTool:
		return e.furniture().area(e.rules.Catalog).outline()
	case e.Tool == ChestTool:
		return single(e.From).outline()
	}
	e.Side, e.Layer = "", ""
	found, err := e.under(layers)
	if err != nil {
		return single(e.From).outline()
	} else if found.layer == ChestLayer {
		return single(*e.To).outline()
	}
	return e.moved(found).area(e.rules.Catalog).outline()
}

func wallLines(edges []Edge, diagonals []Diagonal) (lines []Line) {
	for _, edge := range edges {
		lines = append(lines, edge.Line())
	}
	for _, d := range diagonals {
		lines = append(lines, d.Line())
	}
	return joined(lines)
}

func (e *edit) outlineUnder(layers ...Layer) []Line {
	found, err := e.under(layers)
	if err != nil {
		return wallLines(e.sideIfAny(), nil)
	}
	return e.outlineOf(func(en entry) bool { return en == found })
}

func (e *edit) sideIfAny() []Edge {
	if e.Side == "" {
		return nil
	}
	return e.sideRun()
}

// outlineOf is the walls that a test selects, and the outline of all else that it does.
func (e *edit) outlineOf(selected func(entry) bool) []Line {
	var edges []Edge
	var diagonals []Diagonal
	covered, storey := map[Tile]quarters{}, e.was.plan.storey(e.Storey)
	e.was.plan.entries(e.rules.Catalog, func(en entry) {
		switch {
		case en.storey != e.Storey || !selected(en):
		case en.layer == DiagonalLayer:
			diagonals = append(diagonals, storey.Diagonals[en.index])
		case en.isWall():
			edges = append(edges, storey.Edges[en.index])
		default:
			for t := range en.area.tiles {
				covered[t] = whole
			}
		}
	})
	return append(wallLines(edges, diagonals), region{e.was.bounds, func(t Tile) quarters { return covered[t] }}.outline()...)
}
