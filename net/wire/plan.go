package wire

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unsafe"
)

// A structPlan is a struct's declaration, compiled once into the steps that code it.
type structPlan struct {
	goType   reflect.Type
	defaults reflect.Value // holds no pointers or slices, so a shallow copy shares nothing
	schema   []Field
	steps    []step
	gmLevel  uint8
	byHand   bool
}

// A step codes one field, or padding.
type step struct {
	codec
	name   string // empty for padding
	goType reflect.Type
	offset uintptr
	// applies says whether the field is part of this record's layout. Nil means always.
	applies func(c *coder, base unsafe.Pointer) bool
}

// handWritten is a struct whose layout its tags cannot express alone.
type handWritten interface {
	code(r record)
}

var plans sync.Map // reflect.Type to *structPlan

func planOf(t reflect.Type) *structPlan {
	if plan, ok := plans.Load(t); ok {
		return plan.(*structPlan)
	}
	plan := &structPlan{goType: t, defaults: reflect.New(t).Elem()}
	plan.byHand = reflect.PointerTo(t).Implements(reflect.TypeFor[handWritten]())
	for i := range t.NumField() {
		plan.add(t.Field(i))
	}
	plan.schema = slices.Clip(plan.schema)
	plans.Store(t, plan)
	return plan
}

func (p *structPlan) add(field reflect.StructField) {
	options := parseTag(field.Tag.Get("wire"))
	switch {
	case field.Anonymous: // a marker, or what a family shares; the subject is coded with the header
		p.gmLevel = uint8(options.gmLevel)
		if field.Type == reflect.TypeFor[GameMessage]() {
			p.schema = append(p.schema, Field{Name: "subject", Index: []int{field.Index[0], 0}, Go: reflect.TypeFor[ObjectID]()})
		}
		if field.Type == reflect.TypeFor[PlanRequest]() {
			for _, shared := range planOf(field.Type).schema {
				shared.Index = []int{field.Index[0], shared.Index[0]}
				p.schema = append(p.schema, shared)
			}
		}
		return
	case field.Name == "_":
		size := field.Type.Len()
		p.steps = append(p.steps, step{codec: codec{minBits: size * 8, code: func(c *coder, _ unsafe.Pointer) { c.pad(size) }}})
		return
	case options.name == "":
		panic(fmt.Sprintf("wire: %s.%s has no name in its tag", p.goType.Name(), field.Name))
	}

	initial := p.defaults.Field(field.Index[0])
	if options.initial != "" {
		setDefault(initial, options.initial)
	} else if isRecord(field.Type) {
		initial.Set(planOf(field.Type).defaults)
	}
	s := step{codec: codecFor(field.Type, options), name: options.name, goType: field.Type, offset: field.Offset}
	isPointer := field.Type.Kind() == reflect.Pointer
	if options.optional {
		s.codec = optional(s.codec, options.name, initial)
	}
	if s.applies = p.condition(options); s.applies != nil {
		s.minBits, s.flat = 0, false
	}
	if isPointer && options.condition != "" && !options.optional {
		s.applies = agreeing(s.applies, s.offset, options)
	}
	p.steps = append(p.steps, s)
	p.schema = append(p.schema, Field{
		Name: options.name, Index: field.Index, Go: field.Type,
		Optional: options.optional || isPointer || s.applies != nil,
	})
}

// condition compiles the options "construction", "update", "if=flag" and "if=number:1|2".
func (p *structPlan) condition(options tag) func(*coder, unsafe.Pointer) bool {
	inForm := func(c *coder, _ unsafe.Pointer) bool {
		return c.construction && !options.update || !c.construction && !options.construction
	}
	if options.condition == "" {
		if options.construction || options.update {
			return inForm
		}
		return nil
	}
	name, list, hasValues := strings.Cut(options.condition, ":")
	values := []uint64{1}
	if hasValues {
		values = nil
		for value := range strings.SplitSeq(list, "|") {
			values = append(values, must(strconv.ParseUint(value, 10, 64)))
		}
	}
	earlier := p.steps[p.index(name)]
	size := int(earlier.goType.Size())
	return func(c *coder, base unsafe.Pointer) bool {
		return inForm(c, base) && slices.Contains(values, load(unsafe.Add(base, earlier.offset), size))
	}
}

