package core

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"time"

	"brickyard/core/catalog"
	"brickyard/net/wire"
)

// Zone is a loaded property and the players on it. Only its mailbox's goroutine touches it.
type Zone struct {
	world *World
	key   ZoneKey
	mail  mailbox
	log   *slog.Logger

	terrain  *catalog.Map
	property Property
	friends  []Friend
	editing  bool
	paused   bool
	models   modelSet
	leftOut  []Model // because their bricks are damaged
	house    house
	piles    piles
	version  int64
	fixtures []*Fixture
	players  []*Player // in order of arrival
	handles  networkIDs
	control  uint16 // zone control's network id
	random   *rand.Rand

	epoch     int64
	lane      lane
	submitted int64 // the sequence number of the latest commit
	durable   int64 // that of the latest one stored
	held      []heldReplies
	stalled   bool

	seenPosts  map[wire.ObjectID]bool // true: handled and not yet stored; false: failed under these rules
	postTurns  postTurns
	moves      alarm
	movesShown time.Time
	timers     alarm
	posts      alarm // to look again after the store failed
	arrivals   int
	awaitsTurn bool
	closed     bool
	abandoned  bool
	heldBy     *HeldElsewhere // why it was never loaded, if another node has it
}

func newZone(w *World, key ZoneKey) *Zone {
	z := &Zone{world: w, key: key, mail: mailbox{spawn: w.spawn}, log: w.log.With("zone", key.String())}
	z.lane.zone = z
	return z
}

// post runs job in the zone, unless the zone has been abandoned.
func (z *Zone) post(job func()) { z.mail.post(func() { z.guard(job) }) }

// guard runs job, unless the zone has been abandoned, and says whether it came to its end.
func (z *Zone) guard(job func()) (finished bool) {
	if z.abandoned {
		return false
	}
	defer z.abandonOnPanic()
	job()
	return true
}

// abandonOnPanic is for faults outside a transaction, where there is no journal to go back by.
func (z *Zone) abandonOnPanic() {
	if fault := recover(); fault != nil {
		z.abandon(panicError(fault))
	}
}

func (z *Zone) load() error {
	id := WorldID
	if !z.IsWorld() {
		z.terrain = z.world.catalog.Map(z.key.Map)
		var err error
		if id, err = z.world.ids.stored(); err != nil {
			return err
		}
	}
	ctx, cancel := storeContext()
	defer cancel()
	stored, err := z.world.store.OpenZone(ctx, z.key, id)
	if err != nil {
		return fmt.Errorf("loading zone %v: %w", z.key, err)
	}
	z.epoch, z.property, z.friends = stored.Epoch, stored.Property, stored.Friends
	z.version, z.house, z.piles = stored.Version, houseOf(stored.House), pilesOf(stored.Piles)
	z.random = rand.New(rand.NewPCG(z.world.seed+uint64(z.epoch), uint64(z.property.ID)))
	if z.IsWorld() {
		z.world.state.keep(stored.Property.State)
	} else {
		z.populate(stored.Models)
	}

	// Posts are looked for only once the World can find the zone, so that none falls between the two.
	z.world.mail.post(func() {
		z.world.byID[stored.Property.ID] = z
		z.post(func() {
			z.handlePostsInTurns(stored.Property.ID)
			z.runTimers()
		})
	})
	return nil
}

// close unloads the empty zone once its last change is stored.
func (z *Zone) close() {
	z.shut()
	z.afterStored(z.reportUnloaded)
}

// abandon gives up what is not stored. Nobody was told of it, so the store's version is the truth,
// and the next visitor loads that.
func (z *Zone) abandon(cause error) {
	if z.abandoned {
		return
	}
	z.log.Error("the zone is given up and will be loaded afresh; its players are disconnected", "error", cause)
	z.abandoned = true
	z.shut()
	held, players := z.held, z.players
	z.held, z.players = nil, nil
	z.world.gauges.held.Add(-int64(len(held)))
	for _, replies := range held {
		for _, d := range replies.outbox {
			if d.to != nil {
				d.to.client.Disconnect(wire.DisconnectSaveFailed)
			}
		}
	}
	for _, p := range players {
		p.giveUp.stop()
		p.client.Disconnect(wire.DisconnectSaveFailed)
	}

	// Characters go free only after the committer has dropped this zone's queue.
	z.world.committer.drop(&z.lane, func() {
		z.reportUnloaded()
		for _, replies := range held {
			replies.finish()
		}
		for _, p := range players {
			p.session.depart()
		}
	})
}

func (z *Zone) shut() {
	z.closed = true
	z.moves.stop()
	z.timers.stop()
	z.posts.stop()
	if z.editing {
		z.publishEditing(false)
	}
}

func (z *Zone) reportUnloaded() {
	id, epoch := z.property.ID, z.epoch
	z.world.mail.post(func() { z.world.unloaded(z, id, epoch) })
}

func (z *Zone) rulesChanged() {
	z.retryPosts()
	z.runTimers()
	for _, p := range z.players {
		z.notify(RulesChanged, p)
	}
}

// IsWorld says whether this is the world's own zone, which only handles posts and timers.
func (z *Zone) IsWorld() bool { return z.key == ZoneKey{} }

// Key names the zone.
func (z *Zone) Key() ZoneKey { return z.key }

// Map describes the ground; it is nil in the world's own zone.
func (z *Zone) Map() *catalog.Map { return z.terrain }

// Players lists who is here, in order of arrival. The caller must not change the list.
func (z *Zone) Players() []*Player { return z.players }

// Player finds somebody who is here, or gives nil.
func (z *Zone) Player(id wire.ObjectID) *Player {
	if i := slices.IndexFunc(z.players, func(p *Player) bool { return p.ID == id }); i >= 0 {
		return z.players[i]
	}
	return nil
}

// Random is the zone's own source of random numbers.
func (z *Zone) Random() *rand.Rand { return z.random }
