package core

import "sync"

// worldState is the scripts' data about the world, as last stored.
type worldState struct {
	mu     sync.RWMutex
	json   string
	isHere bool // the world's own zone is, so no other node knows better
	// news came while it was, and holds if the zone turns out to have been lost by then.
	news *string

	known   chan struct{} // closed once json has been set
	learned sync.Once
}

func (s *worldState) set(json string) {
	s.json = json
	s.learned.Do(func() { close(s.known) })
}

func (s *worldState) isKnown() bool {
	select {
	case <-s.known:
		return true
	default:
		return false
	}
}

func (s *worldState) keep(json string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.set(json)
	s.isHere, s.news = true, nil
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
		w.state.set(state)
	}
}

// StateKnown is closed once the World has read the world's state or been given it. Nobody should enter before.
func (w *World) StateKnown() <-chan struct{} { return w.state.known }
