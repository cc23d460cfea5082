package render

import (
	"image"
	"image/color"
	"math"

	"brickyard/formats/bricks"
)

// The lights move with the viewer, so every side of a model is lit alike.
var (
	keyLight  = vector{-0.5, 0.62, 0.6}.unit()
	fillLight = vector{0.8, 0.1, 0.6}.unit()
	highlight = vector{keyLight[0], keyLight[1], keyLight[2] + 1}.unit()
)

const (
	ambient, keyPower, fillPower = 0.27, 0.74, 0.14
	// sheen is white light that every surface gives back, so that black bricks have sides too.
	sheen, gloss = 0.012, 0.03
	// creaseGap is the least change of normal between neighbours, of 127, that counts as an edge.
	creaseGap = 36
	// An edge line is about this wide, in world units.
	lineWidth = 0.035
	// darkPaint is the brightness below which a line shows better light than dark.
	darkPaint = 0.02
)

// shader turns samples into light.
type shader struct {
	*frame
	paints []paint
	reach  int     // the width of a line, in samples
	ink    float32 // how strong lines are: they fade as bricks get small
}

// develop lights the frame, and averages each square of samples into a pixel.
func (f *frame) develop(paints []paint, samples int) *image.NRGBA {
	width := f.view.scale * lineWidth
	s := shader{frame: f, paints: paints, reach: int(min(max(width, 1), float64(samples))), ink: float32(min(0.7, 0.25+width))}
	size := f.view.side / samples
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			var sum [4]float32
			for i := range samples * samples {
				for channel, value := range s.light(x*samples+i%samples, y*samples+i/samples) {
					sum[channel] += value
				}
			}
			if cover := sum[3]; cover > 0 {
				picture.SetNRGBA(x, size-1-y, color.NRGBA{
					R: encode(sum[0] / cover), G: encode(sum[1] / cover), B: encode(sum[2] / cover),
					A: uint8(255*cover/float32(samples*samples) + 0.5),
				})
			}
		}
	}
	return picture
}

// light is a sample's linear colour times its opacity, then the opacity.
func (s *shader) light(x, y int) (out [4]float32) {
	i := y*s.view.side + x
	solid := s.opaque[i]
	if solid.part != 0 {
		rgb := s.surface(s.opaque, x, y)
		out = [4]float32{rgb[0], rgb[1], rgb[2], 1}
	}
	if s.clear == nil || s.clear[i].part == 0 || solid.part != 0 && solid.depth >= s.clear[i].depth {
		return out
	}
	rgb := s.surface(s.clear, x, y)
	for channel, value := range [4]float32{rgb[0], rgb[1], rgb[2], 1} {
		out[channel] += (value - out[channel]) * bricks.ClearAlpha
	}
	return out
}

func (s *shader) surface(layer []sample, x, y int) [3]float32 {
	here := layer[y*s.view.side+x]
	normal := vector{float64(here.nx) / 127, float64(here.ny) / 127}
	normal[2] = math.Sqrt(max(0, 1-normal.dot(normal)))
	lit := float32(ambient + keyPower*max(0, normal.dot(keyLight)) + fillPower*max(0, normal.dot(fillLight)))
	shine := float32(max(0, normal.dot(highlight)))
	for range 5 {
		shine *= shine
	}

	base := s.paints[here.paint].rgb
	var rgb [3]float32
	for channel, value := range base {
		rgb[channel] = (value+sheen)*lit + gloss*shine
	}
	if s.isEdge(layer, x, y, normal) {
		var line float32
		if max(base[0], base[1], base[2]) < darkPaint {
			line = 0.09
		}
		for channel, value := range rgb {
			rgb[channel] += (line - value) * s.ink
		}
	}
	return rgb
}

// isEdge finds outlines, the seams between parts, creases and steps. Inside the model it looks only
// right and up, so that each line is drawn once.
func (s *shader) isEdge(layer []sample, x, y int, normal vector) bool {
	side, reach := s.view.side, s.reach
	if x < reach || y < reach || x+reach >= side || y+reach >= side {
		return false
	}
	i := y*side + x
	here := layer[i]
	if layer[i-reach].part == 0 || layer[i-reach*side].part == 0 {
		return true
	}
	for axis, step := range [2]int{reach, reach * side} {
		next := layer[i+step]
		dx, dy := int(next.nx)-int(here.nx), int(next.ny)-int(here.ny)
		if next.part != here.part || dx*dx+dy*dy > creaseGap*creaseGap {
			return true
		}
		expected := -float64(reach) * normal[axis] / max(normal[2], 0.05)
		if math.Abs(float64(next.depth-here.depth)-expected) > float64(reach)+math.Abs(expected)+0.1*s.view.scale {
			return true
		}
	}
	return false
}

const gamma = 2.2

func linear(rgb uint32) (out [3]float32) {
	for channel := range out {
		out[channel] = float32(math.Pow(float64(rgb>>(16-8*channel)&0xFF)/255, gamma))
	}
	return out
}

func encode(light float32) uint8 {
	return uint8(255*math.Pow(float64(min(light, 1)), 1/gamma) + 0.5)
}
