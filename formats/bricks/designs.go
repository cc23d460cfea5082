// Package bricks describes the common brick designs and colours: their ids, their inventory
// LOTs and the space they take.
//
// One unit is a centimetre of real brick and one unit of the game world. Y is up.
//
// This package is not offered to other programs.
package bricks

import (
	"fmt"
	"slices"
)

// The grid, in world units.
const (
	Stud        = 0.8
	PlateHeight = 0.32
	BrickHeight = 3 * PlateHeight
)

// Kind is a family of shapes. Its value is how a design's name begins.
type Kind string

// Tiles have no studs. A ridge is a double 45-degree slope with its crest along x.
const (
	Brick         Kind = "Brick"
	Plate         Kind = "Plate"
	Tile          Kind = "Tile"
	RoundBrick    Kind = "Round Brick"
	RoundPlate    Kind = "Round Plate"
	Slope45       Kind = "Slope 45"
	Slope33       Kind = "Slope 33"
	InvertedSlope Kind = "Inverted Slope"
	Ridge         Kind = "Ridge"
)

// Design is one shape of brick, in any colour.
type Design struct {
	ID   int32 // designID in LXFML
	LOT  int32 // the inventory item
	Kind Kind
	X, Z int // studs
	H    int // plates
}

// Name is like "Brick 2x4". A sloping design gives the length of its slope first, others their shorter side.
func (d Design) Name() string {
	return fmt.Sprintf("%s %dx%d", d.Kind, d.Z, d.X)
}

// Box is the space that the design takes, without its studs. The origin is on the underside, below the
// middle of a corner stud. Single slopes extend from there towards +x and +z, all else towards +x and -z.
func (d Design) Box() (low, high [3]float32) {
	const half = Stud / 2
	x, y, z := float32(Stud*float64(d.X)-half), float32(PlateHeight*float64(d.H)), float32(Stud*float64(d.Z)-half)
	if d.Kind == Slope45 || d.Kind == Slope33 || d.Kind == InvertedSlope {
		return [3]float32{-half, 0, -half}, [3]float32{x, y, z}
	}
	return [3]float32{-half, 0, -z}, [3]float32{x, y, half}
}

// All lists the known designs by kind and size.
func All() []Design { return slices.Clone(designs) }

// ByID finds a design by its designID.
func ByID(id int32) (Design, bool) {
	design, ok := designByID[id]
	return design, ok
}

// ByLOT finds the design of an inventory item.
func ByLOT(lot int32) (Design, bool) {
	design, ok := designByLOT[lot]
	return design, ok
}

var (
	designByID  = index(designs, func(d Design) int32 { return d.ID })
	designByLOT = index(designs, func(d Design) int32 { return d.LOT })
)

func index[T any](rows []T, key func(T) int32) map[int32]T {
	byKey := make(map[int32]T, len(rows))
	for _, row := range rows {
		byKey[key(row)] = row
	}
	return byKey
}

