package wire

import (
	"encoding/binary"
	"reflect"
	"strconv"
	"unsafe"
)

// A codec reads or writes the value at an address. Reading expects the value to hold its default.
type codec struct {
	code func(c *coder, p unsafe.Pointer)
	// items codes a list without its count.
	items func(c *coder, p unsafe.Pointer, length int)
	// minBits is the least that the value takes on the wire. It bounds what a claimed count can allocate.
	minBits int
	// flat says that the value's memory is its wire form, so that any number of them is one copy.
	flat bool
}

var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

func codecFor(t reflect.Type, options tag) codec {
	switch {
	case t == reflect.TypeFor[AMF3]():
		return codec{minBits: 8, code: func(c *coder, p unsafe.Pointer) { c.amf3((*AMF3)(p)) }}
	case t == reflect.TypeFor[LDF]():
		return codec{minBits: 40, code: func(c *coder, p unsafe.Pointer) { c.ldfBlock((*LDF)(p)) }}
	case t == reflect.TypeFor[Bits]():
		return codec{code: func(c *coder, p unsafe.Pointer) { c.rest((*Bits)(p)) }}
	case t == reflect.TypeFor[[]byte]():
		return bytesCodec(options)
	case t == reflect.TypeFor[Quat]() && options.xyzw:
		return quatXYZWCodec()
	}
	switch t.Kind() {
	case reflect.Bool:
		return boolCodec(options)
	case reflect.Int32, reflect.Int64, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Float32:
		if options.bits > 0 {
			return smallNumberCodec(options.bits)
		}
		return numberCodec(int(t.Size()))
	case reflect.String:
		return textCodec(options)
	case reflect.Struct:
		return structCodec(planOf(t))
	case reflect.Pointer:
		return pointerCodec(t.Elem(), options)
	case reflect.Array:
		item, size, length := codecFor(t.Elem(), options), int(t.Elem().Size()), t.Len()
		return codec{minBits: item.minBits * length, flat: item.flat, code: func(c *coder, p unsafe.Pointer) {
			c.repeat(item, p, size, length)
		}}
	case reflect.Slice:
		return listCodec(t, options)
	}
	panic("wire: no layout for the type " + t.String())
}

func boolCodec(options tag) codec {
	if options.wholeByte {
		return codec{minBits: 8, code: func(c *coder, p unsafe.Pointer) {
			if value := c.number(1, load(p, 1)); c.reading {
				*(*bool)(p) = value != 0
			}
		}}
	}
	return codec{minBits: 1, code: func(c *coder, p unsafe.Pointer) {
		if value := c.bit(*(*bool)(p)); c.reading {
			*(*bool)(p) = value
		}
	}}
}

func load(p unsafe.Pointer, size int) uint64 {
	switch size {
	case 1:
		return uint64(*(*uint8)(p))
	case 2:
		return uint64(*(*uint16)(p))
	case 4:
		return uint64(*(*uint32)(p))
	}
	return *(*uint64)(p)
}

func store(p unsafe.Pointer, size int, value uint64) {
	switch size {
	case 1:
		*(*uint8)(p) = uint8(value)
	case 2:
		*(*uint16)(p) = uint16(value)
	case 4:
		*(*uint32)(p) = uint32(value)
	default:
		*(*uint64)(p) = value
	}
}

func numberCodec(size int) codec {
	return codec{minBits: size * 8, flat: littleEndian, code: func(c *coder, p unsafe.Pointer) {
		if value := c.number(size, load(p, size)); c.reading {
			store(p, size, value)
		}
	}}
}

// smallNumberCodec codes a uint8 in fewer than eight bits.
func smallNumberCodec(bits int) codec {
	return codec{minBits: bits, code: func(c *coder, p unsafe.Pointer) {
		given, found := *(*uint8)(p), uint8(0)
		if given>>bits != 0 {
			c.fail("%d does not fit in %d bits", given, bits)
		}
		for mask := uint8(1) << (bits - 1); mask != 0; mask >>= 1 {
			if c.bit(given&mask != 0) {
				found |= mask
			}
		}
		if c.reading {
			*(*uint8)(p) = found
		}
	}}
}

