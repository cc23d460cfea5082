// Package spec runs Lua specs written for busted: its blocks, hooks, assertions, spies, stubs, mocks and matchers.
//
// It knows nothing of the game. Each file runs in a fresh VM, to which Options.Prepare may add globals.
// As in busted, a block's body runs when its turn comes, after the setup of the blocks around it.
//
// Assertions compare and print a userdata by the plain table that its metatable's __plain function returns;
// without one, they use == and tostring.
//
// This package is not offered to other programs.
package spec

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"brickyard/bindings/lua51"
)

// Annotations describes the globals of a spec file to the Lua language server.
//
//go:embed annotations.lua
var Annotations string

// DefaultTimeout is how long a test or hook may run unless Options.Timeout says otherwise.
const DefaultTimeout = 30 * time.Second

// File is a Lua source file.
type File struct {
	Name   string // as shown
	Source []byte
	// For a module under coverage: the name that it is counted under, if not Name, or that it is left out.
	CountAs   string
	Uncounted bool
}

// Options selects tests and says how to run them. The zero value runs every test once, in order.
type Options struct {
	Tags, ExcludeTags []string // without the #; an entry may hold several, with commas between
	Filter, FilterOut []string // Lua patterns, tried on a test's full name
	Names             []string // full names

	Shuffle     bool
	Sort        bool
	Lazy        bool // setup and teardown act as lazy_setup and lazy_teardown
	NoKeepGoing bool // stop at the first failure or error
	List        bool // report the selected tests without running them
	Seed        int64
	Repeat      int

	Helper   *File           // runs before each file, in its VM
	Coverage *lua51.Coverage // counts the lines of the modules that Require finds
	Timeout  time.Duration   // for each test and each hook
	Output   io.Writer       // where print writes; standard error by default, so that reports stay readable

	Bytes       int // if set, all that each test and each hook may allocate
	StringBytes int // if set, the longest string

	// Prepare is called on each file's fresh VM, to add globals. The extension may be nil.
	// The VM's Interrupt says when the running test is out of time.
	Prepare func(vm *lua51.VM, file File) (Extension, error)
	// Require finds the modules that are neither built in nor in package.loaded or package.preload.
	Require func(file File, module string) (source *File, ok bool)
	// Enter surrounds each file, block and test. What it does not run is left out, with its hooks.
	Enter func(name string, run func())
}

// Extension follows the tests of one file.
type Extension interface {
	// BeginTest comes before the test's before_each hooks.
	BeginTest()
	// EndTest comes after its after_each hooks. An error fails the test.
	EndTest() error
	Close()
}

// run is what the files of one Run share.
type run struct {
	Options
	ctx      context.Context
	reporter Reporter
	summary  Summary
	selector *selector
	refusal  error // a filter that cannot be used; it ends the run
	modules  map[moduleKey]compiledModule
}

// Run runs the files one after another. Once ctx ends the running test is stopped, no other starts, and the run has an error.
func Run(ctx context.Context, files []File, opts Options, reporter Reporter) Summary {
	started := time.Now()
	opts.Timeout = cmp.Or(opts.Timeout, DefaultTimeout)
	opts.Seed = cmp.Or(opts.Seed, 1+rand.Int64N(1e9))
	if opts.Output == nil {
		opts.Output = os.Stderr
	}
	if opts.Enter == nil {
		opts.Enter = func(_ string, run func()) { run() }
	}
	r := &run{Options: opts, ctx: ctx, reporter: reporter, modules: map[moduleKey]compiledModule{}}
	reporter.Begin(opts.List)
	if err := r.all(files); err != nil {
		r.report(Result{Status: Error, File: "(no file)", Name: "the run", Message: err.Error()})
	}
	r.summary.Duration = time.Since(started)
	r.summary.Err = reporter.End(r.summary)
	return r.summary
}

func (r *run) all(files []File) error {
	if len(files) == 0 {
		return errors.New("no spec files were found")
	}
	r.selector = newSelector(r.Options)
	defer r.selector.close()
	for round := range uint64(max(r.Repeat, 1)) {
		files := slices.Clone(files)
		if r.Shuffle {
			shuffle(files, r.usedSeed(), round, "")
		} else if r.Sort {
			slices.SortStableFunc(files, func(a, b File) int { return cmp.Compare(a.Name, b.Name) })
		}
		for _, file := range files {
			if !r.stopped() {
				r.Enter(file.Name, func() { r.file(file, round) })
			}
		}
	}
	return cmp.Or(r.refusal, context.Cause(r.ctx))
}

func (r *run) usedSeed() int64 {
	r.summary.Seed = r.Seed
	return r.Seed
}

func (r *run) report(result Result) {
	r.summary.count(result.Status)
	r.reporter.Report(result)
}

func (r *run) stopped() bool {
	return r.refusal != nil || r.ctx.Err() != nil || r.NoKeepGoing && r.summary.ExitCode() != 0
}
