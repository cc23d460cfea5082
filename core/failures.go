package core

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"brickyard/net/wire"
)

const (
	// repeatsEvery is how often a failure that keeps happening is logged again, with its count.
	repeatsEvery = time.Minute
	// maxFailureKinds bounds the table when messages differ only in a name.
	maxFailureKinds = 1000
	// MaxFailuresKept is how many kinds [World.Failures] remembers, each with texts of up to maxFailureText bytes.
	MaxFailuresKept = 100
	maxFailureText  = 4 << 10
)

// ScriptError is an error that knows where in the scripts it came from.
type ScriptError interface {
	error
	// Where is the script and line, as "file:line".
	Where() string
	Traceback() string
}

// SourceError is a [ScriptError] that can quote the scripts that raised it.
type SourceError interface {
	ScriptError
	Version() string
	// Excerpt is nil if no file is to blame.
	Excerpt() *Excerpt
}

// Excerpt is the lines of a script around a fault.
type Excerpt struct {
	File    string
	BuiltIn bool
	Line    int // the one at fault
	First   int // the number of Lines[0]
	Lines   []string
}

// Failure is one kind of failed action under one version of the scripts, as it last happened.
type Failure struct {
	ID          int // the same for as long as it is remembered
	Count       int
	First, Last time.Time
	Action      string
	Message     string
	Player      string // empty if no player acted
	Zone        ZoneKey
	Property    wire.ObjectID
	// The rest is empty unless a script raised it.
	Version   string
	Traceback string
	Source    *Excerpt

	kind string
}

// Failures gives the latest kinds of failure, newest first, and how many actions have failed since the start.
func (w *World) Failures() (recent []Failure, total int) {
	f := &w.failures
	f.mu.Lock()
	defer f.mu.Unlock()
	recent = slices.Clone(f.kept)
	slices.Reverse(recent)
	return recent, f.total
}

// failureLog writes one entry for a failure and counts its repeats.
type failureLog struct {
	notify func(action string, err error)

	mu     sync.Mutex
	recent map[string]*repeats
	kept   []Failure // the latest last
	total  int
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
	f.keep(tx, kind, err)
	f.log(tx.zone, slog.LevelError, tx.action+" "+kind, "an action failed and was undone", attrs...)
}

// keep copies what it needs of err, which would hold a whole version of the scripts in memory.
func (f *failureLog) keep(tx *Tx, kind string, err error) {
	now := tx.zone.world.clock.Now()
	failure := Failure{
		Count: 1, First: now, Last: now, Action: tx.action, Message: clipFailure(err.Error()),
		Zone: tx.zone.key, Property: tx.zone.property.ID, kind: clipFailure(kind),
	}
	if tx.actor != nil {
		failure.Player = tx.actor.Name
	}
	inScript, hasSource := errors.AsType[SourceError](err)
	if hasSource {
		failure.Version, failure.Traceback = inScript.Version(), clipFailure(inScript.Traceback())
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	f.total++
	failure.ID = f.total
	if i := slices.IndexFunc(f.kept, failure.repeats); i >= 0 {
		earlier := f.kept[i]
		failure.ID, failure.Count, failure.First, failure.Source = earlier.ID, earlier.Count+1, earlier.First, earlier.Source
		f.kept = slices.Delete(f.kept, i, i+1)
	} else if hasSource {
		failure.Source = inScript.Excerpt()
	}
	if len(f.kept) == MaxFailuresKept {
		f.kept = slices.Delete(f.kept, 0, 1)
	}
	f.kept = append(f.kept, failure)
}

func (f Failure) repeats(earlier Failure) bool {
	return f.kind == earlier.kind && f.Action == earlier.Action && f.Version == earlier.Version
}

func clipFailure(text string) string {
	if len(text) <= maxFailureText {
		return text
	}
	return strings.ToValidUTF8(text[:maxFailureText], "") + "…"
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
