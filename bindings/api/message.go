package api

import (
	"fmt"
	"reflect"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/core"
	"brickyard/internal/suggest"
	"brickyard/net/wire"
)

// shape is the fields of a message, or of a record inside one, by the names that scripts use.
type shape struct {
	name   string
	names  []string
	fields map[string]*wire.Field
}

var shapes sync.Map // by reflect.Type

func shapeOf(record reflect.Type) *shape {
	if known, ok := shapes.Load(record); ok {
		return known.(*shape)
	}
	s := &shape{name: record.Name(), fields: map[string]*wire.Field{}}
	for _, field := range wire.Fields(record) {
		s.names, s.fields[field.Name] = append(s.names, field.Name), &field
	}
	known, _ := shapes.LoadOrStore(record, s)
	return known.(*shape)
}

func (s *shape) set(record reflect.Value, key, value lua.LValue) *fault {
	field := s.fields[key.String()]
	if field == nil {
		return faultf("has no field %q%s", key.String(), suggest.Hint(key.String(), s.names))
	}
	if err := assign(record.FieldByIndex(field.Index), value); err != nil {
		return err.under(key)
	}
	return nil
}

// record is a message, or a record inside one, as a Lua object.
type record struct {
	value    reflect.Value
	shape    *shape
	readOnly bool
	build    *core.Build   // of a request that carries one
	data     lua.LUserData // whose Value is this record
}

// list is a Go list of records, which scripts can read and pass on but need not copy.
type list struct{ value reflect.Value }

func wrapped(data *lua.LUserData) (reflect.Value, bool) {
	switch inner := data.Value.(type) {
	case *record:
		return inner.value, true
	case *list:
		return inner.value, true
	}
	return reflect.Value{}, false
}

// Message is a message as scripts see it.
func (r *Runtime) Message(message wire.Message) lua.LValue {
	return r.toLua(reflect.ValueOf(message), r.Loading)
}

// Request is the client's message that the transaction is about, with the build that it carries as msg.build.
func (s *Scope) Request(request *core.Request) lua.LValue {
	object := &s.request
	object.value, object.build = reflect.ValueOf(request.Message).Elem(), request.Build
	return s.runtime.expose(object)
}

// MessageOf is the message that a Lua value is, or nil.
func MessageOf(value lua.LValue) wire.Message {
	if data, ok := value.(*lua.LUserData); ok {
		if record, ok := data.Value.(*record); ok && record.value.CanAddr() {
			message, _ := record.value.Addr().Interface().(wire.Message)
			return message
		}
	}
	return nil
}

func (c *Call) message(position int) wire.Message {
	if message := MessageOf(c.arg(position)); message != nil {
		return message
	}
	panic(c.badArgument(position, "a message, such as wire.PlayerReady {}"))
}

// toLua shows a Go value to scripts. Vectors and lists of plain values are copied into tables.
func (r *Runtime) toLua(value reflect.Value, readOnly bool) lua.LValue {
	switch value.Kind() {
	case reflect.Bool:
		return lua.LBool(value.Bool())
	case reflect.String:
		return lua.LString(value.String())
	case reflect.Float32, reflect.Float64:
		return lua51.Number(value.Float())
	case reflect.Pointer, reflect.Interface:
		if value.IsNil() {
			return lua.LNil
		}
		return r.toLua(value.Elem(), readOnly)
	case reflect.Struct:
		return r.structToLua(value, readOnly)
	case reflect.Slice, reflect.Array:
		return r.listToLua(value)
	}
	if value.CanUint() {
		return IDValue(wire.ObjectID(value.Uint()))
	}
	return IDValue(wire.ObjectID(value.Int()))
}

func (r *Runtime) structToLua(value reflect.Value, readOnly bool) lua.LValue {
	switch value.Type() {
	case amf3Type:
		return r.amf3ToLua(value.Interface().(wire.AMF3))
	case vec3Type:
		return r.vectorToLua(value, vec3Layout)
	case quatType:
		return r.vectorToLua(value, quatLayout)
	}
	return r.expose(&record{value: value, readOnly: readOnly || !value.CanSet()})
}

