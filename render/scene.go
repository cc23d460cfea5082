package render

import (
	"cmp"
	"math"
	"slices"

	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
)

// detail is how finely parts are drawn.
type detail int

const (
	full     detail = iota
	studless        // the built-in body, or the box of a design that has none
	boxes
	details
)

// minStudSamples is the stud pitch, in samples, below which studs would only be noise.
const minStudSamples = 5

// shape is a design's pieces at each level of detail.
type shape struct {
	levels    [details][]bricks.Mesh
	low, high [3]float32
}

type part struct {
	shape     *shape
	place     *lxfml.Transformation
	materials []int32
	nearness  float32
}

// paint is a colour, and its index among those of a scene.
type paint struct {
	rgb   [3]float32 // linear
	clear bool
	index uint16
}

type scene struct {
	source  Source
	parts   []part
	shapes  map[int32]*shape
	unknown *shape
	link    *shape // stands at each bone of a flexible part
	paints  []paint
	byColor map[bricks.Color]paint
	byID    map[int32]paint
}

func newScene(model []lxfml.Brick, source Source) *scene {
	const r = 0.16
	link, block := bricks.Block([3]float32{-r, -r, -r}, [3]float32{r, r, r}), bricks.Body(0)
	s := &scene{
		source: source, parts: make([]part, 0, len(model)),
		shapes: map[int32]*shape{}, byColor: map[bricks.Color]paint{}, byID: map[int32]paint{},
		unknown: newShape([]bricks.Mesh{block}), link: newShape([]bricks.Mesh{link}),
	}
	for _, brick := range model {
		for _, p := range brick.Parts {
			form := s.link
			if len(p.Bones) == 1 {
				form = s.shape(p.Design)
			}
			for i := range p.Bones {
				s.parts = append(s.parts, part{shape: form, place: &p.Bones[i], materials: p.Materials})
			}
		}
	}
	return s
}

func (s *scene) shape(design int32) *shape {
	if form, ok := s.shapes[design]; ok {
		return form
	}
	form := s.unknown
	builtIn, known := bricks.Shape(design)
	if pieces := s.piecesFromSource(design); len(pieces) > 0 {
		form = newShape(pieces)
	} else if known {
		form = newShape([]bricks.Mesh{builtIn})
	}
	if known {
		form.levels[studless] = []bricks.Mesh{bricks.Body(design)}
	}
	s.shapes[design] = form
	return form
}

func (s *scene) piecesFromSource(design int32) []bricks.Mesh {
	if s.source == nil {
		return nil
	}
	pieces, ok := s.source.Mesh(design)
	if !ok || !slices.ContainsFunc(pieces, func(m bricks.Mesh) bool { return len(m.Positions) > 0 }) {
		return nil
	}
	return pieces
}

func newShape(pieces []bricks.Mesh) *shape {
	const far = math.MaxFloat32
	form := &shape{low: [3]float32{far, far, far}, high: [3]float32{-far, -far, -far}}
	for _, mesh := range pieces {
		for _, point := range mesh.Positions {
			for axis, value := range point {
				form.low[axis], form.high[axis] = min(form.low[axis], value), max(form.high[axis], value)
			}
		}
	}
	box := []bricks.Mesh{bricks.Block(form.low, form.high)}
	form.levels = [details][]bricks.Mesh{full: pieces, studless: box, boxes: box}
	return form
}

func (s *scene) sortFrontToBack(v view) {
	for i, p := range s.parts {
		low, high := p.shape.low, p.shape.high
		middle := vector{float64(low[0]+high[0]) / 2, float64(low[1]+high[1]) / 2, float64(low[2]+high[2]) / 2}
		s.parts[i].nearness = float32(v.project(p.place).apply(middle)[2])
	}
	slices.SortFunc(s.parts, func(a, b part) int { return cmp.Compare(b.nearness, a.nearness) })
}

// detailFor is the finest level that can be seen and is within maxTriangles.
func (s *scene) detailFor(v view) detail {
	level := full
	if v.scale*bricks.Stud < minStudSamples {
		level = studless
	}
	for ; level < boxes; level++ {
		var triangles int64
		for _, p := range s.parts {
			for _, mesh := range p.shape.levels[level] {
				triangles += int64(len(mesh.Indices) / 3)
			}
		}
		if triangles <= maxTriangles {
			break
		}
	}
	return level
}

func (s *scene) paint(materials []int32, piece int) paint {
	id := material(materials, piece)
	if known, ok := s.byID[id]; ok {
		return known
	}
	color := bricks.Paint(id)
	if s.source != nil {
		if own, ok := s.source.Color(id); ok {
			color = own
		}
	}
	// Unknown materials share one entry, so the palettes bound how many there are.
	key := bricks.Color{RGB: color.RGB, Clear: color.Clear}
	p, ok := s.byColor[key]
	if !ok {
		p = paint{rgb: linear(color.RGB), clear: color.Clear, index: uint16(len(s.paints))}
		s.paints = append(s.paints, p)
		s.byColor[key] = p
	}
	s.byID[id] = p
	return p
}
