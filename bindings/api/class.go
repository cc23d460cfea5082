package api

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/core"
	"brickyard/internal/suggest"
)

// Class is a kind of handle.
type Class struct {
	Name, Doc string
	Fields    []*Field
	Methods   []*Function

	// timeless handles need no transaction, since what they show never changes.
	timeless bool
	// lookup serves keys that are not declared one by one, and gives nil for a key it does not know.
	lookup   func(c *Call, self any, key lua.LValue) lua.LValue
	describe func(self any) string
	members  map[string]classMember
}

// classMember is a field or a method.
type classMember struct {
	field  *Field
	method *Function
}

// Field is a read-only field of a handle. Type is in LuaLS's notation.
type Field struct {
	Name, Type, Doc string
	get             func(c *Call, self any) lua.LValue
}

// Function is a method or a global function. Params and Returns are in LuaLS's notation.
type Function struct {
	Name, Params, Returns, Doc string

	owner    *Class
	timeless bool
	run      func(c *Call, self any) lua.LValue
	raw      lua.LGFunction // in place of run, for a function that handles Lua's stack itself
}

// Classes lists every kind of handle, for the reference.
var Classes []*Class

// class is a Class whose handles point to a T.
type class[T comparable] struct{ *Class }

func newClass[T comparable](name, doc string) class[T] {
	c := &Class{Name: name, Doc: doc, members: map[string]classMember{}}
	Classes = append(Classes, c)
	return class[T]{c}
}

func (k class[T]) isTimeless() class[T] {
	k.timeless = true
	return k
}

func (k class[T]) describedAs(describe func(T) string) {
	k.describe = func(self any) string { return describe(self.(T)) }
}

func (k class[T]) field(name, kind, doc string, get func(*Call, T) lua.LValue) {
	field := &Field{Name: name, Type: kind, Doc: doc, get: func(c *Call, self any) lua.LValue { return get(c, self.(T)) }}
	k.Fields, k.members[name] = append(k.Fields, field), classMember{field: field}
}

// method declares a function that returns something; action, one that does not.
func (k class[T]) method(name, params, returns, doc string, run func(*Call, T) lua.LValue) {
	method := &Function{
		Name: name, Params: params, Returns: returns, Doc: doc, owner: k.Class,
		run: func(c *Call, self any) lua.LValue { return run(c, self.(T)) },
	}
	k.Methods, k.members[name] = append(k.Methods, method), classMember{method: method}
}

func (k class[T]) action(name, params, doc string, run func(*Call, T)) {
	k.method(name, params, "", doc, func(c *Call, self T) lua.LValue {
		run(c, self)
		return nil
	})
}

type handleKey struct {
	class  *Class
	target any
}

type handle struct {
	handleKey
	scope *Scope
	value lua.LUserData // whose Value is this handle
}

// handleSet finds handles by what they stand for. Most actions have a few, which a list finds sooner than a map.
type handleSet struct {
	first []*handle
	rest  map[handleKey]*handle
}

const maxListedHandles = 16

func (s *handleSet) find(key handleKey) *handle {
	for _, h := range s.first {
		if h.class == key.class && h.target == key.target {
			return h
		}
	}
	if s.rest == nil {
		return nil
	}
	return s.rest[key]
}

func (s *handleSet) add(h *handle) {
	switch {
	case len(s.first) < maxListedHandles:
		s.first = append(s.first, h)
	case s.rest == nil:
		s.rest = map[handleKey]*handle{h.handleKey: h}
	default:
		s.rest[h.handleKey] = h
	}
}

func (s *handleSet) clear() {
	clear(s.first)
	s.first, s.rest = s.first[:0], nil
}

// wrap gives the handle on target, or nil for the zero T. Within a transaction it is always the same value,
// so handles work as table keys.
func (k class[T]) wrap(c *Call, target T) lua.LValue {
	var none T
	if target == none {
		return lua.LNil
	}
	return c.runtime.wrap(c.scope, k.Class, target)
}

func (k class[T]) list(c *Call, targets []T) lua.LValue {
	c.runtime.VM.Charge(stepsPerHandle * len(targets))
	table := c.L.CreateTable(len(targets), 0)
	for i, target := range targets {
		table.RawSetInt(i+1, k.wrap(c, target))
	}
	return table
}

// arg reads the argument at that position as a handle of this class.
func (k class[T]) arg(c *Call, position int) T {
	if h := handleOf(c.arg(position)); h != nil && h.class == k.Class {
		if h.scope != c.scope && !k.timeless && c.scope.enter == nil {
			c.fail(errStaleHandle)
		}
		return h.target.(T)
	}
	panic(c.badArgument(position, "a "+k.Name))
}

func handleOf(value lua.LValue) *handle {
	if data, ok := value.(*lua.LUserData); ok {
		h, _ := data.Value.(*handle)
		return h
	}
	return nil
}

func (r *Runtime) wrap(scope *Scope, class *Class, target any) lua.LValue {
	key := handleKey{class, target}
	shared := scope != nil && scope == r.current
	if shared {
		if known := r.handles.find(key); known != nil {
			return &known.value
		}
	}
	var h *handle
	if shared && len(r.handles.first) == 0 {
		h = &scope.firstHandle
	} else {
		h = new(handle)
	}
	h.handleKey, h.scope = key, scope
	h.value = lua.LUserData{Value: h, Metatable: r.handleMetatable}
	if shared {
		r.handles.add(h)
	}
	return &h.value
}

