// Package api is what scripts see of the game: handles on core's state, typed messages and the
// functions that go with them. Each field and function is declared once, with its types and its
// text, and the editor annotations and the reference are generated from those declarations.
//
// This package is not offered to other programs.
package api

import (
	"errors"
	"log/slog"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/plan/masonry"
)

// Runtime is the API in one VM.
type Runtime struct {
	VM      *lua51.VM
	Catalog *catalog.Catalog
	Log     *slog.Logger
	// PlanCatalog gives the sets and furniture of the scripts that the present action runs under.
	PlanCatalog func() *masonry.Catalog
	// Host is the script set that runs in this VM, and Registry what it has registered. A spec's VM has neither.
	Host     Host
	Registry *Registry
	// Loading is true while files are being run for the first time. What is made then is shared by
	// every later transaction, and so cannot be changed.
	Loading bool

	current    *Scope
	handles    handleSet // of the current scope
	idleCalls  []*Call
	metatables map[any]*lua.LTable
	methods    map[*Function]*lua.LFunction

	handleMetatable, recordMetatable *lua.LTable
}

// NewRuntime attaches the API to a VM. It defines no globals: see [Runtime.Install].
func NewRuntime(vm *lua51.VM, items *catalog.Catalog, log *slog.Logger) *Runtime {
	r := &Runtime{
		VM: vm, Catalog: items, Log: log,
		metatables: map[any]*lua.LTable{},
		methods:    map[*Function]*lua.LFunction{},
	}
	vm.Host = r
	r.handleMetatable = r.metatable("handle", "handle", handleMethods)
	r.recordMetatable = r.metatable("record", "message", recordMethods)
	return r
}

func runtimeOf(L *lua.LState) *Runtime { return lua51.Of(L).Host.(*Runtime) }

// Scope is the time during which handles are good. In a server that is one transaction.
type Scope struct {
	runtime *Runtime
	tx      *core.Tx
	// enter, in a spec, runs each use of a handle as a transaction of its own.
	enter      func(body func(*core.Tx) error) error
	states     []*stateTable
	savepoints bool // a pcall has begun

	// Room for what every hook is given, which spares two allocations.
	firstHandle handle
	request     record
}

// Begin makes tx the transaction that scripts act in, until End. The scope must be a new one.
func (r *Runtime) Begin(scope *Scope, tx *core.Tx) {
	scope.runtime, scope.tx = r, tx
	r.current = scope
	r.VM.Random = tx.Zone().Random()
}

// End makes the current scope's handles useless.
func (r *Runtime) End() {
	r.current.tx, r.current.states = nil, nil
	r.current = nil
	r.handles.clear()
}

// Remote is a scope for a spec, which looks at a simulated zone from outside.
func (r *Runtime) Remote(enter func(body func(*core.Tx) error) error) *Scope {
	return &Scope{runtime: r, enter: enter}
}

// Savepoint is for pcall: rewind undoes what was done to the game and to state tables since.
func (r *Runtime) Savepoint() (rewind func()) {
	scope := r.current
	if scope == nil {
		return nil
	}
	mark, restore := scope.tx.Mark(), scope.snapshotStates()
	return func() {
		scope.tx.Rewind(mark)
		restore()
	}
}

var (
	errOutsideAction = errors.New("this can only be used while an action runs, not while the scripts load")
	errStaleHandle   = errors.New("this handle is from an action that has ended")
)

// metatable makes a metatable once for each VM. Scripts cannot get at it.
func (r *Runtime) metatable(key any, name string, methods func() map[string]lua.LGFunction) *lua.LTable {
	table := r.metatables[key]
	if table == nil {
		table = r.VM.L.CreateTable(0, 8)
		for event, method := range methods() {
			table.RawSetString(event, r.VM.L.NewFunction(method))
		}
		view := r.VM.L.CreateTable(0, 2)
		view.RawSetString("__name", lua.LString(name))
		view.RawSetString("__plain", table.RawGetString("__plain"))
		r.VM.FreezeTable(view, "it describes a built-in type")
		table.RawSetString("__metatable", view)
		r.metatables[key] = table
	}
	return table
}

func userdata(value any, metatable *lua.LTable) *lua.LUserData {
	return &lua.LUserData{Value: value, Metatable: metatable}
}
