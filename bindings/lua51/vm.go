package lua51

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Options says what a VM offers its scripts.
type Options struct {
	// Trusted adds what plain specs use: load, loadstring, setfenv, getfenv, coroutine,
	// and parts of os and debug. It also lifts the limits on size.
	Trusted bool
	// StringBytes, if set, is the size of the longest string.
	StringBytes int
}

// limits hold with or without a budget.
type limits struct {
	stringBytes    int
	calls          int // nested, between one pcall and the next
	coroutineCalls int
	stackSlots     int
}

var (
	scriptLimits  = limits{stringBytes: 1 << 20, calls: 1000, stackSlots: 1 << 18}
	trustedLimits = limits{stringBytes: 1 << 30, calls: 5000, coroutineCalls: 1000, stackSlots: 1 << 21}
)

// VM is one Lua world: its globals and all that they hold.
type VM struct {
	// L makes values and holds the globals. Code runs on other states: a host function
	// takes its arguments from the one that it is given.
	L *lua.LState
	// Host is for the embedder.
	Host any
	// Random feeds math.random.
	Random *rand.Rand
	// Savepoint, if set, is called on entering pcall or xpcall. If that catches an error,
	// rewind is called, before xpcall's handler. A nil rewind is ignored.
	Savepoint func() (rewind func())
	// FrozenHint ends the error for a write that Freeze forbids.
	FrozenHint string
	// Interrupt, if set, is asked as often as the clock. An error ends the running calls, as a spent budget does.
	Interrupt func() error

	limits   limits
	meter    meter
	patterns map[string]*pattern

	running    []*thread // outermost first
	idle       []*thread
	coroutines map[*lua.LState]*coroutine
	caught     map[lua.LValue]*Error // by what pcall returned, to recognise a rethrow
	fatal      *Error                // what no pcall may catch
	spoiled    bool

	frozenTables   map[*lua.LTable]string // why, or "" for FrozenHint
	frozenUpvalues map[*lua.Upvalue]bool
}

// New makes a VM with the standard library.
func New(opts Options) *VM {
	vm := &VM{limits: scriptLimits, Random: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))}
	if opts.Trusted {
		vm.limits = trustedLimits
	}
	vm.limits.stringBytes = cmp.Or(opts.StringBytes, vm.limits.stringBytes)
	vm.L = lua.NewState(lua.Options{
		SkipOpenLibs: true, CallStackSize: 64,
		RegistrySize: 256, RegistryGrowStep: 8192, RegistryMaxSize: vm.limits.stackSlots,
	})
	vm.meter.vm = vm
	vm.End()
	vm.L.SetContext(&vm.meter)
	vm.openBase()
	vm.openID()
	vm.openString()
	vm.openTable()
	vm.openMath()
	if opts.Trusted {
		vm.openTrusted()
	}
	return vm
}

// Of is the VM that a state belongs to.
func Of(L *lua.LState) *VM { return L.Context().(*meter).vm }

// Function makes a chunk callable in this VM.
func (vm *VM) Function(c *Chunk) *lua.LFunction { return vm.L.NewFunctionFromProto(c.proto) }

// Spoiled says that a call ran out of budget or panicked. Discard the VM.
func (vm *VM) Spoiled() bool { return vm.spoiled }

// Close releases the VM. It must not be running.
func (vm *VM) Close() {
	for _, co := range vm.coroutines {
		vm.running = append(vm.running[:0], co.thread)
		co.stop()
	}
	vm.coroutines, vm.running, vm.idle = nil, nil, nil
	if !vm.L.IsClosed() {
		vm.L.Close()
	}
}

type functions map[string]lua.LGFunction

// install adds functions in name order, so that pairs is repeatable.
func (vm *VM) install(t *lua.LTable, library functions) *lua.LTable {
	for _, name := range slices.Sorted(maps.Keys(library)) {
		t.RawSetString(name, vm.L.NewFunction(library[name]))
	}
	return t
}

func (vm *VM) library(name string, library functions) *lua.LTable {
	t := vm.install(vm.L.CreateTable(0, len(library)), library)
	vm.L.G.Global.RawSetString(name, t)
	return t
}
