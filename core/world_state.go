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
}

func (s *worldState) keep(json string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.json, s.isHere = json, true
}

func (s *worldState) letGo() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.isHere = false
}

// State is the scripts' data about the world, as last stored.
func (w *World) State() string {
	w.state.mu.RLock()
	defer w.state.mu.RUnlock()
	return w.state.json
}

// WorldStateChanged gives the world's state as another node has stored it. The node that has the world's own zone takes no notice.
func (w *World) WorldStateChanged(state string) {
	w.state.mu.Lock()
	defer w.state.mu.Unlock()
	if !w.state.isHere {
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
