package render

import (
	"math"

	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
)

// sample is the nearest surface at one point.
type sample struct {
	depth  float32 // larger is nearer
	part   int32   // 0 where there is nothing
	paint  uint16
	nx, ny int8 // of the normal, times 127; it faces the viewer
}

// work is what a picture has cost so far.
type work struct{ triangles, samples int64 }

// frame holds the nearest opaque surface and the nearest clear one, in rows from the bottom up.
type frame struct {
	view          view
	opaque, clear []sample // clear is nil until it is needed
	work          work
	vertices      []vertex
}

type vertex struct{ at, normal vector }

func newFrame(v view) *frame { return &frame{view: v, opaque: make([]sample, v.side*v.side)} }

func (f *frame) drawMesh(mesh bricks.Mesh, place *lxfml.Transformation, part int32, color paint) {
	layer := f.opaque
	if color.clear {
		if f.clear == nil {
			f.clear = make([]sample, len(f.opaque))
		}
		layer = f.clear
	}
	p := f.view.project(place)
	mirrored := p.rows[0].cross(p.rows[1]).dot(p.rows[2]) < 0
	smooth := len(mesh.Normals) == len(mesh.Positions)
	f.vertices = f.vertices[:0]
	for i, position := range mesh.Positions {
		v := vertex{at: p.apply(widen(position))}
		if smooth {
			v.normal = p.turn(widen(mesh.Normals[i])).unit()
		}
		f.vertices = append(f.vertices, v)
	}

	f.work.triangles += int64(len(mesh.Indices) / 3)
	for rest := mesh.Indices; len(rest) >= 3; rest = rest[3:] {
		if uint64(max(rest[0], rest[1], rest[2])) >= uint64(len(f.vertices)) {
			continue
		}
		a, b, c := f.vertices[rest[0]], f.vertices[rest[1]], f.vertices[rest[2]]
		if mirrored {
			b, c = c, b
		}
		face := b.at.minus(a.at).cross(c.at.minus(a.at))
		switch {
		case !smooth:
			a.normal = face.unit()
			b.normal, c.normal = a.normal, a.normal
		case face.dot(a.normal) < 0: // the normals know the outside, whichever way the corners run
			face[2] = -face[2]
		}
		if face[2] > 0 {
			f.fill(layer, &a, &b, &c, sample{part: part, paint: color.index})
		}
	}
}

// plane is a value that changes evenly across a triangle.
type plane struct{ perX, perY, atZero float64 }

func (p plane) at(x, y float64) float64 { return p.perX*x + p.perY*y + p.atZero }

// fill paints the samples whose middles are in the triangle, a row at a time.
func (f *frame) fill(layer []sample, a, b, c *vertex, s sample) {
	if a.at[1] > b.at[1] {
		a, b = b, a
	}
	if b.at[1] > c.at[1] {
		b, c = c, b
	}
	if a.at[1] > b.at[1] {
		a, b = b, a
	}
	firstRow, endRow := f.index(a.at[1]), f.index(c.at[1])
	if firstRow >= endRow {
		return
	}
	ab, ac := b.at.minus(a.at), c.at.minus(a.at)
	perArea := 1 / (ab[0]*ac[1] - ab[1]*ac[0])
	through := func(atA, atB, atC float64) plane {
		perX := ((atB-atA)*ac[1] - (atC-atA)*ab[1]) * perArea
		perY := ((atC-atA)*ab[0] - (atB-atA)*ac[0]) * perArea
		return plane{perX, perY, atA - perX*a.at[0] - perY*a.at[1]}
	}
	depth := through(a.at[2], b.at[2], c.at[2])
	nx, ny := through(a.normal[0], b.normal[0], c.normal[0]), through(a.normal[1], b.normal[1], c.normal[1])

	for row := firstRow; row < endRow; row++ {
		y := float64(row) + 0.5
		from, to := a, b
		if y >= b.at[1] {
			from, to = b, c
		}
		first, end := f.index(crossing(a.at, c.at, y)), f.index(crossing(from.at, to.at, y))
		if first > end {
			first, end = end, first
		}
		f.work.samples += int64(1 + end - first)
		line := layer[row*f.view.side:]
		for column := first; column < end; column++ {
			x := float64(column) + 0.5
			if s.depth = float32(depth.at(x, y)); line[column].part == 0 || s.depth > line[column].depth {
				s.nx, s.ny = int8(127*nx.at(x, y)), int8(127*ny.at(x, y))
				line[column] = s
			}
		}
	}
}

func crossing(from, to vector, y float64) float64 {
	return from[0] + (to[0]-from[0])*(y-from[1])/(to[1]-from[1])
}

// index is the first row or column whose middle is at or past a position. It is within the frame, even for NaN.
func (f *frame) index(position float64) int {
	switch {
	case position >= float64(f.view.side):
		return f.view.side
	case position > 0:
		return int(math.Ceil(position - 0.5))
	}
	return 0
}
