package api

import (
	"fmt"
	"maps"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/core"
)

// stateSlot is a place where core keeps scripts' data as text.
type stateSlot struct {
	name  string
	owner any
	load  func(*core.Tx) string
	store func(*core.Tx, string) error // nil where it can only be read
}

// stateTable is a slot's data as an ordinary table, made when a script first asks for it and
// written back when the transaction ends. So every table function works on it.
type stateTable struct {
	stateSlot
	table *lua.LTable
	text  string // what the table was made from, or last written as
	file  string // where it was first asked for
	line  int
	// original is what it first held, for a pcall that began before it was asked for.
	original map[*lua.LTable][]lua.LValue
}

func (c *Call) state(slot stateSlot) lua.LValue {
	text := slot.load(c.Tx)
	var state *stateTable
	for _, known := range c.scope.states {
		if known.name == slot.name && known.owner == slot.owner {
			state = known
		}
	}
	if state == nil {
		state = &stateTable{stateSlot: slot}
		c.scope.states = append(c.scope.states, state)
	} else if state.text == text {
		return state.table
	}
	c.runtime.VM.Charge(len(text) / 2)
	table, err := DecodeState(c.L, text)
	if err != nil {
		c.scope.states = c.scope.states[:len(c.scope.states)-1]
		c.failf("the stored %s cannot be read: %w", slot.name, err)
	}
	state.table, state.text = table, text
	state.file, state.line = lua51.Where(c.L, 1)
	state.original = nil
	if c.scope.savepoints {
		state.original = map[*lua.LTable][]lua.LValue{}
		snapshot(table, state.original, c.runtime.VM)
	}
	return table
}

// WriteStates gives the transaction whatever scripts have changed in the scope's state tables.
func (s *Scope) WriteStates(tx *core.Tx) error {
	for _, state := range s.states {
		if err := state.write(tx); err != nil {
			return fmt.Errorf("%w (this action first used %s at %s:%d)", err, state.name, state.file, state.line)
		}
	}
	return nil
}

func (state *stateTable) write(tx *core.Tx) error {
	text, err := EncodeState(state.table, state.name)
	if err != nil || text == state.text {
		return err
	}
	if state.store == nil {
		return fmt.Errorf("%s was changed, which only a listener to a post to world, or server.every, can do", state.name)
	}
	if err := state.store(tx, text); err != nil {
		return err
	}
	state.text = text
	return nil
}

// HasStates says whether any state table has been handed out.
func (s *Scope) HasStates() bool { return len(s.states) > 0 }

// ForgetStates drops changes that could not be written.
func (s *Scope) ForgetStates() { s.states = nil }

// snapshotStates gives a way back to what the state tables hold now. Tables are restored in place,
// since scripts keep parts of them in locals.
func (s *Scope) snapshotStates() (restore func()) {
	known := len(s.states)
	s.savepoints = true
	contents := map[*lua.LTable][]lua.LValue{}
	for _, state := range s.states {
		snapshot(state.table, contents, s.runtime.VM)
	}
	return func() {
		for _, state := range s.states[known:] {
			maps.Copy(contents, state.original)
		}
		for table, pairs := range contents {
			refill(table, pairs)
		}
	}
}

// What it costs to copy state for a pcall, and perhaps to put it back.
const (
	stepsPerSavedTable = 10
	stepsPerSavedEntry = 5
)

func snapshot(root *lua.LTable, contents map[*lua.LTable][]lua.LValue, vm *lua51.VM) {
	for pending := []*lua.LTable{root}; len(pending) > 0; {
		table := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if _, seen := contents[table]; seen {
			continue
		}
		contents[table] = entries(table)
		vm.Charge(stepsPerSavedTable + stepsPerSavedEntry*len(contents[table])/2)
		for _, value := range contents[table] {
			if inner, ok := value.(*lua.LTable); ok {
				pending = append(pending, inner)
			}
		}
	}
}

// entries is a table's keys and values, alternating.
func entries(table *lua.LTable) []lua.LValue {
	var pairs []lua.LValue
	lua51.Each(table, func(key, value lua.LValue) { pairs = append(pairs, key, value) })
	return pairs
}

func refill(table *lua.LTable, pairs []lua.LValue) {
	for current := entries(table); len(current) > 0; current = current[2:] {
		table.RawSet(current[0], lua.LNil)
	}
	for ; len(pairs) > 0; pairs = pairs[2:] {
		table.RawSet(pairs[0], pairs[1])
	}
}
