package core

import (
	"context"
	"sync"
	"time"
)

// stateWait is how long a starting node waits to be told the world's state.
const stateWait = 2 * time.Second

// worldState is the scripts' data about the world, as last stored.
type worldState struct {
	mu     sync.RWMutex
	json   string
	isHere bool // the world's own zone is, so no other node knows better
	// news came while it was, and holds if the zone turns out to have been lost by then.
	news *string
}

func (s *worldState) keep(json string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.json, s.isHere, s.news = json, true, nil
}

func (s *worldState) letGo() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.news != nil {
		s.json = *s.news
	}
	s.isHere, s.news = false, nil
}

// State is the scripts' data about the world, as last stored.
func (w *World) State() string {
	w.state.mu.RLock()
	defer w.state.mu.RUnlock()
	return w.state.json
}

// WorldStateChanged gives the world's state as another node has stored it. It does not count while the world's own zone is here.
func (w *World) WorldStateChanged(state string) {
	w.state.mu.Lock()
	defer w.state.mu.Unlock()
	if w.state.isHere {
		w.state.news = &state
	} else {
		w.state.json = state
	}
}

// learnWorldState is for a node that starts while another has the world's own zone.
func (w *World) learnWorldState(holder Node) {
	ctx, cancel := context.WithTimeout(context.Background(), stateWait)
	defer cancel()
	state, err := ask[string](ctx, w, holder, subjectWorldState, struct{}{})
	if err != nil {
		w.log.Warn("the world's state is not known yet", "node", holder.Name, "error", err)
	}
	w.WorldStateChanged(state)
}