var designs = []Design{
	{ID: 3005, LOT: 33, Kind: Brick, X: 1, Z: 1, H: 3},
	{ID: 3004, LOT: 32, Kind: Brick, X: 2, Z: 1, H: 3},
	{ID: 3622, LOT: 59, Kind: Brick, X: 3, Z: 1, H: 3},
	{ID: 3010, LOT: 38, Kind: Brick, X: 4, Z: 1, H: 3},
	{ID: 3009, LOT: 37, Kind: Brick, X: 6, Z: 1, H: 3},
	{ID: 3008, LOT: 36, Kind: Brick, X: 8, Z: 1, H: 3},
	{ID: 6111, LOT: 465, Kind: Brick, X: 10, Z: 1, H: 3},
	{ID: 3003, LOT: 31, Kind: Brick, X: 2, Z: 2, H: 3},
	{ID: 3002, LOT: 30, Kind: Brick, X: 3, Z: 2, H: 3},
	{ID: 3001, LOT: 29, Kind: Brick, X: 4, Z: 2, H: 3},
	{ID: 3007, LOT: 35, Kind: Brick, X: 8, Z: 2, H: 3},
	{ID: 3006, LOT: 34, Kind: Brick, X: 10, Z: 2, H: 3},
	{ID: 3024, LOT: 42, Kind: Plate, X: 1, Z: 1, H: 1},
	{ID: 3023, LOT: 41, Kind: Plate, X: 2, Z: 1, H: 1},
	{ID: 3623, LOT: 60, Kind: Plate, X: 3, Z: 1, H: 1},
	{ID: 3710, LOT: 66, Kind: Plate, X: 4, Z: 1, H: 1},
	{ID: 3666, LOT: 62, Kind: Plate, X: 6, Z: 1, H: 1},
	{ID: 3460, LOT: 58, Kind: Plate, X: 8, Z: 1, H: 1},
	{ID: 3022, LOT: 865, Kind: Plate, X: 2, Z: 2, H: 1},
	{ID: 3021, LOT: 40, Kind: Plate, X: 3, Z: 2, H: 1},
	{ID: 3020, LOT: 39, Kind: Plate, X: 4, Z: 2, H: 1},
	{ID: 3795, LOT: 144, Kind: Plate, X: 6, Z: 2, H: 1},
	{ID: 3034, LOT: 869, Kind: Plate, X: 8, Z: 2, H: 1},
	{ID: 3832, LOT: 180, Kind: Plate, X: 10, Z: 2, H: 1},
	{ID: 3031, LOT: 44, Kind: Plate, X: 4, Z: 4, H: 1},
	{ID: 3032, LOT: 45, Kind: Plate, X: 6, Z: 4, H: 1},
	{ID: 3035, LOT: 47, Kind: Plate, X: 8, Z: 4, H: 1},
	{ID: 3958, LOT: 349, Kind: Plate, X: 6, Z: 6, H: 1},
	{ID: 3036, LOT: 48, Kind: Plate, X: 8, Z: 6, H: 1},
	{ID: 41539, LOT: 639, Kind: Plate, X: 8, Z: 8, H: 1},
	{ID: 3070, LOT: 56, Kind: Tile, X: 1, Z: 1, H: 1},
	{ID: 3069, LOT: 55, Kind: Tile, X: 2, Z: 1, H: 1},
	{ID: 2431, LOT: 807, Kind: Tile, X: 4, Z: 1, H: 1},
	{ID: 6636, LOT: 503, Kind: Tile, X: 6, Z: 1, H: 1},
	{ID: 3068, LOT: 877, Kind: Tile, X: 2, Z: 2, H: 1},
	{ID: 3062, LOT: 53, Kind: RoundBrick, X: 1, Z: 1, H: 3},
	{ID: 6141, LOT: 84, Kind: RoundPlate, X: 1, Z: 1, H: 1},
	{ID: 3040, LOT: 50, Kind: Slope45, X: 1, Z: 2, H: 3},
	{ID: 3039, LOT: 49, Kind: Slope45, X: 2, Z: 2, H: 3},
	{ID: 3038, LOT: 871, Kind: Slope45, X: 3, Z: 2, H: 3},
	{ID: 3037, LOT: 870, Kind: Slope45, X: 4, Z: 2, H: 3},
	{ID: 3298, LOT: 113, Kind: Slope33, X: 2, Z: 3, H: 3},
	{ID: 3665, LOT: 111, Kind: InvertedSlope, X: 1, Z: 2, H: 3},
	{ID: 3660, LOT: 916, Kind: InvertedSlope, X: 2, Z: 2, H: 3},
	{ID: 3044, LOT: 874, Kind: Ridge, X: 1, Z: 2, H: 3},
	{ID: 3043, LOT: 873, Kind: Ridge, X: 2, Z: 2, H: 3},
	{ID: 3041, LOT: 872, Kind: Ridge, X: 4, Z: 2, H: 3},
}
