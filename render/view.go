package render

import (
	"math"

	"brickyard/formats/lxfml"
)

// filled is the share of the picture's side that the model takes.
const filled = 0.94

type vector [3]float64

func widen(p [3]float32) vector { return vector{float64(p[0]), float64(p[1]), float64(p[2])} }

func (a vector) dot(b vector) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func (a vector) minus(b vector) vector { return vector{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }

func (a vector) cross(b vector) vector {
	return vector{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

func (a vector) unit() vector {
	length := math.Sqrt(a.dot(a))
	if !(length > 0) {
		return vector{0, 0, 1}
	}
	return vector{a[0] / length, a[1] / length, a[2] / length}
}

// view takes the world to samples: x to the right, y up, z towards the viewer.
type view struct {
	axes   [3]vector
	scale  float64 // samples a unit
	offset vector
	side   int
}

// projection takes one part's points to samples.
type projection struct {
	rows   [3]vector
	origin vector
}

func (v view) project(place *lxfml.Transformation) projection {
	var p projection
	for row, axis := range v.axes {
		for column := range 3 {
			p.rows[row][column] = v.scale * axis.dot(widen([3]float32(place[3*column:])))
		}
		p.origin[row] = v.scale*axis.dot(widen(place.Position())) + v.offset[row]
	}
	return p
}

func (p projection) turn(a vector) vector {
	return vector{p.rows[0].dot(a), p.rows[1].dot(a), p.rows[2].dot(a)}
}

func (p projection) apply(a vector) vector {
	a = p.turn(a)
	return vector{a[0] + p.origin[0], a[1] + p.origin[1], a[2] + p.origin[2]}
}

// fit centres the parts' boxes in a square of side samples.
func fit(parts []part, yaw, pitch float64, side int) view {
	sinYaw, cosYaw := math.Sincos(math.Mod(yaw, 360) * math.Pi / 180)
	sinPitch, cosPitch := math.Sincos(pitch * math.Pi / 180)
	right, towards := vector{cosYaw, 0, -sinYaw}, vector{sinYaw * cosPitch, sinPitch, cosYaw * cosPitch}
	v := view{axes: [3]vector{right, towards.cross(right), towards}, scale: 1, side: side}

	far := math.Inf(1)
	low, high := vector{far, far, far}, vector{-far, -far, -far}
	for _, part := range parts {
		p, ends := v.project(part.place), [2]vector{widen(part.shape.low), widen(part.shape.high)}
		for corner := range 8 {
			for axis, value := range p.apply(vector{ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2]}) {
				if value < low[axis] {
					low[axis] = value
				}
				if value > high[axis] {
					high[axis] = value
				}
			}
		}
	}
	extent := max(high[0]-low[0], high[1]-low[1])
	if !(extent > 0) {
		return v
	}
	v.scale = filled * float64(side) / extent
	for axis := range v.offset {
		v.offset[axis] = float64(side)/2 - v.scale*(low[axis]+high[axis])/2
	}
	return v
}
