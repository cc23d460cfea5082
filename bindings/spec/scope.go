package spec

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
)

// installGlobals gives the VM what a spec file expects.
//
// As in busted, a global that a spec assigns belongs to the test or block that assigned it, and only
// `_G.name = value` reaches the real globals. So the file's environment is an empty table that reads through the
// scopes of the running node.
func (s *suite) installGlobals(root *node) error {
	L := s.vm.L
	s.env = L.CreateTable(0, 0)
	meta := L.CreateTable(0, 2)
	meta.RawSetString("__newindex", L.NewFunction(func(L *lua.LState) int {
		s.scope(owner(s.current)).RawSet(L.Get(2), L.Get(3))
		return 0
	}))
	s.env.Metatable = meta
	L.SetGlobal("print", L.NewFunction(s.print))
	L.SetGlobal("arg", L.CreateTable(0, 0))
	s.installRequire()
	if err := s.openLibrary(root); err != nil {
		return err
	}
	L.SetGlobal("assert", s.loaded.RawGetString("luassert"))
	return nil
}

func (s *suite) print(L *lua.LState) int {
	parts := make([]string, L.GetTop())
	for i := range parts {
		parts[i] = lua51.ToString(L, L.Get(i+1))
	}
	fmt.Fprintln(s.Output, strings.Join(parts, "\t"))
	return 0
}

// scope is the table of the globals that were assigned in n. It inherits those of the blocks around it.
func (s *suite) scope(n *node) *lua.LTable {
	if n.scope == nil {
		outer := s.surface
		if n.parent != nil {
			outer = s.scope(n.parent)
		}
		n.scope = inheriting(s.vm.L, outer)
	}
	return n.scope
}

func inheriting(L *lua.LState, outer *lua.LTable) *lua.LTable {
	table, meta := L.CreateTable(0, 0), L.CreateTable(0, 1)
	meta.RawSetString("__index", outer)
	table.Metatable = meta
	return table
}

// owner is the node that keeps the globals which n assigns: a hook's are its block's, and an exposed block's go
// to the block around its parent.
func owner(n *node) *node {
	switch {
	case n.kind == hookNode:
		return owner(n.parent)
	case n.kind == exposeNode && n.parent.parent != nil:
		return n.parent.parent
	case n.kind == exposeNode:
		return n.parent
	}
	return n
}

func (s *suite) enterScope(n *node) {
	s.current = n
	s.env.Metatable.(*lua.LTable).RawSetString("__index", s.scope(n))
}

// isolate starts a block, and returns what ends it. An insulated block puts _G and package.loaded back as they
// were, unless an exposed block directly inside it has asked to keep them.
func (s *suite) isolate(block *node) (end func()) {
	switch block.kind {
	case insulateNode:
		block.restore = s.saveGlobals()
		return func() { block.restore() }
	case exposeNode:
		return func() { block.parent.restore = s.saveGlobals() }
	}
	return func() {}
}

func (s *suite) saveGlobals() (restore func()) {
	globals, loaded := saveTable(s.vm.L.G.Global), saveTable(s.loaded)
	return func() {
		globals()
		loaded()
	}
}

func saveTable(table *lua.LTable) (restore func()) {
	meta, saved := table.Metatable, map[lua.LValue]lua.LValue{}
	table.ForEach(func(key, value lua.LValue) { saved[key] = value })
	return func() {
		table.ForEach(func(key, _ lua.LValue) {
			if saved[key] == nil {
				table.RawSet(key, lua.LNil)
			}
		})
		for key, value := range saved {
			table.RawSet(key, value)
		}
		table.Metatable = meta
	}
}
