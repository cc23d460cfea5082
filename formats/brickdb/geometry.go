package brickdb

import (
	"fmt"
	"math"

	"brickyard/formats/bricks"
	"brickyard/formats/internal/cursor"
)

// ReadGeometry reads a .g file: one piece of a design. Its numbers are finite and its indices in range.
func ReadGeometry(file []byte) (bricks.Mesh, error) {
	const hasTexture, hasNormals = 1, 2
	c := cursor.New(file)
	c.Expect("10GB")
	vertices, indices, flags := c.U32(), c.U32(), c.U32()
	mesh := bricks.Mesh{Positions: readVectors(c, vertices)}
	if flags&hasNormals != 0 {
		mesh.Normals = readVectors(c, vertices)
	}
	if flags&hasTexture != 0 {
		c.Skip(c.Fit(vertices, 8) * 8)
	}
	if indices%3 != 0 {
		c.Fail("%d indices do not make triangles", indices)
	}
	mesh.Indices = make([]uint32, c.Fit(indices, 4))
	for i := range mesh.Indices {
		if mesh.Indices[i] = c.U32(); mesh.Indices[i] >= vertices {
			c.Fail("a triangle has vertex %d of %d", mesh.Indices[i], vertices)
			break
		}
	}
	if err := c.Err(); err != nil {
		return bricks.Mesh{}, fmt.Errorf("damaged geometry: %w", err)
	}
	return mesh, nil
}

func readVectors(c *cursor.Cursor, count uint32) [][3]float32 {
	vectors := make([][3]float32, c.Fit(count, 12))
	for i := range vectors {
		vectors[i] = c.Vec3()
		for _, x := range vectors[i] {
			if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
				c.Fail("a vertex is not finite")
				return nil
			}
		}
	}
	return vectors
}
