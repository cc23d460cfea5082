package cluster

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"brickyard/core"
	"brickyard/db"
	"brickyard/net/wire"
)

// news is what commits mean for other nodes: posts, and the world's state.
type news struct {
	mu           sync.Mutex
	targets      map[wire.ObjectID]bool // of posts that have been stored here and not announced
	worldChanged bool

	postMarks map[wire.ObjectID]string // findPosts' own
	worldMark string                   // findWorldState's own
}

// stored hears of each batch that this node has committed.
func (m *Member) stored(batch []*core.Commit) {
	if len(m.Elsewhere().Nodes) == 0 {
		return
	}
	n := &m.news
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, commit := range batch {
		for _, row := range commit.Rows {
			switch row := row.(type) {
			case core.Post:
				if n.targets == nil {
					n.targets = map[wire.ObjectID]bool{}
				}
				n.targets[row.Target] = true
			case core.Property:
				n.worldChanged = n.worldChanged || row.ID == core.WorldID
			}
		}
	}
	if n.worldChanged || len(n.targets) > 0 {
		m.hintNow.ring()
	}
}

// hint does not try again: the others' polls find what it fails to tell them.
func (m *Member) hint(ctx context.Context) error {
	n := &m.news
	n.mu.Lock()
	targets, worldChanged := n.targets, n.worldChanged
	n.targets, n.worldChanged = nil, false
	n.mu.Unlock()
	if worldChanged {
		if err := m.seat.HintOthers(ctx, db.WorldChanged); err != nil {
			return err
		}
	}
	if len(targets) == 0 {
		return nil
	}
	return m.seat.HintPosts(ctx, slices.Collect(maps.Keys(targets)))
}

func (m *Member) listen() {
	for {
		err := m.seat.Listen(m.life, m.hear)
		if pause(m.life, m.beat) != nil {
			return
		}
		m.log.Debug("listening for the other nodes again", "error", err)
	}
}

func (m *Member) hear(hint string) {
	switch hint {
	case db.LettersCame:
		m.collectNow.ring()
	case db.NodesChanged:
		m.lookNow.ring()
	case db.WorldChanged:
		m.worldNow.ring()
	}
	if id, ok := strings.CutPrefix(hint, db.PostsCame); ok && m.isAttached() {
		if target, err := strconv.ParseInt(id, 10, 64); err == nil {
			m.world.PostsArrived(wire.ObjectID(target))
		}
	}
}

// findPosts wakes a target only when its posts have changed, so one that keeps failing wakes it once.
func (m *Member) findPosts(ctx context.Context) error {
	if !m.isAttached() {
		return nil
	}
	marks, err := m.seat.WaitingPosts(ctx)
	if err != nil {
		return err
	}
	var targets []wire.ObjectID
	for target, mark := range marks {
		if mark != m.news.postMarks[target] {
			targets = append(targets, target)
		}
	}
	m.news.postMarks = marks
	if len(targets) > 0 {
		m.world.PostsArrived(targets...)
	}
	return nil
}

func (m *Member) findWorldState(ctx context.Context) error {
	if !m.isAttached() {
		return nil
	}
	mark, err := m.seat.WorldStateMark(ctx)
	if err != nil {
		return err
	}
	if mark != "" && mark != m.news.worldMark {
		state, err := m.seat.WorldState(ctx)
		if err != nil {
			return err
		}
		m.world.WorldStateChanged(state)
	}
	m.news.worldMark = mark
	return nil
}