func (r *Runtime) expose(object *record) lua.LValue {
	object.shape = shapeOf(object.value.Type())
	object.data.Value, object.data.Metatable = object, r.recordMetatable
	return &object.data
}

var vec3Layout, quatLayout = lua51.NewLayout(vec3Axes...), lua51.NewLayout(quatAxes...)

func (r *Runtime) vectorToLua(vector reflect.Value, layout *lua51.Layout) lua.LValue {
	table := layout.NewTable(r.VM.L)
	for i, axis := range axes(vector.Type()) {
		table.RawSetString(axis, lua51.Number(vector.Field(i).Float()))
	}
	return table
}

func (r *Runtime) listToLua(value reflect.Value) lua.LValue {
	element := value.Type().Elem()
	switch {
	case value.Type() == ldfType:
		return lua.LString(value.Interface().(wire.LDF).String())
	case isBytes(value.Type()):
		bytes := make([]byte, value.Len())
		reflect.Copy(reflect.ValueOf(bytes), value)
		r.VM.Charge(len(bytes) / 16)
		return lua.LString(bytes)
	case element.Kind() == reflect.Struct && element != vec3Type:
		return userdata(&list{value}, r.metatable("list", "list", listMethods))
	}
	return r.table(value)
}

func (r *Runtime) table(list reflect.Value) *lua.LTable {
	r.VM.Charge(stepsPerHandle * list.Len())
	table := r.VM.L.CreateTable(list.Len(), 0)
	for i := range list.Len() {
		table.RawSetInt(i+1, r.toLua(list.Index(i), true))
	}
	return table
}

func (r *Runtime) amf3ToLua(value wire.AMF3) lua.LValue {
	r.VM.Charge(stepsPerHandle)
	switch value.Kind {
	case wire.AMF3Bool:
		return lua.LBool(value.Bool)
	case wire.AMF3Integer:
		return lua.LNumber(value.Integer)
	case wire.AMF3Double:
		return lua.LNumber(value.Double)
	case wire.AMF3Text:
		return lua.LString(value.Text)
	case wire.AMF3Array:
		table := r.VM.L.CreateTable(len(value.Items), len(value.Pairs))
		for i, item := range value.Items {
			table.RawSetInt(i+1, r.amf3ToLua(item))
		}
		for _, pair := range value.Pairs {
			table.RawSetString(pair.Key, r.amf3ToLua(pair.Value))
		}
		return table
	}
	return lua.LNil
}

func self[T any](L *lua.LState) T { return L.Get(1).(*lua.LUserData).Value.(T) }

func recordMethods() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"__index":    indexRecord,
		"__newindex": setRecordField,
		"__tostring": func(L *lua.LState) int { return push(L, lua.LString(self[*record](L).shape.name)) },
		"__plain":    func(L *lua.LState) int { return push(L, self[*record](L).plain(runtimeOf(L))) },
		"__pairs":    func(L *lua.LState) int { return iterate(L, "pairs", self[*record](L).plain(runtimeOf(L))) },
	}
}

func indexRecord(L *lua.LState) int {
	object, name, r := self[*record](L), L.Get(2).String(), runtimeOf(L)
	if field := object.shape.fields[name]; field != nil {
		return push(L, r.toLua(object.value.FieldByIndex(field.Index), object.readOnly))
	}
	if name == "build" && core.CarriesBuild(MessageOf(L.Get(1))) {
		if object.build == nil {
			return push(L, lua.LNil)
		}
		return push(L, r.Build(object.build))
	}
	lua51.Raise(L, noSuchField(object.shape.name, name, object.shape.names))
	return 0
}

func setRecordField(L *lua.LState) int {
	object, r := self[*record](L), runtimeOf(L)
	if object.readOnly && (!r.Loading || !object.value.CanSet()) {
		lua51.Raise(L, fmt.Errorf("this %s cannot be changed: it is part of a list, or was made as the scripts loaded", object.shape.name))
	}
	if err := object.shape.set(object.value, L.Get(2), L.Get(3)); err != nil {
		lua51.Raise(L, err.in(object.shape.name))
	}
	return 0
}

