// Package spectest runs Lua specs as Go tests.
//
// This package is not offered to other programs.
package spectest

import (
	"slices"
	"testing"

	"brickyard/bindings/spec"
)

// Run makes each file, block and test a subtest of t, so that `go test -run` selects among them.
// A pending test passes, and is logged.
// With -short, tests tagged #large are left out: under the race detector they outlast a test's time limit.
func Run(t *testing.T, files []spec.File, opts spec.Options) {
	t.Helper()
	tests := &subtests{current: t}
	opts.Enter = tests.enter
	if testing.Short() {
		opts.ExcludeTags = append(slices.Clip(opts.ExcludeTags), "large")
	}
	if opts.Output == nil {
		opts.Output = tests
	}
	spec.Run(t.Context(), files, opts, tests)
}

type subtests struct{ current *testing.T }

func (s *subtests) enter(name string, run func()) {
	parent := s.current
	parent.Run(name, func(t *testing.T) {
		s.current = t
		run()
	})
	s.current = parent
}

func (s *subtests) Write(text []byte) (int, error) { return s.current.Output().Write(text) }

func (s *subtests) Begin(bool) {}

func (s *subtests) Report(r spec.Result) {
	// Output, unlike Log, does not put this file's name before the spec's own.
	switch r.Status {
	case spec.Failure:
		s.say(r.Message)
		s.current.Fail()
	case spec.Error:
		s.say(r.Message + "\n" + r.Traceback)
		s.current.Fail()
	case spec.Pending:
		s.say("pending: " + r.Name + " " + r.Message)
	}
}

func (s *subtests) say(text string) { _, _ = s.Write([]byte(text + "\n")) }

func (s *subtests) End(summary spec.Summary) error {
	if summary.Seed != 0 {
		s.current.Logf("shuffled with seed %d", summary.Seed)
	}
	return nil
}
