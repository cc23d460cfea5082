package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/net/wire"
)

// decoder turns JSON that is known to be valid into Lua values. Most actions read some state, and going through
// encoding/json's own values would cost them several times as much.
type decoder struct {
	L         *lua.LState
	plainKeys bool
	rest      string
}

func decode(L *lua.LState, text string, plainKeys bool) (lua.LValue, error) {
	text = strings.TrimPrefix(text, "\ufeff")
	if !json.Valid([]byte(text)) {
		if err := json.NewDecoder(strings.NewReader(text)).Decode(new(json.RawMessage)); err != nil {
			return nil, fmt.Errorf("not JSON: %w", err)
		}
		return nil, errors.New("not JSON: there is more after the value")
	}
	d := decoder{L: L, plainKeys: plainKeys, rest: text}
	return d.value(), nil
}

// peek is the first byte of the next value, or a closing bracket.
func (d *decoder) peek() byte {
	for d.rest[0] <= ' ' || d.rest[0] == ',' || d.rest[0] == ':' {
		d.rest = d.rest[1:]
	}
	return d.rest[0]
}

func (d *decoder) take(length int) (taken string) {
	taken, d.rest = d.rest[:length], d.rest[length:]
	return taken
}

func (d *decoder) value() lua.LValue {
	switch d.peek() {
	case 'n':
		d.take(len("null"))
		return lua.LNil
	case 't':
		d.take(len("true"))
		return lua.LTrue
	case 'f':
		d.take(len("false"))
		return lua.LFalse
	case '"':
		return lua.LString(d.text())
	case '[':
		return d.list()
	case '{':
		return d.object()
	}
	return d.number()
}

func (d *decoder) number() lua.LValue {
	digits := d.take(len(d.rest) - len(strings.TrimLeft(d.rest, "+-.0123456789eE")))
	if whole, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return IDValue(wire.ObjectID(whole))
	}
	n, _ := strconv.ParseFloat(digits, 64) // too large a number is infinite, as in Lua
	return lua.LNumber(n)
}

func (d *decoder) text() string {
	end, escaped := 1, false
	for ; d.rest[end] != '"'; end++ {
		if d.rest[end] == '\\' {
			end, escaped = end+1, true
		}
	}
	quoted := d.take(end + 1)
	if !escaped && utf8.ValidString(quoted) {
		return quoted[1:end]
	}
	var text string
	_ = json.Unmarshal([]byte(quoted), &text) // it is valid
	return text
}

func (d *decoder) list() lua.LValue {
	items := make([]lua.LValue, 0, 8)
	for d.take(1); d.peek() != ']'; {
		items = append(items, d.value())
	}
	d.take(1)
	list := d.L.CreateTable(len(items), 0)
	for i, item := range items {
		list.RawSetInt(i+1, item)
	}
	return list
}

type member struct {
	key   string
	value lua.LValue
}

func (d *decoder) object() lua.LValue {
	members := make([]member, 0, 8)
	for d.take(1); d.peek() != '}'; {
		key := d.text()
		if key == pairsKey && !d.plainKeys && d.peek() == '[' {
			return d.pairs()
		}
		members = append(members, member{key, d.value()})
	}
	d.take(1)
	slices.SortStableFunc(members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	table := d.L.CreateTable(0, len(members))
	for _, m := range members {
		table.RawSetString(m.key, m.value)
	}
	return table
}

// pairs reads the rest of an object whose next value is a list of keys with their values.
func (d *decoder) pairs() lua.LValue {
	table := d.L.CreateTable(0, 1)
	lua51.Each(d.list().(*lua.LTable), func(_, pair lua.LValue) {
		if pair, ok := pair.(*lua.LTable); ok && lua51.Len(pair) == 2 && pair.RawGetInt(1) != lua.LNil {
			table.RawSet(pair.RawGetInt(1), pair.RawGetInt(2))
		}
	})
	for d.peek() != '}' {
		d.value()
	}
	d.take(1)
	return table
}
