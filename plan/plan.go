// Package plan is house plans as pure geometry: what a plan holds, its pieces and rooms, what is wrong with it,
// and the tools that change it. It knows nothing of bricks, zones or prices.
//
// A lot is W by H tiles, with (0, 0) at the north-west: x runs east and y south. Storey 0 stands on the foundation.
//
// This package is not offered to other programs.
package plan

// Version is that of the JSON form. Stored plans of every earlier version must still be read.
const Version = 1

// Hard limits. The rules set lower ones.
const (
	MaxLot       = 64
	MaxStoreys   = 4
	MaxPieces    = 3000
	MaxFurniture = 1024
	MaxBytes     = 2 << 20 // of JSON
	// MaxEntries bounds all the lists of a draft together. A draft may be over the limits above while it is drawn.
	MaxEntries = 12000
	MaxName    = 40 // bytes in the name of a set or an item
)

// Plan is a house as it is drawn. One that has been shared is never changed: tools give a new one.
type Plan struct {
	Version    int         `json:"version"`
	W          int         `json:"w"`
	H          int         `json:"h"`
	Footing    string      `json:"footing,omitempty"`
	Foundation []Footprint `json:"foundation,omitempty"`
	Storeys    []Storey    `json:"storeys,omitempty"`
	Stairs     []Stair     `json:"stairs,omitempty"`
	Roofs      []Roof      `json:"roofs,omitempty"`
	Furniture  []Furniture `json:"furniture,omitempty"`
	Chest      *Chest      `json:"chest,omitempty"`
}

// Tile is a square of the lot.
type Tile struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Corner is one of a tile's.
type Corner string

// The corners.
const (
	NorthWest Corner = "nw"
	NorthEast Corner = "ne"
	SouthWest Corner = "sw"
	SouthEast Corner = "se"
)

// Footprint is a tile of the foundation. With a Cut, the half of it at that corner is missing.
type Footprint struct {
	Tile
	Cut Corner `json:"cut,omitempty"`
}

// Storey is one level. A terrace is a storey of floors with low walls or crenellations around it.
type Storey struct {
	Floors    []Floor    `json:"floors,omitempty"`
	Edges     []Edge     `json:"edges,omitempty"`
	Diagonals []Diagonal `json:"diagonals,omitempty"`
}

// Floor covers a tile.
type Floor struct {
	Tile
	Set string `json:"set"`
}

// Direction is a point of the compass.
type Direction string

// The directions.
const (
	North Direction = "north"
	East  Direction = "east"
	South Direction = "south"
	West  Direction = "west"
)

// EdgeKind is what stands on an edge.
type EdgeKind string

// The kinds of edge.
const (
	Wall   EdgeKind = "wall"
	Window EdgeKind = "window"
	Slit   EdgeKind = "slit"
	Door   EdgeKind = "door"
	Arch   EdgeKind = "arch" // a doorway with no door
	Low    EdgeKind = "low"
	Crenel EdgeKind = "crenel"
)

// Edge is on the north or the west side of a tile. Those along the lot's south and east have y = H or x = W.
type Edge struct {
	Tile
	Side Direction `json:"side"`
	Kind EdgeKind  `json:"kind"`
	Set  string    `json:"set"`
	// Inside, if set, is the set of the face that looks into a room, where the other looks out.
	Inside string `json:"inside,omitempty"`
	Front  bool   `json:"front,omitempty"` // the front door
}

// Slant is the way that a diagonal runs.
type Slant string

// The slants, as they look with north up.
const (
	Rising  Slant = "rising"  // from south-west to north-east
	Falling Slant = "falling" // from north-west to south-east
)

// Diagonal crosses a tile from corner to corner. Its kind is Wall, Window, Low or Crenel.
type Diagonal struct {
	Tile
	Slant Slant    `json:"slant"`
	Kind  EdgeKind `json:"kind"`
	Set   string   `json:"set"`
}

// StairLength is how many tiles a stair covers.
const StairLength = 4

// Stair rises from its bottom tile, on its storey, to a landing on the next, beyond its last tile.
type Stair struct {
	Storey int `json:"storey"`
	Tile
	Rises Direction `json:"rises"`
	Set   string    `json:"set"`
}

// Roof is a hip roof over a rectangle, whose eaves are on top of that storey's walls.
type Roof struct {
	Storey int `json:"storey"`
	Tile
	W   int    `json:"w"`
	H   int    `json:"h"`
	Set string `json:"set"`
}

// Furniture covers the tiles east and south of its own. Its back is opposite the way it faces.
type Furniture struct {
	Storey int `json:"storey"`
	Tile
	Item   string    `json:"item"`
	Facing Direction `json:"facing"`
}

// Chest is the house's one secure chest.
type Chest struct {
	Storey int `json:"storey"`
	Tile
	Facing Direction `json:"facing"`
}
