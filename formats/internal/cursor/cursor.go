// Package cursor reads little-endian values from bytes that are not trusted. After the first fault
// every read gives zero, so a reader checks Err once, at its end.
//
// This package is not offered to other programs.
package cursor

import (
	"encoding/binary"
	"fmt"
	"math"
	"unicode/utf16"
)

// Cursor is a place in a file.
type Cursor struct {
	data []byte
	at   int
	err  error
}

// New starts at the first byte.
func New(data []byte) *Cursor { return &Cursor{data: data} }

// Err is the first fault.
func (c *Cursor) Err() error { return c.err }

// Fail records a fault, unless there is one already.
func (c *Cursor) Fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%s (at byte %d of %d)", fmt.Sprintf(format, args...), c.at, len(c.data))
	}
}

// Seek moves to an offset from the start.
func (c *Cursor) Seek(offset uint32) {
	if uint64(offset) > uint64(len(c.data)) {
		c.Fail("offset %d is past the end", offset)
		return
	}
	c.at = int(offset)
}

// Bytes gives the next n bytes without copying them, or nil.
func (c *Cursor) Bytes(n int) []byte {
	if n < 0 || n > len(c.data)-c.at {
		c.Fail("the file is cut off")
	}
	if c.err != nil {
		return nil
	}
	c.at += n
	return c.data[c.at-n : c.at]
}

// Skip passes over n bytes.
func (c *Cursor) Skip(n int) { c.Bytes(n) }

// Expect reads a signature.
func (c *Cursor) Expect(signature string) {
	if string(c.Bytes(len(signature))) != signature {
		c.Fail("the signature %q is missing", signature)
	}
}

// Count reads a u32 number of records, and checks it as Fit does.
func (c *Cursor) Count(leastSize int) int { return c.Fit(c.U32(), leastSize) }

// Fit gives count if that many records of at least leastSize bytes can still follow, and otherwise 0.
func (c *Cursor) Fit(count uint32, leastSize int) int {
	if uint64(count)*uint64(leastSize) > uint64(len(c.data)-c.at) {
		c.Fail("a count of %d is more than the file holds", count)
	}
	if c.err != nil {
		return 0
	}
	return int(count)
}

// U8 reads a byte.
func (c *Cursor) U8() uint8 {
	if b := c.Bytes(1); b != nil {
		return b[0]
	}
	return 0
}

// U16 reads two bytes.
func (c *Cursor) U16() uint16 { return uint16(c.U8()) | uint16(c.U8())<<8 }

// U32 reads four bytes.
func (c *Cursor) U32() uint32 {
	if b := c.Bytes(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

// U64 reads eight bytes.
func (c *Cursor) U64() uint64 { return uint64(c.U32()) | uint64(c.U32())<<32 }

// F32 reads a float, which may be infinite or not a number.
func (c *Cursor) F32() float32 { return math.Float32frombits(c.U32()) }

// Vec3 reads three floats.
func (c *Cursor) Vec3() [3]float32 { return [3]float32{c.F32(), c.F32(), c.F32()} }

// Vec4 reads four floats.
func (c *Cursor) Vec4() [4]float32 { return [4]float32{c.F32(), c.F32(), c.F32(), c.F32()} }

// Str8 reads a u8 length and Latin-1 text.
func (c *Cursor) Str8() string { return Latin1(c.Bytes(int(c.U8()))) }

// Str32 reads a u32 length and Latin-1 text.
func (c *Cursor) Str32() string { return Latin1(c.Bytes(c.Count(1))) }

// Wide8 reads a u8 count and UTF-16 text.
func (c *Cursor) Wide8() string { return c.wide(c.Fit(uint32(c.U8()), 2)) }

// Wide32 reads a u32 count and UTF-16 text.
func (c *Cursor) Wide32() string { return c.wide(c.Count(2)) }

func (c *Cursor) wide(count int) string {
	units := make([]uint16, count)
	for i := range units {
		units[i] = c.U16()
	}
	return string(utf16.Decode(units))
}

// Latin1 turns the client's narrow text into UTF-8.
func Latin1(text []byte) string {
	runes := make([]rune, len(text))
	for i, b := range text {
		runes[i] = rune(b)
	}
	return string(runes)
}
