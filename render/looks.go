package render

import (
	"math"
	"slices"

	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
)

// Link is the design of the small cube that is drawn at each bone of a flexible part.
const Link = -1

// DesignOf is the design that is drawn at each of a part's bones.
func DesignOf(part lxfml.Part) int32 {
	if len(part.Bones) != 1 {
		return Link
	}
	return max(part.Design, 0)
}

// Pieces are the meshes that a design is drawn with. A design that neither source (which may be nil)
// nor the built-in shapes know gets a plain block and false.
func Pieces(design int32, source Source) (pieces []bricks.Mesh, known bool) {
	if design == Link {
		const r = 0.16
		return []bricks.Mesh{bricks.Block([3]float32{-r, -r, -r}, [3]float32{r, r, r})}, true
	}
	if source != nil {
		pieces, ok := source.Mesh(design)
		if ok && slices.ContainsFunc(pieces, func(m bricks.Mesh) bool { return len(m.Positions) > 0 }) {
			return pieces, true
		}
	}
	builtIn, known := bricks.Shape(design)
	if !known {
		builtIn = bricks.Body(0)
	}
	return []bricks.Mesh{builtIn}, known
}

// Studless is the simpler mesh that takes the place of a design's pieces from afar.
func Studless(design int32, pieces []bricks.Mesh) bricks.Mesh {
	if _, known := bricks.Shape(design); known {
		return bricks.Body(design)
	}
	return bricks.Block(extent(pieces))
}

// ColorOf is the colour that a material is drawn in. source may be nil.
func ColorOf(material int32, source Source) bricks.Color {
	if source != nil {
		if own, ok := source.Color(material); ok {
			return own
		}
	}
	return bricks.Paint(material)
}

func extent(pieces []bricks.Mesh) (low, high [3]float32) {
	const far = math.MaxFloat32
	low, high = [3]float32{far, far, far}, [3]float32{-far, -far, -far}
	for _, mesh := range pieces {
		for _, point := range mesh.Positions {
			for axis, value := range point {
				low[axis], high[axis] = min(low[axis], value), max(high[axis], value)
			}
		}
	}
	return low, high
}
