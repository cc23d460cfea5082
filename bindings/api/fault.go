package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
)

// fault is what is wrong with a value deep inside another. Its path is built on the way out,
// so that the usual case, where nothing is wrong, builds none.
type fault struct {
	path    string
	problem string
}

func faultf(format string, args ...any) *fault { return &fault{problem: fmt.Sprintf(format, args...)} }

func wrongType(want string, got lua.LValue) *fault {
	return faultf("must be %s, not %s", want, describe(got))
}

func (f *fault) under(key lua.LValue) *fault {
	if name, ok := key.(lua.LString); ok {
		f.path = "." + string(name) + f.path
	} else {
		f.path = "[" + key.String() + "]" + f.path
	}
	return f
}

// in makes the error, given the name of the outermost value.
func (f *fault) in(name string) error { return fmt.Errorf("%s%s %s", name, f.path, f.problem) }

func mismatch(name, want string, got lua.LValue) error { return wrongType(want, got).in(name) }

// describe names a value for an error, with the value itself where that is short.
func describe(value lua.LValue) string {
	const longest = 40
	switch value := value.(type) {
	case *lua.LNilType, lua.LBool, lua.LNumber:
		return value.String()
	case lua51.ID:
		return "the id " + value.String()
	case lua.LString:
		if len(value) <= longest {
			return fmt.Sprintf("the string %q", string(value))
		}
	case *lua.LUserData:
		switch inner := value.Value.(type) {
		case *handle:
			return "a " + inner.class.Name
		case *record:
			return "a " + inner.shape.name
		case *list:
			return "a list"
		}
	}
	return "a " + value.Type().String()
}
