package bindings

import (
	"fmt"
	"sync"
	"sync/atomic"

	"brickyard/bindings/api"
	"brickyard/core"
)

const (
	// maxStrikes is how many times in a row a function may run out of budget for one offender.
	maxStrikes = 3
	// maxOffenders is how many may strike out before the function is taken to be broken for all.
	// One player's odd input must not switch a rule off for everybody else.
	maxOffenders = 5
)

// offender is an account, or for what no player does, a zone.
type offender struct {
	account int64
	zone    core.ZoneKey
}

func offenderOf(tx *core.Tx) offender {
	if p := tx.Actor(); p != nil {
		return offender{account: p.Account}
	}
	return offender{zone: tx.Zone().Key()}
}

// strikes keeps a function that keeps running out of budget from being run again.
type strikes struct {
	any atomic.Bool // spares the usual case a lock

	mu        sync.Mutex
	functions map[int]*record // by Callback.Index
}

type record struct {
	strikes   map[offender]int
	struckOut int // since the function last ended in time
}

func (s *strikes) add(callback *api.Callback, who offender) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.functions == nil {
		s.functions = map[int]*record{}
	}
	r := s.functions[callback.Index]
	if r == nil {
		r = &record{strikes: map[offender]int{}}
		s.functions[callback.Index] = r
	}
	if r.strikes[who]++; r.strikes[who] == maxStrikes {
		r.struckOut++
	}
	s.any.Store(true)
}

func (s *strikes) clear(callback *api.Callback, who offender) {
	if !s.any.Load() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.functions[callback.Index]; r != nil {
		delete(r.strikes, who)
		r.struckOut = 0
	}
}

func (s *strikes) check(callback *api.Callback, who offender) error {
	if !s.any.Load() {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.functions[callback.Index]; r != nil && (r.strikes[who] >= maxStrikes || r.struckOut >= maxOffenders) {
		return fmt.Errorf("%s: this function ran out of budget %d times in a row, and fails at once until the scripts are reloaded", callback.Where, maxStrikes)
	}
	return nil
}
