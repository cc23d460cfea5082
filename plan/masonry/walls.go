package masonry

import (
	"brickyard/formats/bricks"
	"brickyard/plan"
)

// The courses of a wall, from 0.
const (
	sillCourse   = 1
	lintelCourse = 5 // of a window; a doorway's is the top one
	topCourse    = courses - 1
	lowCourses   = 2
	merlonTop    = 3
)

var wallLayers = []plan.Layer{plan.NorthLayer, plan.WestLayer, plan.DiagonalLayer}

// line is the studs that a wall stands on, from post to post. A diagonal's are a staircase.
func line(p *Piece) []cell {
	post, cells := postOf(p.Tile), make([]cell, 0, 2*tileStuds+1)
	switch p.Layer {
	case plan.PostLayer:
		return append(cells, post)
	case plan.DiagonalLayer:
		for i := range 2*tileStuds + 1 {
			x, z := (i+1)/2, i/2
			if p.Slant == plan.Rising {
				z = tileStuds - z
			}
			cells = append(cells, post.plus(x, z))
		}
		return cells
	}
	along := plan.East
	if p.Layer == plan.WestLayer {
		along = plan.South
	}
	for i := range tileStuds + 1 {
		cells = append(cells, post.step(along, i))
	}
	return cells
}

// elevation is the sheets of a storey's walls.
type elevation struct {
	band    *sheet // of plates, level with the floor
	courses [courses]*sheet
	coping  *sheet // of plates, on low walls
}

func (s *site) layWalls(storey int) {
	e := elevation{band: &sheet{}, coping: &sheet{}}
	for course := range e.courses {
		e.courses[course] = &sheet{}
	}
	level := floorLevel(storey)
	for i, p := range s.on(storey, plan.NorthLayer, plan.WestLayer) {
		if p.Kind.Passable() {
			s.frameDoorway(i, &e, level+1+topCourse*coursePlates)
		}
	}
	for _, layers := range [][]plan.Layer{{plan.PostLayer}, wallLayers} {
		for i, p := range s.on(storey, layers...) {
			e.draw(p, i, s.wall(p.Set), s.coursesOf(p))
		}
	}
	s.layThresholds(storey, e.band)
	s.bond(e.band, bricks.Plate, level, 1)
	for course, sh := range e.courses {
		s.bond(sh, bricks.Brick, level+1+course*coursePlates, course)
	}
	for c := range e.coping.inRows {
		if !s.free(rect{c, 1, 1}, level+1+lowCourses*coursePlates, 1) {
			e.coping.clear(rect{c, 1, 1})
		}
	}
	s.bond(e.coping, bricks.Plate, level+1+lowCourses*coursePlates, lowCourses)
}

func (s *site) coursesOf(p *Piece) int {
	if s.lowered[p.PieceID] {
		return lowCourses
	}
	return courses
}

// layThresholds gives each lowered wall a plate of its own, or one that is a doorway might have nothing to be picked by.
func (s *site) layThresholds(storey int, band *sheet) {
	for i, p := range s.on(storey, plan.NorthLayer, plan.WestLayer) {
		if s.lowered[p.PieceID] {
			cells := line(p)
			r := spanning(cells[1], cells[tileStuds-1])
			s.layPlain(i, bricks.Plate, r, floorLevel(storey), s.wall(p.Set).trim)
			band.clear(r)
		}
	}
}

// frameDoorway lays a lintel of one brick on both posts, or as far as its neighbour's leaves room. A door has jambs.
func (s *site) frameDoorway(i int, e *elevation, y int) {
	p := &s.pieces[i]
	set, cells := s.wall(p.Set), line(p)
	for _, r := range [...]rect{spanning(cells[0], cells[tileStuds]), spanning(cells[1], cells[tileStuds-1])} {
		if !s.lowered[p.PieceID] && s.layPlain(i, bricks.Brick, r, y, set.trim) {
			for c := range r.cells {
				e.courses[topCourse].mark(c, "", i)
			}
			break
		}
	}
	if p.Kind == plan.Door {
		for _, sh := range e.courses[:min(topCourse, s.coursesOf(p))] {
			sh.mark(cells[0], set.shutters, i)
			sh.mark(cells[tileStuds], set.shutters, i)
		}
	}
}

func (e *elevation) draw(p *Piece, owner int, set wallSet, height int) {
	cells := line(p)
	for i, c := range cells {
		stud := i
		if p.Layer == plan.DiagonalLayer {
			stud = [...]int{0, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5}[i]
		}
		e.band.mark(c, set.trim, owner)
		if p.Kind == plan.Low {
			e.coping.mark(c, set.trim, owner)
		}
		for course, sh := range e.courses[:height] {
			if colors := set.paintAt(p, stud, course); colors != "" {
				sh.mark(c, colors, owner)
			}
		}
	}
}

// paintAt is a wall's face. Studs 0 and 5 are its posts.
func (w wallSet) paintAt(p *Piece, stud, course int) paint {
	post, middle := stud == 0 || stud == tileStuds, stud == 2 || stud == 3
	opening := !post && course > sillCourse && course < lintelCourse
	switch p.Kind {
	case plan.Low:
		if course >= lowCourses {
			return ""
		}
	case plan.Crenel:
		if course > merlonTop || course >= lowCourses && middle {
			return ""
		}
	case plan.Door, plan.Arch:
		if !post {
			return ""
		}
	case plan.Slit:
		if opening && stud == 2 {
			return ""
		} else if stud >= 1 && stud <= 3 && course >= sillCourse && course <= lintelCourse {
			return w.trim // without a frame, so narrow a gap is not seen
		}
	case plan.Window:
		switch {
		case opening && middle:
			return w.glass
		case opening:
			return w.shutters
		case !post && course == lintelCourse && w.pattern != "framed":
			return w.trim
		}
	}
	switch {
	case course == 0 && p.Storey == 0:
		return w.base
	case w.pattern == "framed" && (post || course == 0 || course == topCourse):
		return w.trim
	case w.pattern == "striped":
		return w.colors.nth(course)
	}
	return w.colors
}

// layFriezes shows the inside set of walls, which are one stud thick, as a course under the ceiling.
func (s *site) layFriezes(storey int, layout *plan.Layout) {
	sh, y := &sheet{}, floorLevel(storey)+1+topCourse*coursePlates
	for i, p := range s.on(storey, plan.NorthLayer, plan.WestLayer) {
		if p.Inside == "" || p.Inside == p.Set || !p.Kind.Tall() || s.lowered[p.PieceID] {
			continue
		}
		inwards := layout.InsideOf(storey, p.Tile, plan.Direction(p.Layer))
		for _, c := range line(p) {
			if c = c.step(inwards, 1); inwards != "" && s.free(rect{c, 1, 1}, y, coursePlates) {
				sh.mark(c, s.wall(p.Inside).colors, i)
			}
		}
	}
	s.bond(sh, bricks.Brick, y, topCourse)
}
