package lua51

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"
)

// Budget bounds the calls between Begin and End. A zero field sets no bound.
type Budget struct {
	Steps int           // instructions, and library work of about their cost: the repeatable limit
	Time  time.Duration // a backstop, for steps that are slower than they count
	Bytes int           // an estimate of all strings, tables and closures made, kept or not
}

// DefaultBudget ends any runaway within 250 ms.
var DefaultBudget = Budget{Steps: 4_000_000, Time: 200 * time.Millisecond, Bytes: 64 << 20}

// What gopher-lua's values take, roughly.
const (
	slotBytes    = 16
	tableBytes   = 224
	hashBytes    = 480 // the first key that is not in the list
	keyBytes     = 96
	closureBytes = 64 // for the closure, and again for each upvalue
	bytesPerStep = 64
)

const (
	unlimited     = math.MaxInt / 2
	stepsPerCheck = 64 // between looks at the clock
)

var (
	epoch  = time.Now()
	closed = func() chan struct{} { c := make(chan struct{}); close(c); return c }()
)

// meter poses as the context of every state, because gopher-lua calls Done before each instruction.
type meter struct {
	credit   int // steps until the next check
	steps    int // left, besides the credit
	bytes    int
	deadline time.Duration // since epoch; 0 for none
	paused   bool
	left     time.Duration // until the deadline, while paused
	budget   Budget
	begun    bool
	vm       *VM
}

func (m *meter) Done() <-chan struct{} {
	if m.credit--; m.credit >= 0 || m.renew() {
		return nil
	}
	return closed
}

func (m *meter) Err() error {
	if m.vm.fatal != nil {
		return context.DeadlineExceeded
	}
	return nil
}

func (*meter) Deadline() (time.Time, bool) { return time.Time{}, false }
func (*meter) Value(any) any               { return nil }

// renew settles the credit, and says whether the script may go on.
func (m *meter) renew() bool {
	m.steps, m.credit = m.steps+m.credit, 0
	switch {
	case m.vm.fatal != nil:
	case m.steps < 0:
		m.vm.exhaust("the script ran too long: over %d steps", m.budget.Steps)
	case m.deadline != 0 && time.Since(epoch) > m.deadline:
		m.vm.exhaust("the script ran too long: over %v", m.budget.Time)
	case m.vm.interrupted():
	default:
		m.credit = min(m.steps, stepsPerCheck)
		m.steps -= m.credit
		if m.budget.Steps == 0 {
			m.steps = unlimited
		}
		return true
	}
	return false
}

func (vm *VM) interrupted() bool {
	if vm.Interrupt == nil || len(vm.running) == 0 {
		return false
	}
	err := vm.Interrupt()
	if err != nil {
		vm.exhaust("%v", err)
	}
	return err != nil
}

func (vm *VM) exhaust(format string, args ...any) {
	e := vm.newError(fmt.Sprintf(format, args...))
	e.Exhausted = true
	vm.spoil(e)
}

// Begin starts a budget that all calls share until End.
func (vm *VM) Begin(b Budget) {
	steps := cmp.Or(b.Steps, unlimited)
	credit := min(steps, stepsPerCheck)
	vm.meter = meter{vm: vm, budget: b, begun: true, credit: credit, steps: steps - credit, bytes: cmp.Or(b.Bytes, unlimited)}
	if b.Time != 0 {
		vm.meter.deadline = time.Since(epoch) + b.Time
	}
	if len(vm.running) == 0 {
		vm.fatal = nil
	}
}

// End lifts the budget.
func (vm *VM) End() {
	vm.Begin(Budget{})
	vm.meter.begun = false
}

// Charge counts a host function's bulk work, at one step for some 10 to 50 ns.
// If that spends the budget it does not return to the host function.
func (vm *VM) Charge(steps int) {
	if vm.meter.credit -= min(steps, unlimited/2); vm.meter.credit < 0 {
		vm.checkBudget()
	}
}

func (vm *VM) checkBudget() {
	if !vm.meter.renew() {
		vm.abort()
	}
}

// Pause runs slow host work without the budget's clock. Lua that it calls is on the clock again.
func (vm *VM) Pause(work func()) {
	if m := &vm.meter; m.deadline != 0 {
		m.stopClock()
		defer m.startClock(0)
	}
	work()
}

// graceInPause is the time that each call from paused work has for free, so that thousands of quick
// ones, such as a listener for every model of a large save, do not add up to a runaway.
const graceInPause = 250 * time.Microsecond

func (m *meter) stopClock() { m.paused, m.left, m.deadline = true, m.deadline-time.Since(epoch), 0 }

func (m *meter) startClock(grace time.Duration) {
	m.paused, m.deadline = false, cmp.Or(time.Since(epoch)+m.left+grace, 1)
}

// interruptPause puts a call from paused work on the clock, and gives the way back.
func (m *meter) interruptPause() (resume func()) {
	before := m.left
	m.startClock(graceInPause)
	return func() {
		m.stopClock()
		m.left = min(m.left, before)
	}
}

// abort leaves the running Go function for the fatal error. Between calls, the next one reports it.
func (vm *VM) abort() {
	if len(vm.running) > 0 {
		panic(vm.fatal)
	}
}

// allocate is called before memory is taken.
func (vm *VM) allocate(bytes int) {
	if m := &vm.meter; m.budget.Bytes != 0 {
		if m.bytes -= bytes; m.bytes < 0 {
			vm.exhaust("the script used too much memory: over %d bytes", m.budget.Bytes)
			vm.abort()
		}
	}
	vm.Charge(bytes / bytesPerStep)
}

func (vm *VM) allocateString(size int) {
	vm.checkStringSize(size)
	vm.allocate(size + slotBytes)
}

func (vm *VM) checkStringSize(size int) {
	if size > vm.limits.stringBytes {
		vm.exhaust("the script made a string too long: over %d bytes", vm.limits.stringBytes)
		vm.abort()
	}
}
