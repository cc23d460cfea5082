package wire

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// tag is a field's `wire:"name,option,..."`. docs/wire.md explains the options.
type tag struct {
	name string

	optional, listed     bool
	condition            string
	construction, update bool
	initial              string

	wide, nameValue, unterminated bool
	wholeByte, xyzw, rest         bool
	size, count, bits, gmLevel    int
}

// parseTag panics on a mistake, as does everything that reads a declaration: the package fails to load.
func parseTag(text string) tag {
	parts := strings.Split(text, ",")
	t := tag{name: parts[0], count: 32}
	switches := map[string]*bool{
		"optional": &t.optional, "listed": &t.listed, "construction": &t.construction, "update": &t.update,
		"wide": &t.wide, "namevalue": &t.nameValue, "unterminated": &t.unterminated,
		"byte": &t.wholeByte, "xyzw": &t.xyzw, "rest": &t.rest,
	}
	numbers := map[string]*int{"size": &t.size, "count": &t.count, "bits": &t.bits, "gm": &t.gmLevel}
	for _, option := range parts[1:] {
		key, value, _ := strings.Cut(option, "=")
		switch {
		case switches[option] != nil:
			*switches[option] = true
		case numbers[key] != nil:
			*numbers[key] = must(strconv.Atoi(value))
		case key == "default":
			t.initial = value
		case key == "if":
			t.condition = value
		default:
			panic(fmt.Sprintf("wire: unknown option %q in the tag %q", option, text))
		}
	}
	return t
}

func setDefault(field reflect.Value, text string) {
	switch {
	case text == "identity":
		field.Set(reflect.ValueOf(Quat{W: 1}))
	case field.Kind() == reflect.String:
		field.SetString(text)
	case field.Kind() == reflect.Bool:
		field.SetBool(must(strconv.ParseBool(text)))
	case field.CanInt():
		field.SetInt(must(strconv.ParseInt(text, 10, field.Type().Bits())))
	case field.CanUint():
		field.SetUint(must(strconv.ParseUint(text, 10, field.Type().Bits())))
	case text == "max":
		field.SetFloat(math.MaxFloat32)
	default:
		field.SetFloat(must(strconv.ParseFloat(text, 32)))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic("wire: bad tag: " + err.Error())
	}
	return value
}
