package spec

import (
	"fmt"
	"time"
)

// Status is how a test ended.
type Status int

// A failed assertion in a test's body is a Failure; anything else that is raised is an Error.
const (
	Success Status = iota
	Failure
	Error
	Pending
	Listed // found under Options.List, and not run
)

func (s Status) String() string {
	return [...]string{"success", "failure", "error", "pending", "listed"}[s]
}

// Result is the outcome of one test, or the trouble that a hook, a block or a file ran into.
type Result struct {
	Status    Status
	File      string // where the test, hook or block is declared
	Line      int    // 0 for a whole file
	Name      string // the names of the enclosing blocks and its own, with spaces between
	Message   string // starts with the file and line that raised it
	Traceback string
	Duration  time.Duration
}

func (r Result) broken() bool { return r.Status == Failure || r.Status == Error }

func (r Result) place() string {
	if r.Line == 0 {
		return r.File
	}
	return fmt.Sprintf("%s:%d", r.File, r.Line)
}

// Summary counts the results of a run.
type Summary struct {
	Successes, Failures, Errors, Pending int
	Duration                             time.Duration
	// Seed repeats the run's order. It is 0 when nothing was shuffled.
	Seed int64
	// Err is why the report could not be written.
	Err error
}

// ExitCode is 0 when every test passed or is pending, and 1 otherwise.
func (s Summary) ExitCode() int {
	if s.Failures > 0 || s.Errors > 0 || s.Err != nil {
		return 1
	}
	return 0
}

func (s *Summary) count(status Status) {
	switch status {
	case Success:
		s.Successes++
	case Failure:
		s.Failures++
	case Error:
		s.Errors++
	case Pending:
		s.Pending++
	}
}