func (object *record) plain(r *Runtime) *lua.LTable {
	table := r.VM.L.CreateTable(0, len(object.shape.names))
	for _, name := range object.shape.names {
		table.RawSetString(name, r.toLua(object.value.FieldByIndex(object.shape.fields[name].Index), true))
	}
	return table
}

func listMethods() map[string]lua.LGFunction {
	copied := func(L *lua.LState) *lua.LTable { return runtimeOf(L).table(self[*list](L).value) }
	return map[string]lua.LGFunction{
		"__len": func(L *lua.LState) int { return push(L, lua.LNumber(self[*list](L).value.Len())) },
		"__index": func(L *lua.LState) int {
			entries := self[*list](L).value
			if n, ok := L.Get(2).(lua.LNumber); ok && isWhole(n) && n >= 1 && int(n) <= entries.Len() {
				return push(L, runtimeOf(L).toLua(entries.Index(int(n)-1), true))
			}
			return push(L, lua.LNil)
		},
		"__newindex": func(L *lua.LState) int {
			L.RaiseError("this list cannot be changed; copy its entries into a table")
			return 0
		},
		"__plain":  func(L *lua.LState) int { return push(L, copied(L)) },
		"__ipairs": func(L *lua.LState) int { return iterate(L, "ipairs", copied(L)) },
		"__pairs":  func(L *lua.LState) int { return iterate(L, "ipairs", copied(L)) },
	}
}

func iterate(L *lua.LState, how string, table *lua.LTable) int {
	L.Push(L.GetGlobal(how))
	L.Push(table)
	L.Call(1, 3)
	return 3
}

// IsScriptable says whether scripts can make and read a type of message. Replicas are Go's alone.
func IsScriptable(kind *wire.Type) bool {
	switch kind.New().(type) {
	case *wire.Construction, *wire.Serialization, *wire.Destruction:
		return false
	}
	return true
}

// MessageNames lists the messages that scripts can make.
var MessageNames = sync.OnceValue(func() []string {
	var names []string
	for _, kind := range wire.Types() {
		if IsScriptable(kind) {
			names = append(names, kind.Name)
		}
	}
	return names
})

// wireTable is the global wire, whose constructors are made as they are asked for.
func (r *Runtime) wireTable() lua.LValue {
	return r.namespace("wire", func(name string) (lua.LGFunction, error) {
		kind := wire.Lookup(name)
		if kind == nil || !IsScriptable(kind) {
			return nil, fmt.Errorf("no message is named %q%s", name, suggest.Hint(name, MessageNames()))
		}
		return func(L *lua.LState) int {
			message := kind.New()
			if fields := L.Get(1); fields != lua.LNil {
				if err := assign(reflect.ValueOf(message).Elem(), fields); err != nil {
					lua51.Raise(L, err.in(name))
				}
			}
			r.VM.Charge(stepsPerCall * len(kind.Fields))
			return push(L, r.Message(message))
		}, nil
	})
}

// namespace is a read-only object whose members are functions found by name.
func (r *Runtime) namespace(title string, find func(name string) (lua.LGFunction, error)) lua.LValue {
	members := map[string]*lua.LFunction{}
	return userdata(title, r.metatable(title, title, func() map[string]lua.LGFunction {
		return map[string]lua.LGFunction{
			"__index": func(L *lua.LState) int {
				name := L.Get(2).String()
				if members[name] == nil {
					member, err := find(name)
					if err != nil {
						lua51.Raise(L, err)
					}
					members[name] = L.NewFunction(member)
				}
				return push(L, members[name])
			},
			"__newindex": func(L *lua.LState) int {
				lua51.Raise(L, fmt.Errorf("%s.%s is called, not assigned: %[1]s.%[2]s(...)", title, L.Get(2)))
				return 0
			},
		}
	}))
}
