package plan

// barrier is which walls stop a flood.
type barrier int

const (
	toRooms   barrier = iota // whatever is a storey high
	toWalkers                // all but doorways
)

func (b barrier) is(kind EdgeKind) bool {
	if b == toRooms {
		return kind.Tall()
	}
	return !kind.Passable()
}

// patch is a cell or half of one.
type patch struct {
	index int32
	part  quarters
}

// flood finds connected parts of a layout. Each quarter is given out once, so all floods together take linear time.
type flood struct {
	layout  *Layout
	barrier barrier
	open    []quarters    // by cell, what may still be entered
	links   map[int][]int // cells joined by stairs
	found   []patch
}

func (l *Layout) newFlood(b barrier, open func(index int) quarters) *flood {
	f := &flood{layout: l, barrier: b, open: make([]quarters, len(l.cells))}
	for i := range f.open {
		f.open[i] = open(i)
	}
	return f
}

// from gives all that is connected to a quarter of a cell. The result is good until the next call.
func (f *flood) from(index int, quarter quarters) []patch {
	w, h := f.layout.bounds.w, f.layout.bounds.h
	if f.found == nil {
		f.found = make([]patch, 0, w*h)
	}
	f.found = f.found[:0]
	f.enter(index, quarter)
	for next := 0; next < len(f.found); next++ {
		i := int(f.found[next].index)
		c := &f.layout.cells[i]
		exits := f.found[next].part &^ c.shut[f.barrier]
		x, y := i%w, i/w%h
		if exits&North.quarter() != 0 && y > 0 {
			f.enter(i-w, South.quarter())
		}
		if exits&East.quarter() != 0 && x < w-1 {
			f.enter(i+1, West.quarter())
		}
		if exits&South.quarter() != 0 && y < h-1 {
			f.enter(i+w, North.quarter())
		}
		if exits&West.quarter() != 0 && x > 0 {
			f.enter(i-1, East.quarter())
		}
		if c.keepClear {
			for _, other := range f.links[i] {
				f.enter(other, North.quarter())
			}
		}
	}
	return f.found
}

func (f *flood) enter(index int, quarter quarters) {
	part := f.open[index]
	if part&quarter == 0 {
		return
	}
	if d := f.layout.cells[index].diagonal; d != nil && f.barrier.is(d.Kind) {
		if corner, _ := d.Slant.halves(); corner.half()&quarter != 0 {
			part &= corner.half()
		} else {
			part &^= corner.half()
		}
	}
	f.open[index] &^= part
	f.found = append(f.found, patch{int32(index), part})
}

// regions gives each connected part that is left, in the order of their first cells.
func (f *flood) regions(yield func([]patch) bool) {
	for i := range f.open {
		for f.open[i] != 0 {
			if !yield(f.from(i, f.open[i]&-f.open[i])) {
				return
			}
		}
	}
}
