package api

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/net/wire"
)

// FuzzDecode takes encoding/json's own values as the judge.
func FuzzDecode(f *testing.F) {
	for _, text := range []string{
		``, `1 2`, `{"a"}`, `[1,]`, `-0`, `1e999`, `1152921504606846977`, `null`, " [ 1 ,\tnull,\r\n-2.5E-3 , [ ] , { } ] ",
		`{"b":true,"a":false,"b":null,"":{"$pairs":[[1,2]]}}`, `["\\","\"]","\u00e9\ud83d\ude00\ud800","é",":,"]`, "\"\xff\"",
	} {
		f.Add(text)
	}
	L := lua.NewState()
	defer L.Close()
	f.Fuzz(func(t *testing.T, text string) {
		got, err := decode(L, text, true)
		text = strings.TrimPrefix(text, "\ufeff")
		if valid := json.Valid([]byte(text)); valid != (err == nil) {
			t.Fatalf("valid: %v, error: %v", valid, err)
		} else if !valid {
			return
		}
		reader := json.NewDecoder(strings.NewReader(text))
		reader.UseNumber()
		var want any
		if err := reader.Decode(&want); err != nil {
			t.Fatal(err)
		}
		if got, want := ofLua(got), ofJSON(want); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func ofLua(value lua.LValue) any {
	table, ok := value.(*lua.LTable)
	if !ok {
		return value
	}
	entries := map[lua.LValue]any{}
	lua51.Each(table, func(key, value lua.LValue) { entries[key] = ofLua(value) })
	return entries
}

func ofJSON(value any) any {
	entries := map[lua.LValue]any{}
	add := func(key lua.LValue, value any) {
		if value != nil {
			entries[key] = ofJSON(value)
		}
	}
	switch value := value.(type) {
	case nil:
		return lua.LNil
	case bool:
		return lua.LBool(value)
	case string:
		return lua.LString(value)
	case json.Number:
		if whole, err := value.Int64(); err == nil {
			return IDValue(wire.ObjectID(whole))
		}
		n, _ := value.Float64()
		return lua.LNumber(n)
	case []any:
		for i, item := range value {
			add(lua.LNumber(i+1), item)
		}
	case map[string]any:
		for key, item := range value {
			add(lua.LString(key), item)
		}
	}
	return entries
}
