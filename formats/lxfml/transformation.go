package lxfml

import "math"

// Transformation places a part: the images of its x, y and z axes, then its origin.
type Transformation [12]float32

const rotationSize = 9

// At is the transformation of an unturned part.
func At(x, y, z float32) Transformation {
	return Transformation{1, 0, 0, 0, 1, 0, 0, 0, 1, x, y, z}
}

// Position is where the part's origin is.
func (t Transformation) Position() [3]float32 { return [3]float32(t[rotationSize:]) }

// Apply gives the place of a point of the part.
func (t Transformation) Apply(point [3]float32) [3]float32 {
	return t.pose().apply(widen(point)).narrow()
}

func (t Transformation) pose() (p pose) {
	for i, number := range t {
		p[i/3][i%3] = float64(number)
	}
	return p
}

type vector [3]float64

func widen(v [3]float32) vector       { return vector{float64(v[0]), float64(v[1]), float64(v[2])} }
func (v vector) narrow() [3]float32   { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }
func (v vector) dot(w vector) float64 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

// pose is a Transformation with the precision to be composed.
type pose [4]vector

var unmoved = At(0, 0, 0).pose()

// turned is a right-handed turn about an axis of any length, and then a move.
func turned(degrees float64, axis, move vector) pose {
	p := unmoved
	p[3] = move
	length := math.Sqrt(axis.dot(axis))
	if length == 0 {
		return p
	}
	x, y, z := axis[0]/length, axis[1]/length, axis[2]/length
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	k := 1 - cos
	p[0] = vector{cos + x*x*k, x*y*k + z*sin, x*z*k - y*sin}
	p[1] = vector{x*y*k - z*sin, cos + y*y*k, y*z*k + x*sin}
	p[2] = vector{x*z*k + y*sin, y*z*k - x*sin, cos + z*z*k}
	return p
}

func (p pose) turn(v vector) (turned vector) {
	for i := range turned {
		turned[i] = v[0]*p[0][i] + v[1]*p[1][i] + v[2]*p[2][i]
	}
	return turned
}

func (p pose) apply(v vector) vector {
	v = p.turn(v)
	return vector{v[0] + p[3][0], v[1] + p[3][1], v[2] + p[3][2]}
}

// after is inner followed by p.
func (p pose) after(inner pose) pose {
	return pose{p.turn(inner[0]), p.turn(inner[1]), p.turn(inner[2]), p.apply(inner[3])}
}

// inverse undoes a pose that only turns and moves.
func (p pose) inverse() (back pose) {
	for i := range 3 {
		back[i] = vector{p[0][i], p[1][i], p[2][i]}
		back[3][i] = -p[i].dot(p[3])
	}
	return back
}

func (p pose) transformation() (t Transformation) {
	for i := range t {
		t[i] = float32(p[i/3][i%3])
	}
	return t
}

func allFinite(numbers []float32) bool {
	for _, number := range numbers {
		if !isFinite(number) {
			return false
		}
	}
	return true
}
