package bindings

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"brickyard/core"
)

const (
	// settle is how long a folder must stay the same before it is loaded. An editor's save is many
	// steps, and the states between them can be valid Lua.
	settle = 50 * time.Millisecond
	// poll catches what no event reports: a repointed link, a network drive, a folder that appears.
	poll = time.Second
)

// Reloader keeps an engine's live scripts equal to what a fresh start would load from a folder.
type Reloader struct {
	Engine  *Engine
	Folder  Folder
	Options Options
	// Approve, if set, can keep a version that loads from going live.
	Approve func(operator Files) error
	// Changed is called after each swap.
	Changed func()

	report atomic.Value // what came of the last reload, which scripts can read while another is under way
	last   atomic.Pointer[Reload]

	mu   sync.Mutex
	seen string // the digest of the files last tried, or the error that reading them gave
}

// Reload is what came of loading the folder.
type Reload struct {
	Time    time.Time
	Changes []string
	By      string // who changed a rule in the console, if that was the cause
	// Error is why it was refused, and Source the lines to blame if they are known.
	Error  string
	Source *core.Excerpt
}

// Reload loads the folder now, changed or not, and says what came of it.
func (r *Reloader) Reload() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	files, err := r.Folder.Read()
	return r.apply(files, err, true)
}

// Watch starts reloading whenever the folder changes, until ctx ends. loaded is what the live version was made from.
// Scripts can ask for a reload from the moment it is called.
func (r *Reloader) Watch(ctx context.Context, loaded Files) {
	r.seen = loaded.digest()
	r.Engine.reloader.Store(r)
	go r.watch(ctx)
}

func (r *Reloader) watch(ctx context.Context) {
	var events <-chan fsnotify.Event
	var failures <-chan error
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		r.log().Warn("changes to the scripts are found by polling only", "error", err)
	} else {
		defer watcher.Close()
		events, failures = watcher.Events, watcher.Errors
	}

	// Every event means only "look again". What is loaded depends on the contents alone.
	look := time.NewTimer(0)
	defer look.Stop()
	var lastRead string
	for due := true; ; {
		select {
		case <-ctx.Done():
			return
		case <-events:
		case <-failures:
		case <-look.C:
			lastRead, due = r.look(watcher, lastRead)
			if look.Reset(poll); due {
				look.Reset(settle)
			}
			continue
		}
		if !due { // or a file that is written all the time would put the look off for ever
			due = true
			look.Reset(settle)
		}
	}
}

// look reads the folder, and loads it if it has changed and is the same as at the last read.
func (r *Reloader) look(watcher *fsnotify.Watcher, lastRead string) (read string, again bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	files, folders, err := r.Folder.scan()
	if watcher != nil {
		for _, folder := range folders {
			_ = watcher.Add(folder) // polling covers a folder that cannot be watched
		}
	}
	read = fingerprint(files, err)
	if read != r.seen && read == lastRead {
		r.apply(files, err, false)
	}
	return read, read != r.seen
}

func fingerprint(files Files, err error) string {
	if err != nil {
		return err.Error()
	}
	return files.digest()
}

func (r *Reloader) apply(files Files, err error, forced bool) (report string) {
	r.seen = fingerprint(files, err)
	old := r.Engine.Live()
	var set *Set
	if err == nil {
		set, err = Load(files, r.Options)
	}
	same := err == nil && set.Version == old.Version // which leaves the specs out
	if err == nil && r.Approve != nil {
		err = r.Approve(files)
	}
	switch {
	case same && err != nil:
		r.log().Error("the running scripts stay, but a fresh start would refuse them", "error", err.Error(), "version", old.Version)
		return r.record(refusal(files, err), "Version %s stays live, but a fresh start would refuse it: %v.", old.Version, err)
	case same && !forced:
		r.log().Info("the scripts folder matches what is live", "version", old.Version)
		set.LogWarnings()
		return r.record(Reload{}, "The folder matches the live version.")
	case err != nil:
		r.log().Error("the new scripts are refused, and the running ones stay", "error", err.Error(), "version", old.Version)
		return r.record(refusal(files, err), "Refused: %v. Version %s stays live.", err, old.Version)
	}
	return r.swap(set, "")
}

func (r *Reloader) swap(set *Set, by string) (report string) {
	changes := describeChanges(r.Engine.Live(), set)
	r.Engine.Swap(set)
	if r.Changed != nil {
		r.Changed()
	}
	summary := cmp.Or(strings.Join(changes, "; "), "none")
	attrs := []any{"version", set.Version, "changes", summary}
	if by != "" {
		attrs = append(attrs, "by", by)
	}
	r.log().Info("scripts reloaded", attrs...)
	set.LogWarnings()
	return r.record(Reload{Changes: changes, By: by}, "Version %s is live. Changes: %s", set.Version, summary)
}

func refusal(files Files, err error) Reload {
	return Reload{Error: err.Error(), Source: files.Over(BuiltIn()).blame(err)}
}

func (r *Reloader) record(reload Reload, format string, args ...any) (report string) {
	reload.Time, report = time.Now(), fmt.Sprintf(format, args...)
	r.last.Store(&reload)
	r.report.Store(report)
	return report
}

// Last is what came of the last reload, or nil before the first. It does not wait for one that is under way.
func (r *Reloader) Last() *Reload { return r.last.Load() }

// LogWarnings says what the operator should know of this version.
func (s *Set) LogWarnings() {
	for _, warning := range s.Warnings {
		s.options.Log.Warn("a script looks wrong", "warning", warning)
	}
	for _, note := range s.Hidden {
		s.options.Log.Warn("a rule in "+rulesFile+" has no effect until it is reset in the console", "note", note)
	}
}

func describeChanges(old, set *Set) []string {
	changes := ruleChanges(old.first.rules.values, set.first.rules.values)
	for _, name := range set.files.Over(old.files).Names() {
		before, existed := old.files[name]
		after, exists := set.files[name]
		switch {
		case IsRules(name):
		case !existed:
			changes = append(changes, name+" added")
		case !exists:
			changes = append(changes, name+" removed")
		case string(before) != string(after):
			changes = append(changes, name+" changed")
		}
	}
	return changes
}

func (r *Reloader) log() *slog.Logger { return r.Engine.Live().options.Log }
