package plan

// Layer is the kind of place that a piece takes.
type Layer string

// The layers.
const (
	FootingLayer   Layer = "footing"
	FloorLayer     Layer = "floor"
	NorthLayer     Layer = "north" // a tile's north edge
	WestLayer      Layer = "west"
	PostLayer      Layer = "post" // a tile's north-west corner, where walls meet, turn or end
	DiagonalLayer  Layer = "diagonal"
	StairLayer     Layer = "stair"
	RoofLayer      Layer = "roof"
	ChestLayer     Layer = "chest"
	FurnitureLayer Layer = "furniture"
)

// PieceID is a piece's place. No two pieces of a plan that has no problems share one.
type PieceID struct {
	Storey int
	Layer  Layer
	Tile
}

// Piece is one thing that is built or torn down whole. A piece of a new plan is kept if the old has an equal one.
type Piece struct {
	PieceID
	Set    string    // or the item, for furniture
	Inside string    // of an edge
	Kind   EdgeKind  // of an edge or a diagonal; of a post, Wall, Low or Crenel for the tallest that meets it
	Slant  Slant     // of a diagonal
	Cut    Corner    // the missing half of a footing or a floor
	Facing Direction // of furniture and the chest; the way a stair rises
	W, H   int       // of a roof
}
