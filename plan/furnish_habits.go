package plan

import "slices"

// habit says whether a person would put a piece at a place, and how gladly.
type habit func(r *interior, f *furnishing) (merit int, ok bool)

func isBed(item string) bool   { return item == "bed" || item == "double_bed" }
func isTable(item string) bool { return item == "table" || item == "round_table" }
func isSeat(item string) bool  { return item == "chair" || item == "stool" || item == "bench" }

// habitOf knows the built-in furniture by name. Any other goes along a wall.
func habitOf(item string, kind FurnitureKind) habit {
	switch {
	case isBed(item):
		return bedHabit
	case isTable(item):
		return tableHabit
	case isSeat(item):
		return seatHabit
	}
	switch item {
	case "fireplace":
		return hearthHabit
	case "bookcase", "wardrobe":
		return tallHabit
	case "counter", "stove", "workbench":
		return worktopHabit
	case "anvil":
		return anvilHabit
	case "barrel", "box":
		return stackHabit
	case "lamp", "plant":
		return lampHabit
	}
	if kind.Back {
		return wallHabit
	}
	return lampHabit
}

func wallHabit(r *interior, f *furnishing) (int, bool) {
	return 3*r.cornered(f) + min(r.fromWays(f), 3), r.backing(f) >= lightBoundary
}

func tallHabit(r *interior, f *furnishing) (int, bool) {
	merit, _ := wallHabit(r, f)
	return merit + 6*r.inRowWith(f, f.item), r.backing(f) == wallBoundary
}

// A fireplace is the middle of a blank wall.
func hearthHabit(r *interior, f *furnishing) (int, bool) {
	return 2*r.elbowRoom(f) + min(r.fromWays(f), 3) - r.offCentre(f)/2, r.backing(f) == wallBoundary
}

func worktopHabit(r *interior, f *furnishing) (int, bool) {
	merit := 10*r.inRowWith(f, "counter", "stove") + r.elbowRoom(f) + min(r.fromWays(f), 3)
	if f.item == "workbench" && r.backing(f) == lightBoundary {
		merit += 4
	}
	return merit, r.backing(f) >= lightBoundary
}

// A bed has its head to a wall, far from the door. A single one goes in a corner; a double is got into from both sides.
func bedHabit(r *interior, f *furnishing) (int, bool) {
	merit := min(r.fromWays(f), 4) + 3*r.cornered(f)
	if f.item == "double_bed" {
		merit = min(r.fromWays(f), 4) + r.elbowRoom(f)/2
	}
	return merit, r.backing(f) >= lightBoundary
}

// A table stands where there is room for seats around it, and a path behind them.
func tableHabit(r *interior, f *furnishing) (int, bool) {
	merit := 2*r.elbowRoom(f) - r.offCentre(f)/3
	for _, other := range r.pieces {
		if isTable(other.item) {
			merit -= 4 * max(0, 4-f.distance(other))
		}
	}
	return merit, true
}

// A seat is drawn up to a workbench or a table, facing another if it can. Without one it faces the fire, or has its back to a wall.
func seatHabit(r *interior, f *furnishing) (int, bool) {
	switch faced := r.faced(f, 1); {
	case faced == nil:
	case isTable(faced.item):
		merit := 24
		for _, other := range r.pieces {
			if isSeat(other.item) && other.distance(faced) == 1 {
				merit -= 3
				if other.facing == f.facing.turned(2) {
					merit += 2
				}
			}
		}
		return merit + faced.w*faced.h, !f.kind.Back || r.backing(f) >= lightBoundary
	case faced.item == "workbench":
		seated := slices.ContainsFunc(r.pieces, func(o *furnishing) bool { return isSeat(o.item) && o.distance(faced) == 1 })
		return 28, !seated && !f.kind.Back && faced.facing == f.facing.turned(2)
	default:
		return 0, false
	}
	switch faced := r.faced(f, 2); {
	case faced != nil && faced.item == "fireplace" && !f.kind.Back:
		return 12, true
	case r.backing(f) < lightBoundary || r.beside(f.Tile, f.facing) == nil:
		return 0, false
	}
	return 4*r.inRowWith(f, "workbench", "counter", "bookcase") + min(r.fromWays(f), 2), true
}

