package wire

import "math"

// AMF3 is a value for the client's Flash user interface. Kind says which other field holds it.
// The zero value is undefined.
type AMF3 struct {
	Kind    AMF3Kind
	Bool    bool
	Integer int32 // 29 bits, signed
	Double  float64
	Text    string
	Pairs   []AMF3Pair // an array's named part, in order
	Items   []AMF3     // an array's numbered part
}

// AMF3Pair is a named member of an array. The key cannot be empty.
type AMF3Pair struct {
	Key   string
	Value AMF3
}

// AMF3Kind is the type of an [AMF3] value.
type AMF3Kind uint8

// The kinds of AMF3 value that the game uses.
const (
	AMF3Undefined AMF3Kind = iota
	AMF3Null
	AMF3Bool
	AMF3Integer
	AMF3Double
	AMF3Text
	AMF3Array
)

// Get is the array's member with this key, or undefined.
func (v AMF3) Get(key string) AMF3 {
	for _, pair := range v.Pairs {
		if pair.Key == key {
			return pair.Value
		}
	}
	return AMF3{}
}

// A value costs one byte on the wire and far more in memory, and a reference repeats a text for free.
const (
	maxAMF3Depth  = 64
	maxAMF3Values = 1 << 16
	maxAMF3Text   = 8 << 20
)

const (
	markUndefined = 0
	markNull      = 1
	markFalse     = 2
	markTrue      = 3
	markInteger   = 4
	markDouble    = 5
	markText      = 6
	markArray     = 9
)

// amf3Tree is the state of one top-level value.
type amf3Tree struct {
	*coder
	read              []string       // the texts so far, which later ones may refer to
	written           map[string]int // the same when writing
	values, textBytes int
}

func (c *coder) amf3(v *AMF3) {
	tree := amf3Tree{coder: c}
	if c.reading {
		*v = tree.readValue(0)
	} else {
		tree.written = map[string]int{}
		tree.writeValue(v, 0)
	}
}

func (t *amf3Tree) admitValue(depth int) bool {
	if t.values++; t.values > maxAMF3Values {
		t.fail("AMF3 holds more than %d values", maxAMF3Values)
	}
	if depth > maxAMF3Depth {
		t.fail("AMF3 is nested more than %d deep", maxAMF3Depth)
	}
	return t.err == nil
}

func (t *amf3Tree) admitText(text string) {
	if t.textBytes += len(text); t.textBytes > maxAMF3Text {
		t.fail("AMF3 holds more than %d bytes of text", maxAMF3Text)
	}
}

func (t *amf3Tree) readValue(depth int) AMF3 {
	if !t.admitValue(depth) {
		return AMF3{}
	}
	switch mark := t.number(1, 0); mark {
	case markUndefined:
	case markNull:
		return AMF3{Kind: AMF3Null}
	case markFalse, markTrue:
		return AMF3{Kind: AMF3Bool, Bool: mark == markTrue}
	case markInteger:
		return AMF3{Kind: AMF3Integer, Integer: int32(t.readU29()) << 3 >> 3}
	case markDouble: // little-endian, unlike standard AMF3
		return AMF3{Kind: AMF3Double, Double: math.Float64frombits(t.number(8, 0))}
	case markText:
		return AMF3{Kind: AMF3Text, Text: t.readText()}
	case markArray:
		return t.readArray(depth)
	default:
		t.fail("unknown AMF3 marker %d", mark)
	}
	return AMF3{}
}

func (t *amf3Tree) readArray(depth int) AMF3 {
	array, head := AMF3{Kind: AMF3Array}, t.readU29()
	if head&1 == 0 {
		t.fail("AMF3 refers to an earlier array, which the game never does")
	}
	for key := t.readText(); key != "" && t.err == nil; key = t.readText() {
		array.Pairs = append(array.Pairs, AMF3Pair{key, t.readValue(depth + 1)})
	}
	for len(array.Items) < head>>1 && t.err == nil {
		array.Items = append(array.Items, t.readValue(depth+1))
	}
	return array
}

func (t *amf3Tree) readText() (text string) {
	switch head := t.readU29(); {
	case head&1 == 1:
		if t.narrowText(&text, head>>1); text != "" {
			t.read = append(t.read, text)
		}
	case head>>1 < len(t.read):
		text = t.read[head>>1]
	default:
		t.fail("AMF3 refers to text %d of %d", head>>1, len(t.read))
	}
	t.admitText(text)
	return text
}

func (t *amf3Tree) readU29() int {
	value := 0
	for range 3 {
		b := int(t.number(1, 0))
		if value = value<<7 | b&0x7f; b < 0x80 {
			return value
		}
	}
	return value<<8 | int(t.number(1, 0))
}

func (t *amf3Tree) writeValue(v *AMF3, depth int) {
	if !t.admitValue(depth) {
		return
	}
	switch v.Kind {
	case AMF3Undefined:
		t.number(1, markUndefined)
	case AMF3Null:
		t.number(1, markNull)
	case AMF3Bool:
		if v.Bool {
			t.number(1, markTrue)
		} else {
			t.number(1, markFalse)
		}
	case AMF3Integer:
		if v.Integer<<3>>3 != v.Integer {
			t.fail("%d does not fit in an AMF3 integer; use a double", v.Integer)
		}
		t.number(1, markInteger)
		t.writeU29(int(v.Integer) & (1<<29 - 1))
	case AMF3Double:
		t.number(1, markDouble)
		t.number(8, math.Float64bits(v.Double))
	case AMF3Text:
		t.number(1, markText)
		t.writeText(v.Text)
	case AMF3Array:
		t.writeArray(v, depth)
	default:
		t.fail("unknown AMF3 kind %d", v.Kind)
	}
}

func (t *amf3Tree) writeArray(v *AMF3, depth int) {
	t.number(1, markArray)
	t.writeU29(len(v.Items)<<1 | 1)
	for i := range v.Pairs {
		if v.Pairs[i].Key == "" {
			t.fail("an AMF3 key is empty")
		}
		t.writeText(v.Pairs[i].Key)
		t.writeValue(&v.Pairs[i].Value, depth+1)
	}
	t.writeText("")
	for i := range v.Items {
		t.writeValue(&v.Items[i], depth+1)
	}
}

func (t *amf3Tree) writeText(text string) {
	t.admitText(text)
	if index, seen := t.written[text]; seen {
		t.writeU29(index << 1)
		return
	}
	if text != "" {
		t.written[text] = len(t.written)
	}
	t.writeU29(len(text)<<1 | 1)
	t.narrowText(&text, len(text))
}

func (t *amf3Tree) writeU29(value int) {
	if value >= 1<<21 {
		t.raw([]byte{byte(value>>22) | 0x80, byte(value>>15) | 0x80, byte(value>>8) | 0x80, byte(value)})
		return
	}
	for shift := 14; shift > 0; shift -= 7 {
		if value>>shift != 0 {
			t.number(1, uint64(value>>shift|0x80))
		}
	}
	t.number(1, uint64(value&0x7f))
}
