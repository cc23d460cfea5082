package bricks

import "math"

const (
	studRadius = 0.24
	studHeight = 0.17
	// lip is the upright edge at the foot of a slope.
	lip = 0.16
	// roundSides is how many faces stand in for a cylinder.
	roundSides = 16
)

// Shape is the built-in mesh of a design, with its studs. An unknown design gets a plain block and false.
// Triangles run anticlockwise as seen from outside.
func Shape(design int32) (Mesh, bool) {
	d, known := drawn(design)
	mesh := d.body()
	for _, at := range d.studs() {
		mesh.addCylinder(at, studRadius, studHeight, false)
	}
	return mesh, known
}

// Body is Shape without the studs, for a brick seen from afar.
func Body(design int32) Mesh {
	d, _ := drawn(design)
	return d.body()
}

// Block is the mesh of a box.
func Block(low, high [3]float32) Mesh {
	var mesh Mesh
	mesh.addPrism(low[0], high[0], [][2]float32{{low[1], low[2]}, {high[1], low[2]}, {high[1], high[2]}, {low[1], high[2]}})
	return mesh
}

func drawn(id int32) (Design, bool) {
	if d, ok := designByID[id]; ok {
		return d, true
	}
	if d, ok := lookalikeByID[id]; ok {
		return d, true
	}
	return Design{Kind: Tile, X: 1, Z: 1, H: 2}, false
}

func (d Design) body() Mesh {
	low, high := d.Box()
	top, back, front := high[1], low[2], high[2]
	var mesh Mesh
	switch d.Kind {
	case RoundBrick, RoundPlate:
		mesh.addCylinder([3]float32{(low[0] + high[0]) / 2, 0, (back + front) / 2}, (high[0]-low[0])/2, top, true)
	case Slope45, Slope33:
		mesh.addPrism(low[0], high[0], [][2]float32{{0, back}, {top, back}, {top, back + Stud}, {lip, front}, {0, front}})
	case InvertedSlope:
		mesh.addPrism(low[0], high[0], [][2]float32{{0, back}, {top, back}, {top, front}, {top - lip, front}, {0, back + Stud}})
	case Ridge:
		mesh.addPrism(low[0], high[0], [][2]float32{{0, back}, {lip, back}, {top, (back + front) / 2}, {lip, front}, {0, front}})
	default:
		return Block(low, high)
	}
	return mesh
}

// studs lists the middle of each stud's foot.
func (d Design) studs() [][3]float32 {
	rows, step := d.Z, float32(-Stud)
	switch d.Kind {
	case Tile, Ridge:
		return nil
	case Slope45, Slope33:
		rows = 1
	case InvertedSlope:
		step = Stud
	default:
	}
	_, high := d.Box()
	var studs [][3]float32
	for x := range d.X {
		for z := range rows {
			studs = append(studs, [3]float32{Stud * float32(x), high[1], step * float32(z)})
		}
	}
	return studs
}

// addPrism stretches a convex outline of (y, z) points along x. The outline runs anticlockwise as seen from +x.
func (m *Mesh) addPrism(left, right float32, outline [][2]float32) {
	n := len(outline)
	leftEnd, rightEnd := make([][3]float32, n), make([][3]float32, n)
	for i, a := range outline {
		b := outline[(i+1)%n]
		dy, dz := b[0]-a[0], b[1]-a[1]
		length := float32(math.Hypot(float64(dy), float64(dz)))
		m.addFace([3]float32{0, dz / length, -dy / length},
			[3]float32{left, a[0], a[1]}, [3]float32{left, b[0], b[1]}, [3]float32{right, b[0], b[1]}, [3]float32{right, a[0], a[1]})
		rightEnd[i], leftEnd[n-1-i] = [3]float32{right, a[0], a[1]}, [3]float32{left, a[0], a[1]}
	}
	m.addFace([3]float32{1, 0, 0}, rightEnd...)
	m.addFace([3]float32{-1, 0, 0}, leftEnd...)
}

func (m *Mesh) addCylinder(foot [3]float32, radius, height float32, withBottom bool) {
	var top, bottom [roundSides][3]float32
	first := uint32(len(m.Positions))
	for i := range uint32(roundSides) {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / roundSides)
		out := [3]float32{float32(sin), 0, float32(cos)}
		below := [3]float32{foot[0] + radius*out[0], foot[1], foot[2] + radius*out[2]}
		above := [3]float32{below[0], foot[1] + height, below[2]}
		top[i], bottom[roundSides-1-i] = above, below
		m.Positions = append(m.Positions, below, above)
		m.Normals = append(m.Normals, out, out)
		here, next := first+2*i, first+2*((i+1)%roundSides)
		m.Indices = append(m.Indices, here, next, next+1, here, next+1, here+1)
	}
	m.addFace([3]float32{0, 1, 0}, top[:]...)
	if withBottom {
		m.addFace([3]float32{0, -1, 0}, bottom[:]...)
	}
}

// addFace adds a flat convex face.
func (m *Mesh) addFace(normal [3]float32, corners ...[3]float32) {
	first := uint32(len(m.Positions))
	for i, corner := range corners {
		m.Positions = append(m.Positions, corner)
		m.Normals = append(m.Normals, normal)
		if i >= 2 {
			m.Indices = append(m.Indices, first, first+uint32(i)-1, first+uint32(i))
		}
	}
}
