package main

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"brickyard/bindings/api"
	"brickyard/core"
	"brickyard/net/wire"
)

// record is a message, or a record inside one, as scripts see it.
type record struct {
	name, doc string
	kind      *wire.Type // nil inside a message
	fields    []recordField
}

type recordField struct {
	name, doc string
	goType    reflect.Type
	initial   string // in Lua; empty for the zero value
}

// schema is every message that scripts can make, and the records inside them, each by name.
type schema struct{ messages, inner []record }

func readMessages(source *goSource) schema {
	var s schema
	inner := map[string]record{}
	var collect func(record)
	collect = func(outer record) {
		for _, field := range outer.fields {
			if t := recordIn(field.goType); t != nil && inner[t.Name()].name == "" && wire.Lookup(t.Name()) == nil {
				inner[t.Name()] = readRecord(source, reflect.New(t).Elem())
				collect(inner[t.Name()])
			}
		}
	}
	for _, name := range api.MessageNames() {
		kind := wire.Lookup(name)
		message := readRecord(source, reflect.ValueOf(kind.New()).Elem())
		message.kind = kind
		s.messages = append(s.messages, message)
		collect(message)
	}
	for _, name := range slices.Sorted(maps.Keys(inner)) {
		s.inner = append(s.inner, inner[name])
	}
	return s
}

func readRecord(source *goSource, initial reflect.Value) record {
	t := initial.Type()
	r := record{name: t.Name(), doc: inLuaNames(source.docs[t.Name()], t)}
	for _, field := range wire.Fields(t) {
		owner := t
		if len(field.Index) > 1 {
			owner = t.FieldByIndex(field.Index[:len(field.Index)-1]).Type
		}
		doc := inLuaNames(source.docs[owner.Name()+"."+t.FieldByIndex(field.Index).Name], t)
		r.fields = append(r.fields, recordField{field.Name, sentences(doc, encodingOf(field.Go)), field.Go, literal(initial.FieldByIndex(field.Index))})
	}
	return r
}

var capitalized = regexp.MustCompile(`\b[A-Z]\w*[a-z]\w*`)

// inLuaNames replaces the Go names of a record's fields in a comment. One that starts a sentence may be
// an ordinary word, unless it has a second capital.
func inLuaNames(doc string, t reflect.Type) string {
	names := map[string]string{}
	for _, field := range wire.Fields(t) {
		names[t.FieldByIndex(field.Index).Name] = field.Name
	}
	for _, at := range slices.Backward(capitalized.FindAllStringIndex(doc, -1)) {
		before, word := doc[:at[0]], doc[at[0]:at[1]]
		startsSentence := strings.HasSuffix(before, ". ") && word[1:] == strings.ToLower(word[1:])
		if name, ok := names[word]; ok && !startsSentence {
			doc = before + "`" + name + "`" + doc[at[1]:]
		}
	}
	return doc
}

var (
	idType   = reflect.TypeFor[wire.ObjectID]()
	vec3Type = reflect.TypeFor[wire.Vec3]()
	quatType = reflect.TypeFor[wire.Quat]()
	ldfType  = reflect.TypeFor[wire.LDF]()
	amf3Type = reflect.TypeFor[wire.AMF3]()
)

func isList(t reflect.Type) bool { return t.Kind() == reflect.Slice || t.Kind() == reflect.Array }

// recordIn is the record that a field is, points to or lists, or nil.
func recordIn(t reflect.Type) reflect.Type {
	switch {
	case t.Kind() == reflect.Pointer || isList(t):
		return recordIn(t.Elem())
	case t == vec3Type || t == quatType || wire.Fields(t) == nil:
		return nil
	}
	return t
}

// luaType is how a Go type is read, or else what can be written to it.
func luaType(t reflect.Type, written bool) string {
	switch {
	case t == idType || t.Kind() == reflect.Int64 || t.Kind() == reflect.Uint64:
		return "Id"
	case t == amf3Type:
		return "any"
	case t == ldfType || t.Kind() == reflect.String || (isList(t) && t.Elem().Kind() == reflect.Uint8):
		return "string"
	case (t == vec3Type || t == quatType) && written:
		return t.Name() + "Like"
	case t == vec3Type || t == quatType:
		return t.Name()
	case t.Kind() == reflect.Pointer && written:
		return luaType(t.Elem(), written)
	case t.Kind() == reflect.Pointer:
		return luaType(t.Elem(), written) + "?"
	case isList(t) && written && recordIn(t) != nil:
		return "(" + luaType(t.Elem(), written) + ")[]"
	case isList(t):
		return luaType(t.Elem(), written) + "[]"
	case t.Kind() == reflect.Struct && written:
		return "wire." + t.Name() + "|wire." + t.Name() + ".Fields"
	case t.Kind() == reflect.Struct:
		return "wire." + t.Name()
	case t.Kind() == reflect.Bool:
		return "boolean"
	case t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64:
		return "number"
	}
	return "integer"
}

// encodingOf says what the Lua type leaves out.
func encodingOf(t reflect.Type) string {
	switch {
	case t == ldfType:
		return "(Lines of `key=type:value`.)"
	case t == amf3Type:
		return "(A string, number, boolean or table for the client's interface.)"
	case t.Kind() == reflect.Array && t.Elem().Kind() == reflect.Uint8:
		return fmt.Sprintf("(Exactly %d bytes.)", t.Len())
	case t.Kind() == reflect.Array:
		return fmt.Sprintf("(%d entries at most.)", t.Len())
	}
	return ""
}

func literal(value reflect.Value) string {
	switch {
	case value.IsZero():
		return ""
	case value.Kind() == reflect.String:
		return fmt.Sprintf("%q", value.String())
	case value.CanInt():
		return fmt.Sprint(value.Int())
	case value.CanUint():
		return fmt.Sprint(value.Uint())
	case value.Kind() == reflect.Struct:
		var set []string
		for _, field := range wire.Fields(value.Type()) {
			if inner := literal(value.FieldByIndex(field.Index)); inner != "" {
				set = append(set, field.Name+" = "+inner)
			} else if value.Type() == quatType || value.Type() == vec3Type {
				set = append(set, field.Name+" = 0")
			}
		}
		return "{ " + strings.Join(set, ", ") + " }"
	}
	return fmt.Sprint(value.Interface())
}

func (r record) isHandled() bool { return r.kind != nil && core.ReachesScripts(r.kind) }

// build is the field that Go adds to a request which carries one.
func (r record) build() (field api.Field, ok bool) {
	if r.kind == nil || !core.CarriesBuild(r.kind.New()) {
		return api.Field{}, false
	}
	if _, mayBeEmpty := r.kind.New().(*wire.SetBBBAutosave); mayBeEmpty {
		return api.Field{Name: "build", Type: "Build?", Doc: "What Go read from the bytes; nil for the empty autosave. Only in a hook."}, true
	}
	return api.Field{Name: "build", Type: "Build", Doc: "What Go read from the bytes. Only in a hook."}, true
}
