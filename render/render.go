// Package render draws bricks as a picture, without a graphics card.
//
// The view has no perspective, and is fitted to the model. The background is transparent.
//
// This package is not offered to other programs.
package render

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
)

// The sizes of a picture, in pixels a side.
const (
	MinSize = 16
	MaxSize = 2048
)

// The three-quarter view, in degrees.
const (
	DefaultYaw   = 35
	DefaultPitch = 28
)

// The limits on one picture's work. Parts are drawn from front to back, so any that a limit leaves
// out are those most likely to be hidden.
const (
	// maxTriangles is met by drawing simpler shapes, where that is enough.
	maxTriangles = 8_000_000
	// maxOverdraw is how many times over the picture may be painted.
	maxOverdraw = 256
)

// Source has shapes and colours that take the place of the built-in ones.
type Source interface {
	// Mesh gives a design's pieces. Each takes the part's material of the same index.
	Mesh(design int32) ([]bricks.Mesh, bool)
	Color(material int32) (bricks.Color, bool)
}

// Options say how a model is drawn.
type Options struct {
	Size int // pixels a side
	// Yaw is how far the viewer has walked round from +z towards +x, and Pitch how far they look down, in degrees.
	Yaw, Pitch float64
	Source     Source // may be nil
}

// ThreeQuarter is the usual view.
func ThreeQuarter(size int) Options {
	return Options{Size: size, Yaw: DefaultYaw, Pitch: DefaultPitch}
}

// Check says what is wrong with the options, if anything.
func (o Options) Check() error {
	switch {
	case o.Size < MinSize || o.Size > MaxSize:
		return fmt.Errorf("the size must be from %d to %d pixels, not %d", MinSize, MaxSize, o.Size)
	case math.IsNaN(o.Yaw) || math.IsInf(o.Yaw, 0):
		return fmt.Errorf("the yaw must be a number of degrees, not %v", o.Yaw)
	case !(o.Pitch >= -90 && o.Pitch <= 90):
		return fmt.Errorf("the pitch must be from -90 to 90 degrees, not %v", o.Pitch)
	}
	return nil
}

// Draw fails only if the options do not pass Check. No bricks give an empty picture.
func Draw(model []lxfml.Brick, options Options) (*image.NRGBA, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	picture, _ := draw(model, options)
	return picture, nil
}

func draw(model []lxfml.Brick, options Options) (*image.NRGBA, work) {
	samples := min(max(2048/options.Size, 2), 4) // a side, in each pixel
	scene := newScene(model, options.Source)
	view := fit(scene.parts, options.Yaw, options.Pitch, options.Size*samples)
	scene.sortFrontToBack(view)
	level := scene.detailFor(view)

	frame := newFrame(view)
	for i, part := range scene.parts {
		if frame.work.triangles > maxTriangles || frame.work.samples > maxOverdraw*int64(view.side*view.side) {
			break
		}
		for piece, mesh := range part.shape.levels[level] {
			frame.drawMesh(mesh, part.place, int32(i+1), scene.paint(part.materials, piece))
		}
	}
	return frame.develop(scene.paints, samples), frame.work
}

// material is the id of a piece's colour. 0 means "as the first".
func material(materials []int32, piece int) int32 {
	if len(materials) == 0 {
		return 0
	}
	if piece >= len(materials) {
		return materials[0]
	}
	return cmp.Or(materials[piece], materials[0])
}
