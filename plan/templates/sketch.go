package templates

import "brickyard/plan"

// sketch is a building as a kind describes it: spaces, roofs and the ways in. Walls, windows, inner doors and
// the places of stairs follow from those. A later space takes its tiles from an earlier one.
type sketch struct {
	*dice
	style plan.Style

	spaces   []*space
	tiles    map[spot]*space
	cuts     map[spot]heading       // the corner that is missing
	openings map[edge]plan.EdgeKind // "" is a gap
	front    edge
	entrance *space // what the front door leads into
	flights  [][2]*space
	roofs    []roof
	chimneys []spot
	chest    *space
	bounds   rect
}

// space is a room, or a floor in the open.
type space struct {
	storey  int
	area    rect   // holds all its tiles
	purpose string // a kind of room in the catalog
	things  []string
	floor   string
	walls   string        // the set of its outer walls, or of its fence
	open    bool          // it is not a room
	fence   plan.EdgeKind // what an open space has around it, if anything
	windows glazing
}

type roof struct {
	storey int
	rect
}

func newSketch(d *dice, style plan.Style) *sketch {
	return &sketch{dice: d, style: style, tiles: map[spot]*space{}, cuts: map[spot]heading{}, openings: map[edge]plan.EdgeKind{}}
}

func (s *sketch) add(sp *space, r rect) *space {
	s.spaces = append(s.spaces, sp)
	s.extend(sp, r)
	return sp
}

// extend gives a space more tiles.
func (s *sketch) extend(sp *space, r rect) {
	for _, at := range r.spots(sp.storey) {
		s.tiles[at] = sp
	}
	sp.area, s.bounds = sp.area.with(r), s.bounds.with(r)
}

// spots lists the whole tiles of a space.
func (s *sketch) spots(sp *space) []spot {
	var all []spot
	for _, at := range sp.area.spots(sp.storey) {
		if s.whole(at) == sp {
			all = append(all, at)
		}
	}
	return all
}

// whole is the space at a spot, unless a diagonal crosses it.
func (s *sketch) whole(at spot) *space {
	if _, cut := s.cuts[at]; cut {
		return nil
	}
	return s.tiles[at]
}

// touching is the space that reaches one side of a spot.
func (s *sketch) touching(at spot, side heading) *space {
	if cut, ok := s.cuts[at]; ok && cut.dx*side.dx+cut.dy*side.dy > 0 {
		return nil
	}
	return s.tiles[at]
}

func (s *sketch) room(storey int, purpose string, r rect) *space {
	sp := &space{storey: storey, purpose: purpose, floor: s.style.Floor, walls: s.style.Walls, windows: spaced}
	if storey > 0 {
		sp.walls = s.style.Upper
	}
	switch purpose {
	case "kitchen", "forge", "store":
		if storey == 0 {
			sp.floor = s.style.HardFloor
		}
	case "study":
		sp.floor = s.style.FineFloor
	}
	return s.add(sp, r)
}

// landing is a passage, which is left bare but for a lamp.
func (s *sketch) landing(storey int, r rect) *space { return s.room(storey, "", r).with("lamp") }

// bedrooms divides a rectangle among rooms at least so wide.
func (s *sketch) bedrooms(storey int, r rect, width int) {
	for _, part := range r.columns(width) {
		s.room(storey, "bedroom", part)
	}
}

func (s *sketch) outdoors(storey int, r rect, fence plan.EdgeKind, walls, floor string) *space {
	return s.add(&space{storey: storey, open: true, fence: fence, walls: walls, floor: floor}, r)
}

// paving is a floor on the ground with nothing around it.
func (s *sketch) paving(r rect) *space { return s.outdoors(0, r, "", "", s.style.HardFloor) }

// yard is paving in a low wall.
func (s *sketch) yard(r rect) *space {
	return s.outdoors(0, r, plan.Low, s.style.Walls, s.style.HardFloor)
}

// arcade is paving in arches, which carry a roof or a terrace.
func (s *sketch) arcade(r rect) *space {
	return s.outdoors(0, r, plan.Arch, s.style.Walls, s.style.HardFloor)
}

// terrace is a balcony or a flat roof, in a parapet.
func (s *sketch) terrace(storey int, r rect) *space {
	return s.outdoors(storey, r, plan.Low, s.style.Upper, s.style.Floor)
}

func (s *sketch) battlements(storey int, r rect) *space {
	return s.outdoors(storey, r, plan.Crenel, s.style.Tower, s.style.HardFloor)
}

func (sp *space) lit(windows glazing) *space   { sp.windows = windows; return sp }
func (sp *space) walled(set string) *space     { sp.walls = set; return sp }
func (sp *space) floored(set string) *space    { sp.floor = set; return sp }
func (sp *space) with(things ...string) *space { sp.things = append(sp.things, things...); return sp }

// builtOf makes the outer walls of every room so far of one set.
func (s *sketch) builtOf(set string) {
	for _, sp := range s.spaces {
		if !sp.open {
			sp.walls = set
		}
	}
}

func (s *sketch) roof(storey int, r rect) { s.roofs = append(s.roofs, roof{storey, r}) }

// chimney is a shaft of one tile, two storeys high. It has no foundation, so it is no room, and needs floor all round it.
func (s *sketch) chimney(r rect) {
	foot := spot{0, r.x, r.y}
	delete(s.tiles, foot)
	s.chimneys = append(s.chimneys, foot)
}

// chamfer cuts corners of a rectangle off diagonally, so many tiles along each side.
func (s *sketch) chamfer(storey int, r rect, size int, which ...heading) {
	for _, corner := range which {
		tip := spot{storey, r.x + max(corner.dx, 0)*(r.w-1), r.y + max(corner.dy, 0)*(r.h-1)}
		for i := range size {
			for j := range size - i {
				at := spot{storey, tip.x - i*corner.dx, tip.y - j*corner.dy}
				if i+j == size-1 {
					s.cuts[at] = corner
				} else {
					delete(s.tiles, at)
				}
			}
		}
	}
}

// pierce sets the kind of every edge along one side of a rectangle.
func (s *sketch) pierce(storey int, r rect, side heading, kind plan.EdgeKind) {
	strip := map[heading]rect{north: r.north(1), east: r.east(1), south: r.south(1), west: r.west(1)}[side]
	for _, at := range strip.spots(storey) {
		s.openings[at.edge(side)] = kind
	}
}

// gate leaves out the fence along the south side of a rectangle.
func (s *sketch) gate(r rect) { s.pierce(0, r, south, "") }

// frontDoor puts doors along the south side of a rectangle. The first is the front door.
func (s *sketch) frontDoor(r rect) {
	s.pierce(0, r, south, plan.Door)
	inside := spot{0, r.x, r.y + r.h - 1}
	s.front, s.entrance = inside.edge(south), s.tiles[inside]
}

// frontDoorThrough puts doors on both sides of a strip of an arcade. Arches close a room in, so the outer is the front door.
func (s *sketch) frontDoorThrough(r rect) {
	s.frontDoor(r.behind(1))
	s.pierce(0, r, south, plan.Door)
	s.front = spot{0, r.x, r.y + r.h - 1}.edge(south)
}

// stairs joins each space to the next, a storey higher.
func (s *sketch) stairs(spaces ...*space) {
	for i := 1; i < len(spaces); i++ {
		s.flights = append(s.flights, [2]*space{spaces[i-1], spaces[i]})
	}
}
