package spec

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
)

// A suite is one run of one file, in its own VM.
type suite struct {
	*run
	source    File
	round     uint64
	vm        *lua51.VM
	extension Extension
	current   *node
	deadline  time.Time // of the running test or hook

	env     *lua.LTable // what the file sees as its globals
	loaded  *lua.LTable // package.loaded
	preload *lua.LTable
	surface *lua.LTable            // describe, it and the rest, over the real globals
	printer lua.LValue             // the library's value to text
	thrown  map[Status]*lua.LTable // the metatables of failures and of pending's signal
}

func (r *run) file(file File, round uint64) {
	s := &suite{run: r, source: file, round: round, vm: lua51.New(lua51.Options{Trusted: true, StringBytes: r.StringBytes})}
	s.vm.Interrupt = s.interrupt
	defer s.vm.Close()
	s.vm.Random = rand.New(rand.NewPCG(uint64(r.Seed), round))
	root := &node{kind: fileNode, name: file.Name, fullName: file.Name, file: file.Name, shuffled: r.Shuffle}
	err := s.open(root)
	if s.extension != nil {
		defer s.extension.Close()
	}
	if err != nil {
		r.report(s.trouble(root, err))
		return
	}
	s.runBlock(root)
}

// open readies the VM, and gives root the file as its body.
func (s *suite) open(root *node) error {
	chunk, err := lua51.Compile(s.source.Name, s.source.Source, lua51.CompileOptions{})
	if err != nil {
		return err
	}
	if err := s.installGlobals(root); err != nil {
		return err
	}
	if s.Prepare != nil {
		extension, err := s.Prepare(s.vm, s.source)
		if err != nil {
			return err
		}
		s.extension = extension
	}
	body := s.vm.Function(chunk)
	body.Env = s.env
	root.body = body
	if s.Helper == nil {
		return nil
	}
	if chunk, err = s.compile(*s.Helper, nil); err != nil {
		return err
	}
	return s.call(root, s.vm.Function(chunk))
}

// call runs fn as part of n, under the limits.
func (s *suite) call(n *node, fn lua.LValue) error {
	s.enterScope(n)
	s.begin()
	defer s.end()
	_, err := s.vm.Call(fn, 0)
	return err
}

// begin starts the limits. The time is not the budget's, whose clock stops for the host's work.
func (s *suite) begin() {
	s.deadline = time.Now().Add(s.Timeout)
	s.vm.Begin(lua51.Budget{Bytes: s.Bytes})
}

func (s *suite) end() {
	s.deadline = time.Time{}
	s.vm.End()
}

func (s *suite) interrupt() error {
	switch {
	case s.ctx.Err() != nil:
		return context.Cause(s.ctx)
	case !s.deadline.IsZero() && time.Until(s.deadline) < 0:
		return fmt.Errorf("the script ran too long: over %v", s.Timeout)
	}
	return nil
}

func (s *suite) endTest() error {
	s.begin()
	defer s.end()
	return s.extension.EndTest()
}

func (s *suite) runBlock(block *node) {
	defer s.isolate(block)()
	if err := s.call(block, block.body); err != nil {
		s.report(s.trouble(block, err))
		return
	}
	if block.shuffled {
		seed := block.seed
		if seed == 0 {
			seed = s.usedSeed()
		}
		shuffle(block.children, seed, s.round, block.fullName)
	} else if s.Sort {
		slices.SortStableFunc(block.children, func(a, b *node) int { return cmp.Compare(a.name, b.name) })
	}
	if s.runHooks(block, strictSetup, s.report) {
		for _, child := range block.children {
			if s.stopped() || setupFailed(block) {
				break
			}
			s.runChild(child)
		}
	}
	if block.started {
		s.runHooks(block, lazyTeardown, s.report)
	}
	s.runHooks(block, strictTeardown, s.report)
}

func setupFailed(block *node) bool {
	return block != nil && (block.setupFailed || setupFailed(block.parent))
}

func (s *suite) runChild(n *node) {
	var admitted bool
	if admitted, s.refusal = s.selector.admits(n.fullName, n.kind == testNode); !admitted {
		return
	}
	s.Enter(n.name, func() {
		switch {
		case n.isBlock():
			s.runBlock(n)
		case s.List:
			s.report(Result{Status: Listed, File: n.file, Line: n.line, Name: n.fullName})
		case n.body == nil:
			s.report(Result{Status: Pending, File: n.file, Line: n.line, Name: n.fullName})
		case s.startLazily(n.parent):
			s.runTest(n)
		}
	})
}

// runHooks runs all of a block's hooks of one kind, and reports whether none raised.
func (s *suite) runHooks(block *node, kind hookKind, report func(Result)) bool {
	if s.List {
		return true
	}
	ok := true
	for _, hook := range block.hooks[kind] {
		if err := s.call(hook, hook.body); err != nil {
			report(s.trouble(hook, err))
			ok = false
		}
	}
	return ok
}

// startLazily runs the lazy setups that are still due, outermost first.
func (s *suite) startLazily(block *node) bool {
	if block.parent != nil && !s.startLazily(block.parent) {
		return false
	}
	if !block.started {
		block.started = true
		block.setupFailed = !s.runHooks(block, lazySetup, s.report)
	}
	return !block.setupFailed
}

// runTest runs a test between its hooks. When a before_each raises, that is reported in place of the test.
func (s *suite) runTest(test *node) {
	started := time.Now()
	var results []Result
	keep := func(r Result) { results = append(results, r) }
	if s.extension != nil {
		s.extension.BeginTest()
	}
	reached, ready := s.runBeforeEach(test.parent, keep)
	if ready {
		keep(s.runBody(test))
	}
	for block := reached; block != nil; block = block.parent {
		s.runHooks(block, afterEach, keep)
	}
	first := &results[0]
	if s.extension != nil {
		if err := s.endTest(); err != nil && first.broken() {
			first.Message += "\n" + err.Error()
		} else if err != nil {
			first.Status, first.Message = Failure, first.place()+": "+err.Error()
		}
	}
	first.Duration = time.Since(started)
	for _, result := range results {
		s.report(result)
	}
}

// runBeforeEach goes from the outermost block inwards, and returns the last block that it reached.
func (s *suite) runBeforeEach(block *node, report func(Result)) (reached *node, ok bool) {
	if block.parent != nil {
		if reached, ok := s.runBeforeEach(block.parent, report); !ok {
			return reached, false
		}
	}
	return block, s.runHooks(block, beforeEach, report)
}

// runBody runs the test and then what it left to finally, newest first. The first trouble decides its outcome.
func (s *suite) runBody(test *node) Result {
	result := s.outcome(test, s.call(test, test.body))
	for _, cleanup := range slices.Backward(test.finally) {
		if err := s.call(test, cleanup); err != nil && !result.broken() {
			result = s.trouble(test, err)
		}
	}
	return result
}
