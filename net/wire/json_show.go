package wire

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"unicode/utf8"
)

// object is a JSON object that keeps its order.
type object []member

type member struct {
	name  string
	value any
}

func (o object) MarshalJSON() ([]byte, error) {
	out := bytes.NewBufferString("{")
	for i, m := range o {
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteString(strconv.Quote(m.name) + ":")
		if err := jsonEncoder(out).Encode(m.value); err != nil {
			return nil, err
		}
	}
	return append(out.Bytes(), '}'), nil
}

func jsonEncoder(out *bytes.Buffer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}

func indented(o object) ([]byte, error) {
	var out bytes.Buffer
	encoder := jsonEncoder(&out)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(o); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// show turns a field's value into what encoding/json writes in our form.
func show(v reflect.Value) any {
	switch value := v.Interface().(type) {
	case AMF3:
		return showAMF3(value)
	case Document:
		return value.shown()
	case LDFEntry:
		return showLDFEntry(value)
	case string:
		return showText(value)
	case float32:
		return showFloat(float64(value), uint64(math.Float32bits(value)), 32)
	case float64:
		return showFloat(value, math.Float64bits(value), 64)
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return nil
		}
		return show(v.Elem())
	case reflect.Struct:
		return showRecord(v)
	case reflect.Slice, reflect.Array:
		return showList(v)
	case reflect.Int64:
		return strconv.FormatInt(v.Int(), 10)
	case reflect.Uint64:
		return strconv.FormatUint(v.Uint(), 10)
	}
	return v.Interface()
}

func showRecord(v reflect.Value) object {
	shown := object{}
	for _, field := range Fields(v.Type()) {
		value := v.FieldByIndex(field.Index)
		canBeNil := value.Kind() == reflect.Pointer || value.Kind() == reflect.Slice
		if absent := field.Optional && canBeNil && value.IsNil(); !absent {
			shown = append(shown, member{field.Name, show(value)})
		}
	}
	return shown
}

func showList(v reflect.Value) any {
	if v.Type().Elem().Kind() == reflect.Uint8 {
		data := make([]byte, v.Len())
		reflect.Copy(reflect.ValueOf(data), v)
		return showBytes(data)
	}
	items := make([]any, v.Len())
	for i := range items {
		items[i] = show(v.Index(i))
	}
	return items
}

func showBytes(data []byte) string { return hex.EncodeToString(data) }

// showText falls back to hex for text that a JSON string cannot hold.
func showText(text string) any {
	if utf8.ValidString(text) {
		return text
	}
	return object{{"hex", showBytes([]byte(text))}}
}

var plainNaN = map[int]uint64{32: 0x7fc00000, 64: 0x7ff8000000000000}

func showFloat(value float64, bits uint64, size int) any {
	switch {
	case bits == plainNaN[size]:
		return "NaN"
	case math.IsNaN(value):
		return fmt.Sprintf("NaN:%x", bits)
	case math.IsInf(value, 0):
		return strconv.FormatFloat(value, 'g', -1, size)
	case size == 32:
		return float32(value)
	}
	return value
}

// showLDFEntry shows bytes as text where it can, since they are usually XML.
func showLDFEntry(entry LDFEntry) object {
	value := entry.Value
	if data, isBytes := value.([]byte); isBytes {
		value = showText(string(data))
	} else if entry.Type() >= 0 {
		value = show(reflect.ValueOf(value))
	}
	return object{{"key", entry.Key}, {"type", entry.Type()}, {"value", value}}
}

func showAMF3(v AMF3) any {
	switch v.Kind {
	case AMF3Null:
		return nil
	case AMF3Bool:
		return v.Bool
	case AMF3Integer:
		return v.Integer
	case AMF3Double:
		return object{{"double", show(reflect.ValueOf(v.Double))}}
	case AMF3Text:
		return showText(v.Text)
	case AMF3Array:
		pairs := make([]object, len(v.Pairs))
		for i, pair := range v.Pairs {
			pairs[i] = object{{"key", showText(pair.Key)}, {"value", showAMF3(pair.Value)}}
		}
		return object{{"pairs", pairs}, {"items", showList(reflect.ValueOf(v.Items))}}
	}
	return object{}
}
