package openapi

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"brickyard/web/route"
)

// schemas makes JSON Schemas of Go types as encoding/json writes them. Each named struct is described once,
// so one may contain itself.
type schemas struct {
	named    map[string]object
	types    map[string]reflect.Type
	problems []error
}

func newSchemas() *schemas {
	return &schemas{named: map[string]object{}, types: map[string]reflect.Type{}}
}

func (s *schemas) of(t reflect.Type) object {
	switch {
	case t.Kind() == reflect.Pointer:
		return orNull(s.of(t.Elem()))
	case t == reflect.TypeFor[route.ID]():
		return object{"type": "string", "pattern": "^[0-9]+$"}
	case t == reflect.TypeFor[time.Time]():
		return object{"type": "string", "format": "date-time"}
	case t.Kind() == reflect.Interface || reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()):
		return object{} // any JSON; the field's description has to say more
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return object{"type": "string"}
	}
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Bool:
		return object{"type": "boolean"}
	case t.Kind() == reflect.String:
		return object{"type": "string"}
	case zero.CanInt():
		return object{"type": "integer"}
	case zero.CanUint():
		return object{"type": "integer", "minimum": 0}
	case zero.CanFloat():
		return object{"type": "number"}
	}
	return s.ofComposite(t)
}

func (s *schemas) ofComposite(t reflect.Type) object {
	switch kind := t.Kind(); {
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return object{"type": "string", "contentEncoding": "base64"}
	case kind == reflect.Slice:
		return object{"type": "array", "items": s.of(t.Elem())}
	case kind == reflect.Array:
		return object{"type": "array", "items": s.of(t.Elem()), "minItems": t.Len(), "maxItems": t.Len()}
	case kind == reflect.Map:
		return object{"type": "object", "additionalProperties": s.of(t.Elem())}
	case kind == reflect.Struct && (t.Name() == "" || strings.Contains(t.Name(), "[")):
		return s.ofStruct(t)
	case kind == reflect.Struct:
		return s.reference(t)
	}
	s.problems = append(s.problems, fmt.Errorf("%v has no JSON form", t))
	return object{}
}

func (s *schemas) reference(t reflect.Type) object {
	name := strings.ToUpper(t.Name()[:1]) + t.Name()[1:]
	if other, known := s.types[name]; !known {
		s.types[name] = t
		s.named[name] = s.ofStruct(t)
	} else if other != t {
		s.problems = append(s.problems, fmt.Errorf("%v and %v would both be called %s", other, t, name))
	}
	return object{"$ref": "#/components/schemas/" + name}
}

func (s *schemas) ofStruct(t reflect.Type) object {
	members, required := object{}, []string(nil)
	var whole [][]int // embedded fields that are members or left out, rather than lending their own
	for _, field := range reflect.VisibleFields(t) {
		tag := field.Tag.Get("json")
		name, options, _ := strings.Cut(tag, ",")
		isInside := func(outer []int) bool { return slices.Equal(outer, field.Index[:min(len(outer), len(field.Index))]) }
		if slices.ContainsFunc(whole, isInside) || field.Anonymous && name == "" && pointedAt(field.Type).Kind() == reflect.Struct {
			continue
		}
		whole = append(whole, field.Index)
		if tag == "-" || !field.IsExported() {
			continue
		}
		name = cmp.Or(name, field.Name)
		switch {
		case strings.Contains(options, "omit"):
			members[name] = documented(s.of(pointedAt(field.Type)), field)
		case options == "string":
			members[name], required = documented(object{"type": "string"}, field), append(required, name)
		default:
			members[name], required = documented(s.of(field.Type), field), append(required, name)
		}
	}
	schema := object{"type": "object", "properties": members}
	if required != nil {
		schema["required"] = required
	}
	return schema
}

func orNull(schema object) object {
	if kind, ok := schema["type"].(string); ok {
		schema["type"] = []string{kind, "null"}
		return schema
	}
	return object{"anyOf": []object{schema, {"type": "null"}}}
}

func pointedAt(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func documented(o object, field reflect.StructField) object {
	if doc := field.Tag.Get("doc"); doc != "" {
		o["description"] = doc
	}
	return o
}
