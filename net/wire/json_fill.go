package wire

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"brickyard/internal/suggest"
)

// fill sets v from a parsed JSON value. Errors begin with path.
func fill(v reflect.Value, given any, path string) error {
	switch target := v.Addr().Interface().(type) {
	case *any:
		*target = given
		return nil
	case *Document:
		return target.fill(given)
	case *AMF3:
		return fillAMF3(target, given, path)
	case *AMF3Pair:
		return fillMembers(map[string]any{"key": &target.Key, "value": &target.Value}, given, path)
	case *LDFEntry:
		return fillLDFEntry(target, given, path)
	case *string:
		return fillText(target, given, path)
	case *bool:
		var ok bool
		if *target, ok = given.(bool); !ok {
			return mismatch(path, "true or false", given)
		}
		return nil
	}
	switch v.Kind() {
	case reflect.Pointer:
		return fillPointer(v, given, path)
	case reflect.Struct:
		targets := map[string]any{}
		for _, field := range Fields(v.Type()) {
			targets[field.Name] = v.FieldByIndex(field.Index).Addr().Interface()
		}
		if v.Type() == reflect.TypeFor[Quat]() {
			v.SetZero() // or {"y": 1} would keep the w of an identity default
		}
		return fillMembers(targets, given, path)
	case reflect.Slice, reflect.Array:
		return fillList(v, given, path)
	case reflect.Float32, reflect.Float64:
		return fillFloat(v, given, path)
	}
	return fillInteger(v, given, path)
}

func mismatch(path, want string, given any) error {
	text, _ := json.Marshal(given) // it came from JSON
	return fmt.Errorf("%s: want %s, not %.60s", path, want, text)
}

// fillMembers fills the pointers in targets from the members of an object that have their names.
func fillMembers(targets map[string]any, given any, path string) error {
	members, ok := given.(map[string]any)
	if !ok {
		return mismatch(path, "an object", given)
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if targets[name] == nil {
			return fmt.Errorf("%s has no field %.80q%s", path, name, suggest.Hint(name, slices.Collect(maps.Keys(targets))))
		}
		if err := fill(reflect.ValueOf(targets[name]).Elem(), members[name], path+"."+name); err != nil {
			return err
		}
	}
	return nil
}

// fillNew is fill for a value that does not hold its defaults yet.
func fillNew(v reflect.Value, given any, path string) error {
	if isRecord(v.Type()) {
		v.Set(planOf(v.Type()).defaults)
	}
	return fill(v, given, path)
}

func fillPointer(v reflect.Value, given any, path string) error {
	if given == nil {
		return nil
	}
	v.Set(reflect.New(v.Type().Elem()))
	return fillNew(v.Elem(), given, path)
}

func fillList(v reflect.Value, given any, path string) error {
	if given == nil {
		return nil
	}
	if v.Type().Elem().Kind() == reflect.Uint8 {
		text, ok := given.(string)
		data, err := hex.DecodeString(text)
		if !ok || err != nil {
			return mismatch(path, "bytes as pairs of hex digits", given)
		}
		err = resize(v, len(data), path)
		reflect.Copy(v, reflect.ValueOf(data))
		return err
	}
	items, ok := given.([]any)
	if !ok {
		return mismatch(path, "a list", given)
	}
	err := resize(v, len(items), path)
	for i := 0; i < len(items) && err == nil; i++ {
		err = fillNew(v.Index(i), items[i], fmt.Sprintf("%s[%d]", path, i))
	}
	return err
}

// resize makes room for length items. An array that is longer keeps zeros at its end.
func resize(v reflect.Value, length int, path string) error {
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), length, length))
	} else if length > v.Len() {
		return fmt.Errorf("%s: the length is %d, and at most %d fits", path, length, v.Len())
	}
	return nil
}

func fillText(target *string, given any, path string) error {
	switch given := given.(type) {
	case string:
		*target = given
		return nil
	case map[string]any:
		var data []byte
		err := fillMembers(map[string]any{"hex": &data}, given, path)
		*target = string(data)
		return err
	}
	return mismatch(path, "text", given)
}

// numberText is a number as it was written, in quotes or not. It is empty for anything else.
func numberText(given any) string {
	if number, ok := given.(json.Number); ok {
		return string(number)
	}
	text, _ := given.(string)
	return text
}

func fillInteger(v reflect.Value, given any, path string) error {
	bits := v.Type().Bits()
	if v.CanUint() {
		value, err := strconv.ParseUint(numberText(given), 10, bits)
		if err != nil {
			return mismatch(path, fmt.Sprintf("a whole number from 0 to %d", uint64(1)<<bits-1), given)
		}
		v.SetUint(value)
		return nil
	}
	value, err := strconv.ParseInt(numberText(given), 10, bits)
	if least := int64(-1) << (bits - 1); err != nil {
		return mismatch(path, fmt.Sprintf("a whole number from %d to %d", least, ^least), given)
	}
	v.SetInt(value)
	return nil
}

// fillFloat stores bits, since a conversion between floats may change a NaN.
func fillFloat(v reflect.Value, given any, path string) error {
	text, size := numberText(given), v.Type().Bits()
	value, err := strconv.ParseFloat(text, size)
	bits := math.Float64bits(value)
	if size == 32 {
		bits = uint64(math.Float32bits(float32(value)))
	}
	if payload, exact := strings.CutPrefix(text, "NaN:"); exact {
		bits, err = strconv.ParseUint(payload, 16, size)
	} else if math.IsNaN(value) {
		bits = plainNaN[size]
	}
	if err != nil {
		return mismatch(path, fmt.Sprintf("a number that fits a float of %d bits", size), given)
	}
	store(v.Addr().UnsafePointer(), size/8, bits)
	return nil
}

func fillLDFEntry(entry *LDFEntry, given any, path string) error {
	var number int
	var value any
	if err := fillMembers(map[string]any{"key": &entry.Key, "type": &number, "value": &value}, given, path); err != nil {
		return err
	}
	switch zero := ldfZeros[number].(type) {
	case nil:
		return mismatch(path+".type", "0, 1, 3, 4, 5, 7, 8, 9 or 13", number)
	case []byte:
		var text string
		err := fillText(&text, value, path+".value")
		entry.Value = []byte(text)
		return err
	default:
		typed := reflect.New(reflect.TypeOf(zero)).Elem()
		err := fill(typed, value, path+".value")
		entry.Value = typed.Interface()
		return err
	}
}

func fillAMF3(v *AMF3, given any, path string) error {
	members, isObject := given.(map[string]any)
	_, isText := given.(string)
	_, isBool := given.(bool)
	switch {
	case given == nil:
		v.Kind = AMF3Null
		return nil
	case isBool:
		v.Kind, v.Bool = AMF3Bool, given == true
		return nil
	case isText || members["hex"] != nil:
		v.Kind = AMF3Text
		return fillText(&v.Text, given, path)
	case !isObject:
		v.Kind = AMF3Integer
		return fill(reflect.ValueOf(&v.Integer).Elem(), given, path)
	case members["double"] != nil:
		v.Kind = AMF3Double
		return fillMembers(map[string]any{"double": &v.Double}, given, path)
	case len(members) > 0:
		v.Kind = AMF3Array
	}
	return fillMembers(map[string]any{"pairs": &v.Pairs, "items": &v.Items}, given, path)
}
