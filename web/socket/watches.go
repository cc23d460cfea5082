package socket

import (
	"slices"
	"sync/atomic"

	"brickyard/core"
	"brickyard/net/wire"
)

// watches are the properties that a socket hears of. Changes that come faster than they are sent become one.
type watches struct {
	world  World
	most   int
	nudged chan struct{} // says that one of them may have changed
	kept   []*watch      // the one that was asked about longest ago first
}

type watch struct {
	where   core.ZoneKey
	owner   string
	kept    bool
	changed atomic.Bool
	stop    func()
}

// start gives a property's watch. A new one must be kept or dropped.
func (all *watches) start(where core.ZoneKey, owner string) *watch {
	if i := slices.IndexFunc(all.kept, func(w *watch) bool { return w.where == where }); i >= 0 {
		all.kept[i].owner = owner
		return all.kept[i]
	}
	w := &watch{where: where, owner: owner}
	w.stop = all.world.WatchHouse(where, func() {
		w.changed.Store(true)
		select {
		case all.nudged <- struct{}{}:
		default:
		}
	})
	return w
}

func (all *watches) keep(w *watch) {
	all.unlist(w)
	all.kept, w.kept = append(all.kept, w), true
	all.trim(all.most)
}

func (all *watches) drop(w *watch) {
	all.unlist(w)
	w.stop()
}

func (all *watches) unlist(w *watch) {
	all.kept = slices.DeleteFunc(all.kept, func(other *watch) bool { return other == w })
}

func (all *watches) trim(most int) {
	for len(all.kept) > most {
		all.drop(all.kept[0])
	}
}

// changes is the news since it was last called.
func (all *watches) changes() (news []*wire.HouseChanged) {
	for _, w := range all.kept {
		if w.changed.Swap(false) {
			news = append(news, &wire.HouseChanged{Owner: w.owner, Map: w.where.Map})
		}
	}
	return news
}
