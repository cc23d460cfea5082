package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
)

// Scripts' data is stored as JSON. An id is a whole number of 15 digits or more, and a Lua number that
// large is written with an exponent, so each comes back as what it was. A table whose keys are neither
// 1 to n nor all strings is {"$pairs": [[key, value], ...]}. Keys are sorted: equal data is equal text.
const (
	pairsKey = "$pairs"

	maxNesting   = 32
	maxJSONBytes = 4 << 20
)

func init() {
	global("json.encode", "value: any", "string",
		"Writes a value as JSON, with keys in order. Ids are written exactly, and keys become strings.",
		func(c *Call) lua.LValue {
			encoder := encoder{plainKeys: true}
			err := encoder.value(c.arg(1), 0)
			c.runtime.VM.Charge(len(encoder.out))
			if err != nil {
				c.fail(err.in("json.encode: value"))
			}
			return lua.LString(encoder.out)
		}).timeless = true

	global("json.decode", "text: string", "any",
		"Reads JSON. A whole number of 15 digits or more that fits 64 bits becomes an id, not a number. `null` becomes nil, "+
			"which drops its key or leaves a hole in a list. `[]` and `{}` both become an empty table, which `json.encode` writes as `{}`.",
		func(c *Call) lua.LValue {
			text := c.text(1)
			c.runtime.VM.Charge(4 * len(text))
			value, err := decode(c.L, text, true)
			if err != nil {
				c.failf("json.decode: %w", err)
			}
			return value
		}).timeless = true
}

// EncodeState writes data for storing. An empty table, like nil, is the empty string.
func EncodeState(value lua.LValue, name string) (string, error) {
	e := encoder{out: make([]byte, 0, 64)}
	if err := e.value(value, 0); err != nil {
		return "", err.in(name)
	}
	if text := string(e.out); text != "{}" && text != "null" {
		return text, nil
	}
	return "", nil
}

// DecodeData reads what EncodeState wrote.
func DecodeData(L *lua.LState, text string) (lua.LValue, error) {
	if text == "" {
		return L.CreateTable(0, 0), nil
	}
	return decode(L, text, false)
}

// DecodeState is DecodeData for what must be a table.
func DecodeState(L *lua.LState, text string) (*lua.LTable, error) {
	value, err := DecodeData(L, text)
	if table, ok := value.(*lua.LTable); ok || err != nil {
		return table, err
	}
	return nil, errors.New("it is not a table")
}

type encoder struct {
	out       []byte
	plainKeys bool
}

func (e *encoder) value(value lua.LValue, depth int) *fault {
	if len(e.out) > maxJSONBytes {
		return faultf("makes more than %d MiB of text", maxJSONBytes>>20)
	}
	switch value := value.(type) {
	case *lua.LNilType:
		e.out = append(e.out, "null"...)
	case lua.LBool:
		e.out = strconv.AppendBool(e.out, bool(value))
	case lua51.ID:
		e.out = strconv.AppendInt(e.out, int64(value), 10)
	case lua.LNumber:
		return e.number(float64(value))
	case lua.LString:
		return e.text(string(value))
	case *lua.LTable:
		if depth == maxNesting {
			return faultf("is nested more than %d deep, or holds itself", maxNesting)
		}
		return e.table(value, depth+1)
	default:
		return faultf("is %s; only numbers, strings, booleans, ids and tables of them can be kept", describe(value))
	}
	return nil
}

func (e *encoder) number(n float64) *fault {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return faultf("is %v, which JSON cannot hold", n)
	}
	format := byte('f')
	if size := math.Abs(n); size > largestPlainID || (size != 0 && size < 1e-6) {
		format = 'e'
	}
	e.out = strconv.AppendFloat(e.out, n, format, -1, 64)
	return nil
}

func (e *encoder) text(text string) *fault {
	if !utf8.ValidString(text) {
		return faultf("is not UTF-8 text")
	}
	if !strings.ContainsFunc(text, mayNeedEscape) {
		e.out = append(append(append(e.out, '"'), text...), '"')
		return nil
	}
	out := bytes.NewBuffer(e.out)
	writer := json.NewEncoder(out)
	writer.SetEscapeHTML(false)
	_ = writer.Encode(text) // a string cannot fail
	e.out = bytes.TrimSuffix(out.Bytes(), []byte("\n"))
	return nil
}

func mayNeedEscape(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }

type entry struct {
	key, value lua.LValue
	written    string // the key as JSON
}

func (e *encoder) table(table *lua.LTable, depth int) *fault {
	all := make([]entry, 0, 4)
	length := lua51.Len(table)
	isList, allStrings := true, true
	lua51.Each(table, func(key, value lua.LValue) {
		all = append(all, entry{key: key, value: value})
		n, _ := key.(lua.LNumber)
		isList = isList && isWhole(n) && n >= 1 && int(n) <= length
		allStrings = allStrings && key.Type() == lua.LTString && key.String() != pairsKey
	})
	if isList && length > 0 && len(all) == length {
		slices.SortFunc(all, func(a, b entry) int { return cmp.Compare(a.key.(lua.LNumber), b.key.(lua.LNumber)) })
		return e.entries(all, depth, "[", "", "", "", "]")
	}
	asObject := allStrings || e.plainKeys
	for i := range all {
		key := encoder{out: e.out[len(e.out):]} // in the room that is left
		if _, isTable := all[i].key.(*lua.LTable); isTable {
			return faultf("has a table as a key")
		}
		if err := key.value(all[i].key, depth); err != nil {
			return faultf("has a key that %s", err.problem)
		}
		if all[i].written = string(key.out); asObject && all[i].key.Type() != lua.LTString {
			all[i].written = `"` + all[i].written + `"`
		}
	}
	slices.SortFunc(all, func(a, b entry) int { return strings.Compare(a.written, b.written) })
	if asObject {
		return e.entries(all, depth, "{", "", ":", "", "}")
	}
	return e.entries(all, depth, `{"`+pairsKey+`":[`, "[", ",", "]", "]}")
}

func (e *encoder) entries(all []entry, depth int, open, beforeKey, afterKey, afterValue, end string) *fault {
	e.out = append(e.out, open...)
	for i, entry := range all {
		if i > 0 {
			e.out = append(e.out, ',')
		}
		e.out = append(append(append(e.out, beforeKey...), entry.written...), afterKey...)
		if err := e.value(entry.value, depth); err != nil {
			return err.under(entry.key)
		}
		e.out = append(e.out, afterValue...)
	}
	e.out = append(e.out, end...)
	return nil
}