// agreeing refuses to write a record whose presence contradicts the field that announces it.
func agreeing(applies func(*coder, unsafe.Pointer) bool, offset uintptr, options tag) func(*coder, unsafe.Pointer) bool {
	return func(c *coder, base unsafe.Pointer) bool {
		announced, given := applies(c, base), *(*unsafe.Pointer)(unsafe.Add(base, offset)) != nil
		if !c.reading && announced != given {
			c.fail("must be given exactly when %s is set", options.condition)
			return false
		}
		return announced
	}
}

// optional puts a flag bit before a value. It is clear when the value is nil or has its default.
func optional(value codec, name string, initial reflect.Value) codec {
	absent := memory(initial.Addr().UnsafePointer(), int(initial.Type().Size()))
	t := initial.Type()
	return codec{minBits: 1, code: func(c *coder, p unsafe.Pointer) {
		current := memory(p, len(absent))
		if !c.bit(!bytes.Equal(current, absent) || c.explicit[name]) {
			return
		}
		value.code(c, p)
		switch {
		case !c.reading || !bytes.Equal(current, absent):
		case t.Kind() == reflect.Slice: // an empty list is not an absent one
			reflect.NewAt(t, p).Elem().Set(reflect.MakeSlice(t, 0, 0))
		case c.explicit != nil:
			c.explicit[name] = true
		}
	}}
}

func (p *structPlan) index(name string) int {
	for i := range p.steps {
		if p.steps[i].name == name {
			return i
		}
	}
	panic(fmt.Sprintf("wire: %s has no field %q", p.goType.Name(), name))
}

// new returns a pointer to a struct with its defaults.
func (p *structPlan) new() reflect.Value {
	value := reflect.New(p.goType)
	value.Elem().Set(p.defaults)
	return value
}

func (p *structPlan) code(c *coder, base unsafe.Pointer) {
	if p.byHand {
		reflect.NewAt(p.goType, base).Interface().(handWritten).code(record{c, p, base})
	} else {
		c.run(p.steps, base)
	}
}

func (c *coder) run(steps []step, base unsafe.Pointer) {
	for i := 0; i < len(steps) && c.err == nil; i++ {
		s := &steps[i]
		if s.applies == nil || s.applies(c, base) {
			s.code(c, unsafe.Add(base, s.offset))
		}
		if c.err != nil && s.name != "" {
			c.path = "." + s.name + c.path
		}
	}
}

// A record is what a hand-written layout works with: the coder, and the struct's fields by name.
type record struct {
	*coder
	plan *structPlan
	base unsafe.Pointer
}

// fields codes the fields from first to last as their tags say.
func (r record) fields(first, last string) {
	r.run(r.plan.steps[r.plan.index(first):r.plan.index(last)+1], r.base)
}

// custom runs code, and blames its error on the named field.
func (r record) custom(name string, code func()) {
	if r.err != nil {
		return
	}
	if code(); r.err != nil {
		r.path = "." + name + r.path
	}
}

func (r record) refuse(name, format string, args ...any) {
	r.custom(name, func() { r.fail(format, args...) })
}

// count codes the length of a field whose content comes later.
func (r record) count(name string, bits, length int) int {
	r.custom(name, func() { length = r.length(bits, length) })
	return length
}

// items codes the content of a list whose length came earlier.
func (r record) items(name string, length int) {
	s := &r.plan.steps[r.plan.index(name)]
	r.custom(name, func() { s.items(r.coder, unsafe.Add(r.base, s.offset), length) })
}