func handleMethods() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"__index": indexHandle,
		"__newindex": func(L *lua.LState) int {
			lua51.Raise(L, handleOf(L.Get(1)).class.readOnly(L.Get(2).String()))
			return 0
		},
		"__eq": func(L *lua.LState) int {
			return push(L, lua.LBool(handleOf(L.Get(1)).handleKey == handleOf(L.Get(2)).handleKey))
		},
		"__concat": func(L *lua.LState) int {
			return push(L, lua.LString(lua51.ToString(L, L.Get(1))+lua51.ToString(L, L.Get(2))))
		},
		"__tostring": func(L *lua.LState) int { return push(L, lua.LString(handleOf(L.Get(1)).String())) },
	}
}

func (c *Class) readOnly(name string) error {
	if field := c.members[name].field; field != nil && field.Type == "table" {
		return fmt.Errorf("cannot replace %s.%s, which all scripts share; set keys in it", c.Name, name)
	}
	hint := ""
	if c.members["set_"+name].method != nil {
		hint = fmt.Sprintf("; did you mean %q?", "set_"+name)
	}
	return fmt.Errorf("cannot set %s.%s: a handle's fields are read-only, and its methods change things%s", c.Name, name, hint)
}

func (h *handle) String() string {
	if h.class.describe == nil {
		return h.class.Name
	}
	return h.class.Name + " " + h.class.describe(h.target)
}

func (c *Class) methodNames() []string {
	names := make([]string, len(c.Methods))
	for i, method := range c.Methods {
		names[i] = method.Name
	}
	return names
}

// Names lists the class's fields and methods.
func (c *Class) Names() []string {
	names := c.methodNames()
	for _, field := range c.Fields {
		names = append(names, field.Name)
	}
	return slices.Clip(names)
}

func indexHandle(L *lua.LState) int {
	h, key, r := handleOf(L.Get(1)), L.Get(2), runtimeOf(L)
	name, _ := key.(lua.LString)
	switch member := h.class.members[string(name)]; {
	case member.field != nil:
		return r.invoke(L, h.scopeIn(r), h.class.timeless, nil, member.field.get, h.target)
	case member.method != nil:
		return push(L, r.function(member.method))
	case h.class.lookup != nil:
		lookup := func(c *Call, self any) lua.LValue { return h.class.lookup(c, self, key) }
		return r.invoke(L, h.scopeIn(r), h.class.timeless, nil, lookup, h.target)
	}
	lua51.Raise(L, noSuchField(h.class.Name, key.String(), h.class.Names()))
	return 0
}

// scopeIn is where a use of the handle runs. A global such as world belongs to whichever scope is current.
func (h *handle) scopeIn(r *Runtime) *Scope {
	if h.scope == nil {
		return r.current
	}
	return h.scope
}

func noSuchField(owner, name string, known []string) error {
	return fmt.Errorf("%s has no field %q%s", owner, name, suggest.Hint(name, known))
}

// strict makes reading a name that is not one of a table's fields an error. Tables with one key share their fields.
func (r *Runtime) strict(table *lua.LTable, key any, owner string, fields func() []string) *lua.LTable {
	table.Metatable = r.metatable(key, owner, func() map[string]lua.LGFunction {
		known := fields()
		return map[string]lua.LGFunction{"__index": func(L *lua.LState) int {
			if name, ok := L.Get(2).(lua.LString); ok && !slices.Contains(known, string(name)) {
				lua51.Raise(L, noSuchField(owner, string(name), known))
			}
			return push(L, lua.LNil)
		}}
	})
	return table
}

// function is the Lua value of a declared function.
func (r *Runtime) function(f *Function) *lua.LFunction {
	if known := r.methods[f]; known != nil {
		return known
	}
	body := f.raw
	switch {
	case body != nil:
	case f.owner == nil:
		body = func(L *lua.LState) int { return r.invoke(L, r.current, f.timeless, f, f.run, nil) }
	default:
		body = func(L *lua.LState) int {
			h := handleOf(L.Get(1))
			if h == nil || h.class != f.owner {
				lua51.Raise(L, fmt.Errorf("%s is a method of %s: call it with a colon, as in x:%[1]s()", f.Name, f.owner.Name))
			}
			return r.invoke(L, h.scopeIn(r), f.owner.timeless, f, f.run, h.target)
		}
	}
	r.methods[f] = r.VM.L.NewFunction(body)
	return r.methods[f]
}

// Costs against a script's budget, in steps of about one Lua instruction.
const (
	stepsPerCall   = 10
	stepsPerHandle = 10
)

// invoke runs a getter or a function in its scope's transaction, and raises what it fails with.
func (r *Runtime) invoke(L *lua.LState, scope *Scope, timeless bool, f *Function, run func(*Call, any) lua.LValue, self any) int {
	c := r.idleCall()
	c.L, c.scope, c.function = L, scope, f
	var err error
	switch {
	case scope != nil && scope.tx != nil:
		c.Tx = scope.tx
		before := c.Tx.Work()
		err = c.run(run, self)
		r.VM.Charge(stepsPerCall + c.Tx.Work() - before)
	case timeless:
		err = c.run(run, self)
	case scope == nil:
		err = errOutsideAction
		if f != nil {
			err = fmt.Errorf("%s: %w", f.Name, err)
		}
	case scope.enter == nil:
		err = errStaleHandle
	default:
		err = scope.enter(func(tx *core.Tx) error {
			c.Tx = tx
			return c.run(run, self)
		})
	}
	if err != nil {
		raise(L, err)
	}
	result := c.result
	*c = Call{runtime: r}
	r.idleCalls = append(r.idleCalls, c)
	if result == nil {
		return 0
	}
	return push(L, result)
}

func (r *Runtime) idleCall() *Call {
	last := len(r.idleCalls) - 1
	if last < 0 {
		return &Call{runtime: r}
	}
	c := r.idleCalls[last]
	r.idleCalls = r.idleCalls[:last]
	return c
}

func push(L *lua.LState, value lua.LValue) int {
	L.Push(value)
	return 1
}