// An anvil is a pace from the fire, with room to swing a hammer.
func anvilHabit(r *interior, f *furnishing) (int, bool) {
	merit := 2*r.elbowRoom(f) - r.offCentre(f)/3
	if faced := r.faced(f, 2); faced != nil && faced.item == "fireplace" {
		merit += 10
	}
	return merit, true
}

// Barrels and boxes gather in corners.
func stackHabit(r *interior, f *furnishing) (int, bool) {
	merit, ok := wallHabit(r, f)
	return merit + 5*r.inRowWith(f, "barrel", "box"), ok
}

// A lamp is by a bed or a seat, or else in a corner, and away from other lamps.
func lampHabit(r *interior, f *furnishing) (int, bool) {
	merit, ok := wallHabit(r, f)
	for _, other := range r.pieces {
		if other.item == f.item {
			merit += min(f.distance(other), 6)
		}
	}
	return merit + 6*r.inRowWith(f, "bed", "double_bed", "bench", "workbench"), ok
}

// backing is the least of what stands behind a piece.
func (r *interior) backing(f *furnishing) boundary {
	back, least := f.facing.turned(2), wallBoundary
	for t := range f.along(back) {
		least = min(least, r.tile(t).sides[back])
	}
	return least
}

// cornered is 1 if a piece has a wall at either hand.
func (r *interior) cornered(f *furnishing) int {
	for _, hand := range [2]bearing{f.facing.turned(1), f.facing.turned(3)} {
		for t := range f.along(hand) {
			if r.beside(t, hand) == nil {
				return 1
			}
		}
	}
	return 0
}

// inRowWith is 1 if one of the items is at either hand of a piece, and faces the same way.
func (r *interior) inRowWith(f *furnishing, items ...string) int {
	for _, hand := range [2]bearing{f.facing.turned(1), f.facing.turned(3)} {
		for t := range f.along(hand) {
			if next := r.beside(t, hand); next != nil && next.piece != nil && next.piece.facing == f.facing && slices.Contains(items, next.piece.item) {
				return 1
			}
		}
	}
	return 0
}

// faced is the piece that is so many tiles before the whole front of another, if there is one.
func (r *interior) faced(f *furnishing, distance int) *furnishing {
	var faced *furnishing
	for t := range f.along(f.facing) {
		next := r.beside(f.facing.from(t, distance-1), f.facing)
		if next == nil || next.piece == nil || r.beside(t, f.facing) == nil || faced != nil && faced != next.piece {
			return nil
		}
		faced = next.piece
	}
	return faced
}

// elbowRoom counts the bare tiles beside a piece that are not ways.
func (r *interior) elbowRoom(f *furnishing) int {
	n := 0
	for side := range bearing(4) {
		for t := range f.along(side) {
			if next := r.beside(t, side); next != nil && next.piece == nil && !next.way {
				n++
			}
		}
	}
	return n
}

// fromWays is how far a piece is from the nearest door or end of a stair.
func (r *interior) fromWays(f *furnishing) int {
	nearest := MaxLot
	for _, t := range r.ways {
		nearest = min(nearest, f.distance(&furnishing{Tile: t, w: 1, h: 1}))
	}
	return nearest
}

// offCentre is how far a piece is from the middle of the room, in half tiles.
func (r *interior) offCentre(f *furnishing) int {
	dx, dy := 2*f.X+f.w-1-r.twiceCentre.X, 2*f.Y+f.h-1-r.twiceCentre.Y
	return max(dx, -dx) + max(dy, -dy)
}

// distance is the steps between the nearest tiles of two pieces.
func (f *furnishing) distance(o *furnishing) int {
	return max(0, f.X-(o.X+o.w-1), o.X-(f.X+f.w-1)) + max(0, f.Y-(o.Y+o.h-1), o.Y-(f.Y+f.h-1))
}
