package fakeclient

import (
	"encoding/binary"
	"unicode/utf16"
)

// buffer is a file that is being written.
type buffer []byte

// put appends little-endian values. An int takes four bytes, as does a float64; a string is its bare bytes.
func (b *buffer) put(values ...any) {
	for _, value := range values {
		switch v := value.(type) {
		case int:
			value = int32(v)
		case float64:
			value = float32(v)
		case string:
			value = []byte(v)
		}
		longer, err := binary.Append(*b, binary.LittleEndian, value)
		if err != nil {
			panic(err)
		}
		*b = longer
	}
}

// add is put, and gives the offset of the first value.
func (b *buffer) add(values ...any) int {
	at := len(*b)
	b.put(values...)
	return at
}

func (b *buffer) str8(text string)  { b.put(uint8(len(text)), text) }
func (b *buffer) str32(text string) { b.put(len(text), text) }

func (b *buffer) wide8(text string) {
	units := utf16.Encode([]rune(text))
	b.put(uint8(len(units)), units)
}

func (b *buffer) wide32(text string) {
	units := utf16.Encode([]rune(text))
	b.put(len(units), units)
}
