package templates

import "math/rand/v2"

// dice makes a building's choices: by the seed, the size of the lot, and how hard the building must be squeezed.
type dice struct {
	random       *rand.PCG
	across, down axis
	// plain leaves out every extra, which gives the least building of the kind whatever the seed.
	plain bool
}

// axis is what lengths become in one direction.
type axis struct {
	growth  int  // in per cent
	squeeze int  // tiles taken off every length that can spare them
	slack   bool // whether some length came out above its least
}

// roll is from 0 to n-1. It uses nothing of the library but the generator, whose numbers are fixed for ever.
func (d *dice) roll(n int) int { return int(d.random.Uint64() % uint64(n)) }

// maybe is true in so many cases of a hundred.
func (d *dice) maybe(percent int) bool { return d.roll(100) < percent && !d.plain }

// wide is a length from west to east: about the usual one, and never under the least.
func (d *dice) wide(least, usual int) int { return d.across.length(least, usual, d.roll(3)-1) }

// deep is a length from north to south.
func (d *dice) deep(least, usual int) int { return d.down.length(least, usual, d.roll(3)-1) }

func (a *axis) length(least, usual, luck int) int {
	n := max(least, usual+usual*a.growth/100+luck-a.squeeze)
	a.slack = a.slack || n > least
	return n
}

// tighten squeezes a little more, and reports whether that will make a difference.
func (a *axis) tighten() bool {
	a.squeeze++
	return a.slack
}
