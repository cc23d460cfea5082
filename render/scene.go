package render

import (
	"cmp"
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
	unknown *shape // shared by all unknown designs
	paints  []paint
	byColor map[bricks.Color]paint
	byID    map[int32]paint
}

func newScene(model []lxfml.Brick, source Source) *scene {
	s := &scene{
		source: source, parts: make([]part, 0, len(model)),
		shapes: map[int32]*shape{}, byColor: map[bricks.Color]paint{}, byID: map[int32]paint{},
	}
	for _, brick := range model {
		for _, p := range brick.Parts {
			form := s.shape(DesignOf(p))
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
	pieces, known := Pieces(design, s.source)
	form := s.unknown
	if known || form == nil {
		form = newShape(design, pieces)
	}
	if !known {
		s.unknown = form
	}
	s.shapes[design] = form
	return form
}

func newShape(design int32, pieces []bricks.Mesh) *shape {
	low, high := extent(pieces)
	return &shape{low: low, high: high, levels: [details][]bricks.Mesh{
		full: pieces, studless: {Studless(design, pieces)}, boxes: {bricks.Block(low, high)},
	}}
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
	color := ColorOf(id, s.source)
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
