package lua51

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Layout makes tables that begin with the same string keys. gopher-lua keeps a table's keys in order in a list and
// a map, which cost less to copy than to build again.
type Layout struct {
	keys      []lua.LValue
	positions map[lua.LValue]int
}

var (
	keysOffset      = tableOffset[[]lua.LValue]("keys")
	positionsOffset = tableOffset[map[lua.LValue]int]("k2i")
)

func tableOffset[T any](name string) uintptr {
	table := reflect.TypeFor[lua.LTable]()
	field := table.Field(fieldIndex(table, name))
	if field.Type != reflect.TypeFor[T]() {
		panic(fmt.Sprintf("lua51: in this version of gopher-lua LTable.%s is a %v", name, field.Type))
	}
	return field.Offset
}

// NewLayout takes the keys in the order that pairs will give them. Any VM may use the result.
func NewLayout(names ...string) *Layout {
	l := &Layout{positions: map[lua.LValue]int{}}
	for _, name := range names {
		if _, repeated := l.positions[lua.LString(name)]; !repeated {
			l.positions[lua.LString(name)] = len(l.keys)
			l.keys = append(l.keys, lua.LString(name))
		}
	}
	l.keys = slices.Clip(l.keys) // so that a table which gains a key copies the list
	return l
}

// NewTable makes an ordinary, empty table, in which setting the layout's keys is quick.
func (l *Layout) NewTable(L *lua.LState) *lua.LTable {
	t := L.CreateTable(0, len(l.keys))
	if len(l.keys) > 0 {
		*(*[]lua.LValue)(unsafe.Add(unsafe.Pointer(t), keysOffset)) = l.keys
		*(*map[lua.LValue]int)(unsafe.Add(unsafe.Pointer(t), positionsOffset)) = maps.Clone(l.positions)
	}
	return t
}

// A Layout is a Lua value only so that compiled code can hold it as a constant.
func (*Layout) String() string { return "layout" }

// Type implements [lua.LValue].
func (*Layout) Type() lua.LValueType { return lua.LTUserData }
