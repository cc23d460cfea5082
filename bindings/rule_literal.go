package bindings

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/api"
	"brickyard/bindings/lua51"
)

const literalWidth = 100

var (
	luaName     = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	luaKeywords = strings.Fields("and break do else elseif end false for function goto if in local nil not or repeat return then true until while")
)

// literal writes data as Lua. It must be given only what [api.EncodeState] takes.
type literal struct {
	sorted   bool                // keys go in order, and not as they were set
	comments map[string][]string // by dotted name
}

func oneLine(value lua.LValue) string { return literal{}.inline(value) }

// write breaks a table into lines if it is long or has comments.
func (l literal) write(name string, value lua.LValue, indent string) string {
	table, isTable := value.(*lua.LTable)
	if line := l.inline(value); !isTable || (len(indent)+len(line) <= literalWidth && !l.hasComments(name, table)) {
		return line
	}
	var out strings.Builder
	out.WriteString("{\n")
	for key, prefix := range l.keys(table) {
		inner := memberName(name, key)
		for _, comment := range l.comments[inner] {
			fmt.Fprintf(&out, "%s  %s\n", indent, strings.TrimSpace("-- "+comment))
		}
		fmt.Fprintf(&out, "%s  %s%s,\n", indent, prefix, l.write(inner, table.RawGet(key), indent+"  "))
	}
	return out.String() + indent + "}"
}

func memberName(name string, key lua.LValue) string { return strings.TrimPrefix(join(name, key), ".") }

func (l literal) hasComments(name string, table *lua.LTable) (found bool) {
	lua51.Each(table, func(key, value lua.LValue) {
		inner, isTable := value.(*lua.LTable)
		found = found || len(l.comments[memberName(name, key)]) > 0 || (isTable && l.hasComments(memberName(name, key), inner))
	})
	return found
}

func (l literal) inline(value lua.LValue) string {
	switch value := value.(type) {
	case lua.LString:
		return quoteLua(string(value))
	case lua51.ID:
		return fmt.Sprintf(`id "%d"`, int64(value))
	case *lua.LTable:
		var parts []string
		for key, prefix := range l.keys(value) {
			parts = append(parts, prefix+l.inline(value.RawGet(key)))
		}
		if parts == nil {
			return "{}"
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	}
	text, _ := api.EncodeState(value, "")
	return cmp.Or(text, "nil")
}

// keys gives each key with what is written before its value.
func (l literal) keys(table *lua.LTable) func(yield func(lua.LValue, string) bool) {
	var keys []lua.LValue
	lua51.Each(table, func(key, _ lua.LValue) { keys = append(keys, key) })
	if l.sorted {
		slices.SortFunc(keys, func(a, b lua.LValue) int {
			return cmp.Or(cmp.Compare(a.Type(), b.Type()), cmp.Compare(keyNumber(a), keyNumber(b)), cmp.Compare(a.String(), b.String()))
		})
	}
	isList := true
	for i, key := range keys {
		isList = isList && key == lua.LNumber(i+1)
	}
	return func(yield func(lua.LValue, string) bool) {
		for _, key := range keys {
			prefix := "[" + l.inline(key) + "] = "
			if name, ok := key.(lua.LString); ok && luaName.MatchString(string(name)) && !slices.Contains(luaKeywords, string(name)) {
				prefix = string(name) + " = "
			} else if isList {
				prefix = ""
			}
			if !yield(key, prefix) {
				return
			}
		}
	}
}

func keyNumber(key lua.LValue) lua.LNumber {
	n, _ := key.(lua.LNumber)
	return n
}

// quoteLua writes what cannot be seen as decimal escapes, the only numeric ones that Lua 5.1 has.
func quoteLua(text string) string {
	out := []byte{'"'}
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case unicode.IsPrint(r):
			out = append(out, string(r)...)
		default:
			for _, b := range []byte(string(r)) {
				out = fmt.Appendf(out, `\%03d`, b)
			}
		}
	}
	return string(append(out, '"'))
}
