package plan

// Catalog is what plans may be made of, by name, as far as geometry is concerned. It is never changed.
type Catalog struct {
	Footings, Floors, Stairs, Roofs map[string]Set
	Walls                           map[string]WallSet
	Furniture                       map[string]FurnitureKind
	// Rooms lists the furniture of each kind of room, the most important first.
	Rooms  map[string][]string
	Styles map[string]Style
}

// Set is a material.
type Set struct{ Title string }

// WallSet is a material for walls.
type WallSet struct {
	Title       string
	Crenellated bool // whether it has crenellations
}

// FurnitureKind is a piece of furniture. Facing south, it is W tiles from west to east and H from north to south.
type FurnitureKind struct {
	Title  string
	W, H   int
	Blocks bool // nobody can walk over it
	Back   bool // it wants a wall behind it
}

// Style is the sets that a template is built in.
type Style struct {
	Title                       string
	Footing, Stairs, Roof       string
	Walls, Upper, Inner, Tower  string // outside on storey 0, outside above it, inside, and where there are crenellations
	Floor, HardFloor, FineFloor string
}

// Rules is what a plan is checked against.
type Rules struct {
	Catalog *Catalog
	W, H    int // the lot
	// The limits; 0 is the hard limit.
	Storeys, Pieces, Furniture int
	Cantilever                 int // how many tiles a floor may reach past what is below it
	// Available is how many of each piece of furniture the plan can have, and Obtainable which can be made or bought.
	// A nil map gives no warnings.
	Available  map[string]int
	Obtainable map[string]bool
}
