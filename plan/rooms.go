package plan

import "math/bits"

// Room is an area closed by walls that are a storey high. Doorways close it too; low walls neither close nor divide it.
type Room struct {
	Tiles []Tile          // row by row, half tiles included
	Cuts  map[Tile]Corner // of each half tile, the corner that is not in the room
}

// Area is in tiles.
func (r Room) Area() float64 { return float64(len(r.Tiles)) - float64(len(r.Cuts))/2 }

// space is what a part of a tile belongs to: the outside, a courtyard, or its storey's room of that number, from 1.
type space int16

const (
	outside   space = 0
	courtyard space = -1 // walled in, with neither foundation nor floor nor a room below
)

func (l *Layout) findRooms() {
	l.rooms = make([]int, l.storeys)
	last := -1
	walled := len(l.plan.Storeys) * l.bounds.w * l.bounds.h
	open := func(i int) quarters {
		if i < walled {
			return whole
		}
		return 0
	}
	for region := range l.newFlood(toRooms, open).regions {
		storey, _ := l.place(int(region[0].index))
		if storey != last { // a storey's first cell is on the rim
			last = storey
			continue
		}
		id := courtyard
		if l.isBuiltOn(storey, region) {
			l.rooms[storey]++
			id = space(l.rooms[storey])
		}
		for _, p := range region {
			for q := range 4 {
				if p.part&(1<<q) != 0 {
					l.cells[p.index].space[q] = id
				}
			}
		}
	}
}

func (l *Layout) isBuiltOn(storey int, region []patch) bool {
	for _, p := range region {
		c := &l.cells[p.index]
		under := c.footing
		if storey > 0 {
			under = l.cells[int(p.index)-l.bounds.w*l.bounds.h].indoors()
		}
		// The floor of a tile with a diagonal may be meant for the other half alone.
		if under&p.part != 0 || c.floored() && p.part == whole {
			return true
		}
	}
	return false
}

func (c *cell) spaceAt(part quarters) space { return c.space[bits.TrailingZeros8(uint8(part))] }

func (c *cell) inRoom() bool { return max(c.space[0], c.space[1], c.space[2], c.space[3]) > 0 }

// indoors is the part of it that is in a room.
func (c *cell) indoors() (part quarters) {
	for q, id := range c.space {
		if id > 0 {
			part |= 1 << q
		}
	}
	return part
}

func (c *cell) partIn(room space) (part quarters) {
	for q, id := range c.space {
		if id == room {
			part |= 1 << q
		}
	}
	return part
}

// Rooms are those of a storey, in the order of their first tiles.
func (p *Plan) Rooms(storey int) []Room { return p.Layout(nil).Rooms(storey) }

// Rooms are those of a storey, in the order of their first tiles.
func (l *Layout) Rooms(storey int) []Room {
	if storey < 0 || storey >= l.storeys || l.rooms[storey] == 0 {
		return nil
	}
	rooms := make([]Room, l.rooms[storey])
	for t := range l.bounds.tiles {
		c := l.at(storey, t)
		for left := c.indoors(); left != 0; {
			id := c.spaceAt(left)
			room, part := &rooms[id-1], c.partIn(id)
			room.Tiles = append(room.Tiles, t)
			if part != whole {
				if room.Cuts == nil {
					room.Cuts = map[Tile]Corner{}
				}
				room.Cuts[t] = part.missing()
			}
			left &^= part
		}
	}
	return rooms
}

// roomAt is the room at that side of a tile, or failing that at any; outside if there is none.
func (l *Layout) roomAt(storey int, t Tile, side Direction) space {
	c := l.at(storey, t)
	part := c.indoors()
	if part == 0 {
		return outside
	}
	if side != "" && part&side.quarter() != 0 {
		part = side.quarter()
	}
	return c.spaceAt(part)
}

// RoomAt is the room that a tile is in. Of two that share it, it is the northern.
func (l *Layout) RoomAt(storey int, t Tile) (Room, bool) {
	if id := l.roomAt(storey, t, ""); id > 0 {
		return l.Rooms(storey)[id-1], true
	}
	return Room{}, false
}

// Indoors reports whether a tile, or half of it, is in a room.
func (l *Layout) Indoors(storey int, t Tile) bool { return l.at(storey, t).indoors() != 0 }

// IndoorsAt reports whether the part of a tile along that side is in a room.
func (l *Layout) IndoorsAt(storey int, t Tile, side Direction) bool {
	return l.at(storey, t).indoors()&side.quarter() != 0
}

// flanks are the spaces on this side and on the far side of a tile's edge.
func (l *Layout) flanks(storey int, t Tile, side Direction) (near, far space) {
	return l.at(storey, t).spaceAt(side.quarter()), l.at(storey, t.Step(side, 1)).spaceAt(side.Opposite().quarter())
}

// InsideOf is the way from an edge into the room, if it has a room on one side only; otherwise it is "".
// For the north edge of a house it is South.
func (l *Layout) InsideOf(storey int, t Tile, side Direction) Direction {
	switch near, far := l.flanks(storey, t, side); {
	case near > 0 && far <= 0:
		return side.Opposite()
	case far > 0 && near <= 0:
		return side
	}
	return ""
}

// InsideOfDiagonal is the corner on the room's side of a tile's diagonal, if only one side is a room; otherwise it is "".
func (l *Layout) InsideOfDiagonal(storey int, t Tile) Corner {
	return (whole &^ l.at(storey, t).indoors()).missing()
}

// opensTo is the way out through a door of storey 0 between a room and the outside, and "" for any other edge.
func (l *Layout) opensTo(e Edge) Direction {
	switch near, far := l.flanks(0, e.Tile, e.Side); {
	case e.Kind != Door:
	case near > 0 && far == outside:
		return e.Side
	case far > 0 && near == outside:
		return e.Side.Opposite()
	}
	return ""
}

// FrontDoor is the exterior door marked as the front, or else the one that best faces the street, and the way out of it.
func (l *Layout) FrontDoor() (door Edge, out Direction, ok bool) {
	rank := map[Direction]int{North: 1, West: 2, East: 3, South: 4}
	for _, e := range l.plan.storey(0).Edges {
		way := l.opensTo(e)
		if way != "" && e.Front {
			return e, way, true
		}
		if rank[way] > rank[out] {
			door, out = e, way
		}
	}
	return door, out, out != ""
}

// storey is empty where the plan has none.
func (p *Plan) storey(n int) Storey {
	if n < 0 || n >= len(p.Storeys) {
		return Storey{}
	}
	return p.Storeys[n]
}
