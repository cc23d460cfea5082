package bricks

// Mesh is one piece of a design's surface, in the part's own space. Piece i of a design takes the
// part's i-th material. A Mesh may be shared, so it is never changed.
type Mesh struct {
	Positions, Normals [][3]float32 // a normal for each position, or none at all
	Indices            []uint32     // into Positions, three for each triangle
}
