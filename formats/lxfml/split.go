package lxfml

import (
	"bytes"
	"math"
	"slices"
	"sync"

	"brickyard/formats/bricks"
)

// Build is a document taken apart.
type Build struct {
	Bricks int
	Models []Model // in order of their first bricks
}

// Model is bricks that hold together. Placed unturned at Center, each of them is where it was built.
type Model struct {
	Bricks int
	Center [3]float32
	// Min and Max are a box around the model, relative to Center. It holds the whole of each part
	// whose shape is known, and the bone origins of the others.
	Min, Max [3]float32
	Designs  []DesignCount // in rising order of design
	XML      []byte        // a whole document, with bones relative to Center
}

// DesignCount is how many of a model's bricks have one designID.
type DesignCount struct {
	Design int32
	Count  int
}

// Split finds the models of a build. Two bricks are in one model when a chain of rigid systems and
// top-level groups leads from one to the other. A document with no bricks has no models.
func Split(xml []byte) (*Build, error) {
	d, err := read(xml)
	if err != nil {
		return nil, err
	}
	return d.models(d.pieces())
}

// workspace is the memory of one split. The pool lets go of it after two collections without use.
type workspace struct {
	reader reader
	out    []byte
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// EachModel is Split with little garbage. It passes the models to use in turn, with how many there
// are in all, and stops at its first error. A model's XML is valid only until use returns.
func EachModel(xml []byte, use func(model Model, count int) error) error {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	d, err := w.reader.read(xml)
	if err != nil {
		return err
	}
	return d.eachModel(d.pieces(), &w.out, use)
}

func (d *document) models(pieces []piece) (*Build, error) {
	build := &Build{Bricks: len(d.bricks), Models: make([]Model, 0, len(pieces))}
	err := d.eachModel(pieces, new([]byte), func(model Model, count int) error {
		if count > 1 {
			model.XML = bytes.Clone(model.XML)
		}
		build.Models = append(build.Models, model)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return build, nil
}

// eachModel prints every model into the same buffer.
func (d *document) eachModel(pieces []piece, buffer *[]byte, use func(model Model, count int) error) error {
	p := newPrinter(d, shortest, MaxBytes)
	p.out = *buffer
	var pace pacer
	output := 0
	for i, piece := range pieces {
		pace.reach(output)
		model := Model{Bricks: len(piece.bricks), Center: d.center(piece.bricks)}
		model.Min, model.Max = d.box(piece.bricks, model.Center)
		if !allFinite(model.Center[:]) || !allFinite(model.Min[:]) || !allFinite(model.Max[:]) {
			return damaged("model %d reaches too far for 32-bit numbers", i+1)
		}
		model.Designs = d.countDesigns(piece.bricks)
		model.XML = p.print(piece, model.Center)
		*buffer = model.XML
		if p.full() {
			return tooLarge("model %d comes to more than %d MiB of XML", i+1, MaxBytes>>20)
		}
		if output += len(model.XML); output > maxOutput {
			return tooLarge("the models come to more than %d MiB of XML", maxOutput>>20)
		}
		if err := use(model, len(pieces)); err != nil {
			return err
		}
	}
	return nil
}

// piece is the rows that go into one printed document.
type piece struct{ bricks, systems, trees []int32 }

func (d *document) pieces() []piece {
	tied := newSets(len(d.bricks))
	systemBrick := make([]int32, len(d.systems))
	for i, system := range d.systems {
		brick := int32(none)
		for _, rigid := range within(d.rigids, system.rigids) {
			for _, bone := range within(d.members, rigid.bones) {
				brick = tied.join(brick, d.bones[bone].brick)
			}
		}
		systemBrick[i] = brick
	}
	treeBrick := make([]int32, len(d.trees))
	for i, tree := range d.trees {
		brick := int32(none)
		for _, group := range within(d.groups, tree) {
			for _, part := range within(d.members, group.parts) {
				brick = tied.join(brick, d.parts[part].brick)
			}
		}
		treeBrick[i] = brick
	}

	modelOf, models := tied.number()
	followBricks := func(brickOf []int32) buckets {
		return sortInto(models, len(brickOf), func(i int) int32 {
			if brickOf[i] == none {
				return none
			}
			return modelOf[brickOf[i]]
		})
	}
	bricks := sortInto(models, len(modelOf), func(brick int) int32 { return modelOf[brick] })
	systems, trees := followBricks(systemBrick), followBricks(treeBrick)
	pieces := make([]piece, models)
	for i := range pieces {
		pieces[i] = piece{bricks.bucket(i), systems.bucket(i), trees.bucket(i)}
	}
	return pieces
}

type bounds struct{ low, high vector }

func noBounds() bounds {
	far := math.Inf(1)
	return bounds{vector{far, far, far}, vector{-far, -far, -far}}
}

func (b *bounds) include(axis int, low, high float64) {
	if low < b.low[axis] {
		b.low[axis] = low
	}
	if high > b.high[axis] {
		b.high[axis] = high
	}
}

// center is level with the lowest bone, on the grid lines nearest the middle of the bones.
func (d *document) center(members []int32) [3]float32 {
	b := noBounds()
	for _, brick := range members {
		bones := within(d.bones, d.bonesOf(brick))
		for i := range bones {
			for axis, at := range bones[i].place[rotationSize:] {
				b.include(axis, float64(at), float64(at))
			}
		}
	}
	// Bones sit halfway between grid lines, so the middle often does too. Going a little past a half
	// sends those to +x and -z whatever their rounding noise.
	const pastHalf = 0.51
	middle := func(axis int) float64 { return (b.low[axis] + b.high[axis]) / 2 / bricks.Stud }
	center := vector{bricks.Stud * math.Floor(middle(0)+pastHalf), b.low[1], bricks.Stud * math.Ceil(middle(2)-pastHalf)}
	for axis := range center {
		if center[axis] == 0 {
			center[axis] = 0 // not -0, which would show in JSON
		}
	}
	return center.narrow()
}

// shapes is the box of each known design.
var shapes = func() map[int32]*bounds {
	shapes := map[int32]*bounds{}
	for _, design := range bricks.All() {
		low, high := design.Box()
		shapes[design.ID] = &bounds{widen(low), widen(high)}
	}
	return shapes
}()

func (d *document) box(members []int32, center [3]float32) (low, high [3]float32) {
	b := noBounds()
	for _, brick := range members {
		for _, part := range within(d.parts, d.bricks[brick].parts) {
			shape := shapes[part.design]
			bones := within(d.bones, part.bones)
			for i := range bones {
				b.includeShape(shape, &bones[i].place, center)
			}
		}
	}
	return b.low.narrow(), b.high.narrow()
}

// includeShape takes a nil shape as a point.
func (b *bounds) includeShape(shape *bounds, place *Transformation, center [3]float32) {
	for axis := range 3 {
		low := float64(place[rotationSize+axis] - center[axis])
		high := low
		for own := 0; shape != nil && own < 3; own++ {
			along := float64(place[3*own+axis])
			if along < 0 {
				low, high = low+along*shape.high[own], high+along*shape.low[own]
			} else {
				low, high = low+along*shape.low[own], high+along*shape.high[own]
			}
		}
		b.include(axis, low, high)
	}
}

func (d *document) countDesigns(members []int32) []DesignCount {
	designs := make([]int32, len(members))
	for i, brick := range members {
		designs[i] = d.bricks[brick].design
	}
	slices.Sort(designs)
	var counts []DesignCount
	for _, design := range designs {
		if len(counts) == 0 || last(counts).Design != design {
			counts = append(counts, DesignCount{Design: design})
		}
		last(counts).Count++
	}
	return counts
}
