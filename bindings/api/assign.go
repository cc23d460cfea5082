package api

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/internal/suggest"
	"brickyard/net/wire"
)

var (
	amf3Type = reflect.TypeFor[wire.AMF3]()
	ldfType  = reflect.TypeFor[wire.LDF]()
	idType   = reflect.TypeFor[wire.ObjectID]()
	vec3Type = reflect.TypeFor[wire.Vec3]()
	quatType = reflect.TypeFor[wire.Quat]()
)

// maxListLength is the most entries that a script can write out itself; longer lists come from Go.
const maxListLength = 65_536

// assign sets a Go value from a Lua one, and takes nothing that does not fit exactly.
func assign(target reflect.Value, value lua.LValue) *fault {
	if data, ok := value.(*lua.LUserData); ok {
		if source, ok := wrapped(data); ok && source.Type() == target.Type() {
			target.Set(source)
			return nil
		}
	}
	switch target.Type() {
	case amf3Type:
		values := maxListLength
		return assignAMF3(target.Addr().Interface().(*wire.AMF3), value, 0, &values)
	case ldfType:
		return assignLDF(target, value)
	case vec3Type, quatType:
		return assignVector(target, value)
	}
	switch target.Kind() {
	case reflect.Bool:
		truth, ok := value.(lua.LBool)
		if !ok {
			return wrongType("true or false", value)
		}
		target.SetBool(bool(truth))
	case reflect.String:
		text, ok := value.(lua.LString)
		if !ok {
			return wrongType("a string", value)
		}
		target.SetString(string(text))
	case reflect.Float32, reflect.Float64:
		return assignFloat(target, value)
	case reflect.Pointer:
		return assignPointer(target, value)
	case reflect.Struct:
		return assignRecord(target, value)
	case reflect.Slice, reflect.Array:
		return assignList(target, value)
	default:
		return assignInteger(target, value)
	}
	return nil
}

func assignFloat(target reflect.Value, value lua.LValue) *fault {
	n, ok := value.(lua.LNumber)
	if !ok {
		return wrongType("a number", value)
	}
	if target.OverflowFloat(float64(n)) {
		return faultf("is out of range: %v", n)
	}
	target.SetFloat(float64(n))
	return nil
}

func assignInteger(target reflect.Value, value lua.LValue) *fault {
	if !target.CanInt() && !target.CanUint() {
		return faultf("cannot be set from a script")
	}
	var whole int64
	switch value := value.(type) {
	case lua51.ID:
		whole = int64(value)
	case lua.LNumber:
		if !isWhole(value) && target.Type() == idType {
			return faultf(`must be an id, and %v is not exact as a number; write id "..."`, value)
		} else if !isWhole(value) {
			return wrongType("a whole number", value)
		}
		whole = int64(value)
	default:
		if target.Type() == idType {
			return wrongType("an id", value)
		}
		return wrongType("a whole number", value)
	}

	bits := target.Type().Bits()
	switch {
	case target.CanInt() && !target.OverflowInt(whole):
		target.SetInt(whole)
	case target.CanInt():
		return faultf("must be from %d to %d, not %d", int64(-1)<<(bits-1), int64(1)<<(bits-1)-1, whole)
	case whole >= 0 && !target.OverflowUint(uint64(whole)):
		target.SetUint(uint64(whole))
	default:
		return faultf("must be from 0 to %d, not %d", uint64(math.MaxUint64)>>(64-bits), whole)
	}
	return nil
}

func assignPointer(target reflect.Value, value lua.LValue) *fault {
	if value == lua.LNil {
		target.SetZero()
		return nil
	}
	fresh := reflect.New(target.Type().Elem())
	if err := assign(fresh.Elem(), value); err != nil {
		return err
	}
	target.Set(fresh)
	return nil
}

var vec3Axes, quatAxes = []string{"x", "y", "z"}, []string{"w", "x", "y", "z"}

// axes names the components of a Vec3 or a Quat in the order of its fields.
func axes(vector reflect.Type) []string {
	if vector == quatType {
		return quatAxes
	}
	return vec3Axes
}

func assignVector(target reflect.Value, value lua.LValue) *fault {
	names := axes(target.Type())
	table, ok := value.(*lua.LTable)
	if !ok {
		return wrongType("a table of "+strings.Join(names, ", "), value)
	}
	for i, name := range names {
		component := table.RawGetString(name)
		if component == lua.LNil {
			component = table.RawGetInt(i + 1)
		}
		if err := assignFloat(target.Field(i), component); err != nil {
			return err.under(lua.LString(name))
		}
	}
	return nil
}

