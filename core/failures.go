package core

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"sync"
	"time"
	"unicode"
)

const (
	// repeatsEvery is how often a failure that keeps happening is logged again, with its count.
	repeatsEvery = time.Minute
	// maxFailureKinds bounds the table when messages differ only in a name.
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
	kind := gist(err)
	attrs := []any{"action", tx.action, "error", err.Error()}
	if tx.actor != nil {
		attrs = append(attrs, "player", tx.actor.Name)
	}
	if inScript, ok := errors.AsType[ScriptError](err); ok {
		kind = inScript.Where()
		attrs = append(attrs, "script", inScript.Where(), "traceback", inScript.Traceback())
	}
	f.log(tx.zone, slog.LevelError, tx.action+" "+kind, "an action failed and was undone", attrs...)
}

// gist is an error without what differs from one time to the next: a stack, and numbers that a client may choose.
func gist(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return strings.Join(strings.FieldsFunc(line, unicode.IsDigit), "")
}

func panicError(fault any) error { return fmt.Errorf("panic: %v\n%s", fault, debug.Stack()) }

// log writes the first entry of a kind, and counts the rest.
func (f *failureLog) log(z *Zone, level slog.Level, kind, message string, attrs ...any) {
	if f.isRepeat(kind) {
		return
	}
	z.log.Log(context.Background(), level, message, attrs...)
	log := z.world.log
	f.summariseLater(z.world.clock, kind, func(count int) {
		log.Log(context.Background(), level, "that failure kept happening", append([]any{"repeats", count}, attrs...)...)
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
