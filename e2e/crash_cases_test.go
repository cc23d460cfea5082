package e2e

import (
	"fmt"
	"os"
	"testing"
)

// reopenAModel leaves a builder in brick mode, with one model opened that stood on the property.
func (b *builder) reopenAModel(t *testing.T) thing {
	t.Helper()
	b.then(b.StartEditing)
	b.then(b.EnterBrickMode)
	b.save(b.stackBricks())
	b.then(b.LeaveBrickMode)
	b.open()
	check(t, b.err)
	return b.told.all(brickBuilt, opened)[0]
}

func TestCutOffInBrickMode(t *testing.T) {
	t.Parallel()
	onEachDatabase(t, func(t *testing.T, site *site) {
		builders := site.builders(1, "Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal")
		for i, b := range builders {
			exact, killed, autosaved := i&1 != 0, i&2 != 0, i&4 != 0
			t.Run(fmt.Sprintf("exact=%t killed=%t autosaved=%t", exact, killed, autosaved), func(t *testing.T) {
				s := site.serve(t, exact)
				check(t, b.logIn(patience(t), s.auth, exact))
				original := b.reopenAModel(t)
				if b.stackBricks(); autosaved {
					b.autosave()
				}
				check(t, b.err)

				if killed {
					s.kill()
					s = site.serve(t, exact)
				} else {
					check(t, b.Close())
				}
				check(t, b.logIn(patience(t), s.auth, exact))
				equal(t, "the original is back", b.told.has(original.ID), !autosaved)
				equal(t, "told of a rebuilt autosave", b.rebuilt, autosaved)

				check(t, b.logIn(patience(t), s.auth, exact))
				equal(t, "told again at the second login", b.rebuilt, false)
			})
		}
		site.audit()
	})
}

func TestStoppedRightAfterAMove(t *testing.T) {
	t.Parallel()
	onEachDatabase(t, func(t *testing.T, site *site) {
		ann, s := site.builders(1, "Ann")[0], site.serve(t, false)
		check(t, ann.logIn(patience(t), s.auth, false))
		for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
			for i, move := range []func(){ann.place, ann.takeOff} {
				ann.then(ann.StartEditing)
				move()
				check(t, ann.err)
				s.signal(signal)
				s.wait()

				s = site.serve(t, false)
				check(t, ann.logIn(patience(t), s.auth, false))
				equal(t, "models standing", len(ann.View().Models()), []int{1, 0}[i])
			}
		}
		site.audit()
	})
}
