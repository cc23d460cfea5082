package plans

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"brickyard/core"
	"brickyard/plan"
	"brickyard/plan/masonry"
	"brickyard/web/route"
)

// slowSubject takes a second, and then is not drawn.
type slowSubject struct {
	Card
	began func()
}

func (s slowSubject) compose(*plan.Catalog) (*plan.Plan, error) {
	s.began()
	time.Sleep(time.Second)
	return nil, errors.ErrUnsupported
}

func TestOneAccountsPicturesDoNotHoldUpAnothers(t *testing.T) {
	catalog := newEasel(t).catalog
	synctest.Test(t, func(t *testing.T) {
		houses := newGallery(&editions{options: Options{Catalog: func() *masonry.Catalog { return catalog }}}, houseSize)
		asking, served := []int64{1, 1, 1, 1, 2}, make(chan int64, 5)
		for _, account := range asking {
			go func() {
				caller := route.Caller{Account: core.Account{ID: account}}
				_, _ = houses.show(t.Context(), caller, Framing{}, slowSubject{began: func() { served <- account }})
			}()
			synctest.Wait()
		}
		time.Sleep(time.Minute)
		var order []int64
		for range asking {
			order = append(order, <-served)
		}
		if want := []int64{1, 2, 1, 1, 1}; !slices.Equal(order, want) {
			t.Errorf("the accounts were served in the order %v, want %v", order, want)
		}
	})
}
