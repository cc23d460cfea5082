package core

import (
	"errors"
	"sync"
	"time"
)

const (
	// repeatsEvery is how often a failure that keeps happening is logged again, with its count.
	repeatsEvery = time.Minute
	// maxFailureKinds bounds the table when messages differ only in a number or a name.
	maxFailureKinds = 1000
)

// ScriptError is an error that knows where in the scripts it came from.
type ScriptError interface {
	error
	// Where is the script and line, as "file:line".
	Where() string
	Traceback() string
}

// failureLog writes one entry for a failure and counts its repeats.
type failureLog struct {
	notify func(action string, err error)

	mu     sync.Mutex
	recent map[string]*repeats
}

type repeats struct{ count int }

func (f *failureLog) report(tx *Tx, err error) {
	if f.notify != nil {
		f.notify(tx.action, err)
	}
	kind := tx.action + " " + err.Error()
	attrs := []any{"action", tx.action, "error", err.Error()}
	if tx.actor != nil {
		attrs = append(attrs, "player", tx.actor.Name)
	}
	if inScript, ok := errors.AsType[ScriptError](err); ok {
		kind = tx.action + " " + inScript.Where()
		attrs = append(attrs, "script", inScript.Where(), "traceback", inScript.Traceback())
	}
	if f.isRepeat(kind) {
		return
	}
	tx.zone.log.Error("an action failed and was undone", attrs...)
	world, action := tx.zone.world, tx.action
	f.summariseLater(world.clock, kind, func(count int) {
		world.log.Error("that failure kept happening", "action", action, "error", err.Error(), "repeats", count)
	})
}

func (f *failureLog) isRepeat(kind string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if seen := f.recent[kind]; seen != nil {
		seen.count++
		return true
	}
	if f.recent == nil || len(f.recent) >= maxFailureKinds {
		f.recent = map[string]*repeats{}
	}
	f.recent[kind] = &repeats{}
	return false
}

// summariseLater logs a count every minute for as long as there is one, and then forgets the failure.
func (f *failureLog) summariseLater(clock Clock, kind string, summarise func(count int)) {
	clock.After(repeatsEvery, func() {
		count := f.takeCount(kind)
		if count > 0 {
			summarise(count)
			f.summariseLater(clock, kind, summarise)
		}
	})
}

func (f *failureLog) takeCount(kind string) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	seen := f.recent[kind]
	if seen == nil || seen.count == 0 {
		delete(f.recent, kind)
		return 0
	}
	count := seen.count
	seen.count = 0
	return count
}

// forget makes the next failure of every kind news again, as it is under new scripts.
func (f *failureLog) forget() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.recent = nil
}