func quatXYZWCodec() codec {
	xyz, w := structCodec(planOf(reflect.TypeFor[Vec3]())), numberCodec(4)
	return codec{minBits: 128, code: func(c *coder, p unsafe.Pointer) {
		xyz.code(c, unsafe.Add(p, unsafe.Offsetof(Quat{}.X)))
		w.code(c, p)
	}}
}

func textCodec(options tag) codec {
	wide := options.wide || options.nameValue
	if options.size == 0 {
		return codec{minBits: options.count, code: func(c *coder, p unsafe.Pointer) {
			if length := c.countedText((*string)(p), wide, options.count); options.nameValue && length > 0 {
				c.pad(2)
			}
		}}
	}
	room, bits := options.size-1, options.size*8
	if options.unterminated {
		room++
	}
	if wide {
		bits *= 2
	}
	return codec{minBits: bits, code: func(c *coder, p unsafe.Pointer) {
		c.fixedText((*string)(p), wide, options.size, room)
	}}
}

func bytesCodec(options tag) codec {
	if options.rest {
		return codec{code: func(c *coder, p unsafe.Pointer) { c.bytes((*[]byte)(p), c.remaining()/8) }}
	}
	return codec{minBits: options.count, code: func(c *coder, p unsafe.Pointer) {
		data := (*[]byte)(p)
		c.bytes(data, c.length(options.count, len(*data)))
	}}
}

func structCodec(plan *structPlan) codec {
	result := codec{code: plan.code, flat: !plan.byHand}
	for _, s := range plan.steps {
		result.minBits += s.minBits
		result.flat = result.flat && s.flat
	}
	size := int(plan.goType.Size())
	if result.flat = result.flat && result.minBits == size*8; result.flat {
		result.code = func(c *coder, p unsafe.Pointer) { c.raw(memory(p, size)) }
	}
	return result
}

// pointerCodec codes a value that may be absent. A flag bit says whether it is there, unless an option
// says so in its place. For "listed" nothing on the wire does: the reader must have set the pointer.
func pointerCodec(target reflect.Type, options tag) codec {
	value := codecFor(target, options)
	flagged := !options.listed && !options.optional && options.condition == ""
	result := codec{code: func(c *coder, p unsafe.Pointer) {
		pointer := (*unsafe.Pointer)(p)
		if flagged && !c.bit(*pointer != nil) || options.listed && *pointer == nil {
			return
		}
		if c.reading {
			*pointer = reflect.New(target).UnsafePointer()
		}
		value.code(c, *pointer)
	}}
	if flagged {
		result.minBits = 1
	}
	return result
}

func listCodec(t reflect.Type, options tag) codec {
	item, size := codecFor(t.Elem(), options), int(t.Elem().Size())
	items := func(c *coder, p unsafe.Pointer, length int) {
		if length == 0 || c.reading && !c.has(length, item.minBits) {
			return
		}
		list := reflect.NewAt(t, p).Elem()
		if c.reading {
			list.Grow(length)
			list.SetLen(length)
		}
		c.repeat(item, list.UnsafePointer(), size, length)
	}
	return codec{minBits: options.count, items: items, code: func(c *coder, p unsafe.Pointer) {
		items(c, p, c.length(options.count, reflect.NewAt(t, p).Elem().Len()))
	}}
}

// repeat codes length items of size bytes each, which lie side by side from first.
func (c *coder) repeat(item codec, first unsafe.Pointer, size, length int) {
	if item.flat {
		c.raw(memory(first, size*length))
		return
	}
	for i := 0; i < length && c.err == nil; i++ {
		if item.code(c, unsafe.Add(first, i*size)); c.err != nil {
			c.path = "[" + strconv.Itoa(i) + "]" + c.path
		}
	}
}
