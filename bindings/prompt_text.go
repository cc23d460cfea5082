package bindings

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
)

// This file writes out what a prompt prints and returns.

const (
	maxPrintedLines = 200
	maxShownValues  = 20
	maxShownBytes   = 4000 // of a line or a value
	maxShownDepth   = 4
)

func cut(text string) string {
	if len(text) > maxShownBytes {
		return strings.ToValidUTF8(text[:maxShownBytes], "\uFFFD") + "…"
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// printout is what a prompt has printed.
type printout struct {
	kept    []string
	dropped int
}

func (o *printout) print(L *lua.LState) int {
	if len(o.kept) == maxPrintedLines {
		o.dropped++
		return 0
	}
	var line shower
	for i := 1; i <= L.GetTop() && !line.full(); i++ {
		if i > 1 {
			line.write("\t")
		}
		if text, ok := L.Get(i).(lua.LString); ok {
			line.write(string(text))
		} else {
			line.value(L, L.Get(i), 0)
		}
	}
	o.kept = append(o.kept, cut(line.text.String()))
	return 0
}

func (o *printout) lines() []string {
	if o.dropped > 0 {
		return append(o.kept, fmt.Sprintf("… and %d more lines", o.dropped))
	}
	return o.kept
}

func showAll(L *lua.LState, values []lua.LValue) (shown []string) {
	for i, value := range values {
		if i == maxShownValues {
			return append(shown, fmt.Sprintf("… and %d more values", len(values)-i))
		}
		var s shower
		s.value(L, value, 0)
		shown = append(shown, cut(s.text.String()))
	}
	return shown
}

// shower writes values as Lua, until it has more than will be shown.
type shower struct{ text strings.Builder }

func (s *shower) full() bool { return s.text.Len() > maxShownBytes }

func (s *shower) write(text string) { s.text.WriteString(text[:min(len(text), maxShownBytes+1)]) }

func (s *shower) value(L *lua.LState, value lua.LValue, depth int) {
	lua51.Of(L).Charge(1)
	switch value := value.(type) {
	case lua.LString:
		s.write(strconv.Quote(string(value[:min(len(value), maxShownBytes)])))
	case *lua.LTable:
		switch {
		case L.GetMetaField(value, "__tostring") != lua.LNil:
			s.write(lua51.ToString(L, value))
		case depth == maxShownDepth:
			s.write("{…}")
		default:
			s.table(L, value, depth)
		}
	default:
		s.write(lua51.ToString(L, value))
	}
}

var plainKey = regexp.MustCompile(`^[A-Za-z_]\w{0,99}$`)

func (s *shower) table(L *lua.LState, table *lua.LTable, depth int) {
	count, next := 0, 1
	s.write("{")
	for key, value := table.Next(lua.LNil); key != lua.LNil && !s.full(); key, value = table.Next(key) {
		if count++; count > 1 {
			s.write(",")
		}
		s.write(" ")
		switch name, isName := key.(lua.LString); {
		case key == lua.LNumber(next):
			next++
		case isName && plainKey.MatchString(string(name)):
			s.write(string(name) + " = ")
		default:
			s.write("[")
			s.value(L, key, depth+1)
			s.write("] = ")
		}
		s.value(L, value, depth+1)
	}
	if count > 0 {
		s.write(" ")
	}
	s.write("}")
}
