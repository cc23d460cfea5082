package wire

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/google/go-cmp/cmp"
)

// sameBits makes NaN equal to itself, and zero differ from minus zero.
var sameBits = cmp.Options{
	cmp.Comparer(func(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }),
	cmp.Comparer(func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }),
}

// maker makes random values that the wire can hold.
type maker struct {
	*rand.Rand
	construction bool
}

func newMaker(seed uint64) *maker { return &maker{Rand: rand.New(rand.NewPCG(seed, 0))} }

// message leaves no raw bits, except in a serialization, whose components Decode cannot know.
func (g *maker) message(t *Type) Message {
	g.construction = t.Name == "Construction"
	m := t.New()
	g.record(reflect.ValueOf(m).Elem())
	switch m := m.(type) {
	case enveloped:
		m.Envelope().Subject = ObjectID(g.Uint64())
	case *Construction:
		m.LOT, m.Components = PlayerLOT, playerComponents.Unchanged()
		if g.IntN(2) == 0 {
			m.LOT, m.Components = BrickModelLOT, modelComponents[0].Unchanged()
			m.Config = m.Config.With(Entry("componentWhitelist", int32(1)))
		}
		g.record(reflect.ValueOf(&m.Components).Elem())
	case *Serialization:
		m.Family, m.Raw = nil, Bits{Data: []byte{byte(g.Uint32()), byte(g.Uint32()) &^ 1}, Length: 15}
	}
	return m
}

func (g *maker) record(v reflect.Value) {
	plan := planOf(v.Type())
	for i := range v.NumField() {
		field := v.Type().Field(i)
		if field.Anonymous || field.Name == "_" {
			continue
		}
		options := parseTag(field.Tag.Get("wire"))
		applies := plan.steps[plan.index(options.name)].applies
		switch {
		case applies != nil && !applies(&coder{reading: true, construction: g.construction}, v.Addr().UnsafePointer()):
		case options.listed && v.Field(i).IsNil():
		case options.optional && g.IntN(2) == 0:
		default:
			g.value(v.Field(i), options)
		}
	}
}

func (g *maker) value(v reflect.Value, options tag) {
	switch target := v.Addr().Interface().(type) {
	case *Bits:
		return
	case *AMF3:
		*target = g.amf3(3)
		return
	case *LDFEntry:
		zero := ldfZeros[[]int{0, 1, 3, 4, 5, 7, 8, 9, 13}[g.IntN(9)]]
		value := reflect.New(reflect.TypeOf(zero)).Elem()
		g.value(value, tag{wide: true, optional: true, count: -1})
		*target = LDFEntry{g.text(true, 9), value.Interface()}
		return
	}
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(g.IntN(2) == 0)
	case reflect.String:
		room := 12
		if options.size > 0 {
			room = options.size - 1
		}
		v.SetString(g.text(options.wide || options.nameValue, room))
	case reflect.Struct:
		g.record(v)
	case reflect.Pointer:
		if options.listed || options.optional || options.condition != "" || g.IntN(3) > 0 {
			v.Set(reflect.New(v.Type().Elem()))
			g.value(v.Elem(), options)
		}
	case reflect.Slice, reflect.Array:
		length := g.IntN(4)
		if options.count < 0 {
			length++
		}
		if v.Kind() == reflect.Slice && (length > 0 || options.optional) {
			v.Set(reflect.MakeSlice(v.Type(), length, length))
		}
		for i := range v.Len() {
			g.value(v.Index(i), options)
		}
	default:
		store(v.Addr().UnsafePointer(), int(v.Type().Size()), g.number(options))
	}
}

// number favors the values that select a layout, and the odd floats.
func (g *maker) number(options tag) uint64 {
	if options.bits > 0 {
		return g.Uint64N(1 << options.bits)
	}
	special := []uint64{0, 1, 2, 8, math.MaxUint64, 0x80000000, 0x7f800000, 0xff800000, 0x7fc00000, 0x7f800001}
	if g.IntN(2) == 0 {
		return special[g.IntN(len(special))]
	}
	return g.Uint64()
}

func (g *maker) text(wide bool, room int) string {
	pieces, length := []string{"a", "\n", `"`, "<", "é", "\xff"}, func(s string) int { return len(s) }
	if wide {
		pieces, length = []string{"a", "\n", `"`, "<", "é", "積", "🧱"}, utf16Length
	}
	text := ""
	for want := g.IntN(room + 1); ; {
		next := text + pieces[g.IntN(len(pieces))]
		if length(next) > want {
			return text
		}
		text = next
	}
}

func (g *maker) amf3(depth int) AMF3 {
	kinds := int(AMF3Array)
	if depth > 0 {
		kinds += 3
	}
	v := AMF3{Kind: min(AMF3Kind(g.IntN(kinds)), AMF3Array)}
	switch v.Kind {
	case AMF3Bool:
		v.Bool = g.IntN(2) == 0
	case AMF3Integer:
		v.Integer = int32(g.Uint32()) >> (3 + g.IntN(29))
	case AMF3Double:
		v.Double = math.Float64frombits(g.number(tag{}))
	case AMF3Text:
		v.Text = g.text(false, 2)
	case AMF3Array:
		for range g.IntN(3) {
			v.Pairs = append(v.Pairs, AMF3Pair{"a" + g.text(false, 1), g.amf3(depth - 1)})
		}
		for range g.IntN(3) {
			v.Items = append(v.Items, g.amf3(depth-1))
		}
	}
	return v
}

func senders(t *Type) []Sender {
	return slices.DeleteFunc([]Sender{FromClient, FromServer}, func(s Sender) bool { return t.From&s == 0 })
}