func assignRecord(target reflect.Value, value lua.LValue) (problem *fault) {
	shape := shapeOf(target.Type())
	table, ok := value.(*lua.LTable)
	if !ok {
		return wrongType("a table with the fields of a "+shape.name, value)
	}
	lua51.Each(table, func(key, value lua.LValue) {
		if problem == nil {
			problem = shape.set(target, key, value)
		}
	})
	return problem
}

func assignList(target reflect.Value, value lua.LValue) *fault {
	if text, ok := value.(lua.LString); ok && isBytes(target.Type()) {
		if target.Kind() == reflect.Slice {
			target.SetBytes([]byte(text))
			return nil
		}
		if len(text) != target.Len() {
			return faultf("must be %d bytes long, not %d", target.Len(), len(text))
		}
		reflect.Copy(target, reflect.ValueOf([]byte(text)))
		return nil
	}
	table, ok := value.(*lua.LTable)
	if !ok && isBytes(target.Type()) {
		return wrongType("a string", value)
	} else if !ok {
		return wrongType("a list", value)
	}

	length := lua51.Len(table)
	if first, _ := table.Next(lua.LNil); length == 0 && first != lua.LNil {
		return faultf("must be a list, not a table with the key %s", first)
	}
	filled := reflect.New(target.Type()).Elem()
	switch {
	case target.Kind() == reflect.Slice && length <= maxListLength:
		filled.Set(reflect.MakeSlice(target.Type(), length, length))
	case target.Kind() == reflect.Slice:
		return faultf("has more than %d entries", maxListLength)
	case length > target.Len():
		return faultf("holds %d entries at most, not %d", target.Len(), length)
	}
	for i := range length {
		if err := assign(filled.Index(i), lua51.Item(table, i+1)); err != nil {
			return err.under(lua.LNumber(i + 1))
		}
	}
	target.Set(filled)
	return nil
}

func isBytes(list reflect.Type) bool { return list.Elem().Kind() == reflect.Uint8 }

func assignLDF(target reflect.Value, value lua.LValue) *fault {
	text, ok := value.(lua.LString)
	if !ok {
		return wrongType(`lines of "key=type:value"`, value)
	}
	entries, err := wire.ParseLDF(string(text))
	if err != nil {
		return faultf("is not name-value text: %v", err)
	}
	target.Set(reflect.ValueOf(entries))
	return nil
}

// assignAMF3 counts values as well as depth, since a small table can hold another many times over.
func assignAMF3(target *wire.AMF3, value lua.LValue, depth int, values *int) (problem *fault) {
	if *values--; *values < 0 || depth > maxNesting {
		return faultf("is too large or too deep for the client's interface")
	}
	switch value := value.(type) {
	case *lua.LNilType:
		*target = wire.AMF3{}
	case lua.LBool:
		*target = wire.AMF3{Kind: wire.AMF3Bool, Bool: bool(value)}
	case lua.LNumber:
		*target = wire.AMF3{Kind: wire.AMF3Double, Double: float64(value)}
	case lua.LString, lua51.ID:
		*target = wire.AMF3{Kind: wire.AMF3Text, Text: value.String()}
	case *lua.LTable:
		*target = wire.AMF3{Kind: wire.AMF3Array}
		lua51.Each(value, func(key, member lua.LValue) {
			var converted wire.AMF3
			if problem != nil {
				return
			} else if problem = assignAMF3(&converted, member, depth+1, values); problem != nil {
				problem = problem.under(key)
			} else if key == lua.LNumber(len(target.Items)+1) {
				target.Items = append(target.Items, converted)
			} else {
				target.Pairs = append(target.Pairs, wire.AMF3Pair{Key: key.String(), Value: converted})
			}
		})
	default:
		return wrongType("a string, a number, a boolean or a table", value)
	}
	return problem
}

// ReadOptions reads a table of named options into the variables given, and names a wrong one.
func ReadOptions(options *lua.LTable, name string, variables map[string]any) (err error) {
	lua51.Each(options, func(key, value lua.LValue) {
		if err != nil {
			return
		}
		switch variable := variables[key.String()].(type) {
		case nil:
			known := slices.Sorted(maps.Keys(variables))
			hint := cmp.Or(suggest.Hint(key.String(), known), "; it has "+strings.Join(known, ", "))
			err = faultf("has no option %q%s", key.String(), hint).in(name)
		case *lua.LValue:
			*variable = value
		default:
			if problem := assign(reflect.ValueOf(variable).Elem(), value); problem != nil {
				err = problem.under(key).in(name)
			}
		}
	})
	return err
}
