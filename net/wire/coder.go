package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"unsafe"
)

// A coder reads or writes one bit stream. Its methods go both ways, so a layout is stated once.
// Bits fill each byte from the top; numbers are little-endian bytes at the current bit.
//
// The first error sticks, and nothing more is read after it.
type coder struct {
	buf     []byte
	pos     int // in bits
	reading bool

	// construction selects the form of a replica component.
	construction bool
	// explicit, when not nil, holds the optional fields that are on the wire although they have their default.
	explicit map[string]bool
	// inflated is the size of the compressed blocks read so far.
	inflated int

	err  error
	path string // of the field that err is about, such as ".models[2].lxfml"
}

// ErrTruncated is the cause when a packet ends before its layout does, or claims more than it holds.
var ErrTruncated = errors.New("the packet ends too soon")

func (c *coder) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

// failure is the coder's error, if any, with the message and field that it is about.
func (c *coder) failure(name string) error {
	if c.err == nil {
		return nil
	}
	return fmt.Errorf("%s%s: %w", name, c.path, c.err)
}

func (c *coder) remaining() int { return len(c.buf)*8 - c.pos }

// has reports whether count items of the given size in bits remain to be read, and fails if not.
func (c *coder) has(count, bits int) bool {
	if c.err == nil && (count > c.remaining() || int64(count)*int64(bits) > int64(c.remaining())) {
		c.err = ErrTruncated
	}
	return c.err == nil
}

// bit writes value, or reads a bit. Either way it returns what is on the wire.
func (c *coder) bit(value bool) bool {
	mask := byte(0x80) >> (c.pos & 7)
	switch {
	case c.reading && !c.has(1, 1):
		return false
	case c.reading:
		value = c.buf[c.pos>>3]&mask != 0
	default:
		if mask == 0x80 {
			c.buf = append(c.buf, 0)
		}
		if value {
			c.buf[c.pos>>3] |= mask
		}
	}
	c.pos++
	return value
}

// number is like bit, for an unsigned number of size bytes.
func (c *coder) number(size int, value uint64) uint64 {
	at, shift := c.pos>>3, uint(c.pos&7)
	switch {
	case !c.reading && shift == 0:
		c.buf = binary.LittleEndian.AppendUint64(c.buf, value)[:at+size]
	case !c.reading:
		stream := bits.ReverseBytes64(value) &^ (1<<(64-8*size) - 1)
		c.buf[at] |= byte(stream >> (56 + shift))
		c.buf = binary.BigEndian.AppendUint64(c.buf, stream<<(8-shift))[:at+1+size]
	case c.err == nil && at+9 <= len(c.buf):
		stream := binary.BigEndian.Uint64(c.buf[at:])<<shift | uint64(c.buf[at+8])>>(8-shift)
		value = bits.ReverseBytes64(stream) & (1<<(8*size) - 1)
	default:
		var bytes [8]byte
		c.raw(bytes[:size])
		return binary.LittleEndian.Uint64(bytes[:])
	}
	c.pos += 8 * size
	return value
}

// raw writes data, or fills it.
func (c *coder) raw(data []byte) {
	at, shift := c.pos>>3, uint(c.pos&7)
	switch {
	case c.reading && !c.has(len(data), 8):
		return
	case c.reading && shift == 0:
		copy(data, c.buf[at:])
	case c.reading:
		shiftOut(data, c.buf[at:], shift)
	case shift == 0:
		c.buf = append(c.buf, data...)
	default:
		c.buf = slices.Grow(c.buf, len(data))[:len(c.buf)+len(data)]
		shiftIn(c.buf[at:], data, shift)
	}
	c.pos += len(data) * 8
}

// shiftOut fills data from the stream, leaving out the stream's first shift bits.
func shiftOut(data, stream []byte, shift uint) {
	for len(data) >= 8 {
		binary.BigEndian.PutUint64(data, binary.BigEndian.Uint64(stream)<<shift|uint64(stream[8]>>(8-shift)))
		data, stream = data[8:], stream[8:]
	}
	for i := range data {
		data[i] = stream[i]<<shift | stream[i+1]>>(8-shift)
	}
}

// shiftIn puts data into the stream, after the stream's first shift bits.
func shiftIn(stream, data []byte, shift uint) {
	carry := stream[0]
	for len(data) >= 8 {
		binary.BigEndian.PutUint64(stream, uint64(carry)<<56|binary.BigEndian.Uint64(data)>>shift)
		carry = data[7] << (8 - shift)
		data, stream = data[8:], stream[8:]
	}
	for i, b := range data {
		stream[i], carry = carry|b>>shift, b<<(8-shift)
	}
	stream[len(data)] = carry
}

// pad writes zero bytes, or skips bytes whatever they hold.
func (c *coder) pad(size int) {
	if !c.reading {
		c.buf = append(c.buf, make([]byte, size)...)
	} else if !c.has(size, 8) {
		return
	}
	c.pos += size * 8
}

// length codes the length of a list or text in the given number of bits.
func (c *coder) length(bits, length int) int {
	const longest = 1<<31 - 1 // fits an int on every platform
	if limit := uint64(1)<<bits - 1; !c.reading && uint64(length) > limit {
		c.fail("the length is %d, and at most %d fits", length, limit)
	}
	return int(min(c.number(bits/8, uint64(length)), longest))
}

// take reads size bytes into a slice of their own.
func (c *coder) take(size int) []byte {
	if size == 0 || !c.has(size, 8) {
		return nil
	}
	data := make([]byte, size)
	c.raw(data)
	return data
}

// view is like take, but its result may share memory with the packet.
func (c *coder) view(size int) []byte {
	if c.pos&7 != 0 || !c.has(size, 8) {
		return c.take(size)
	}
	at := c.pos >> 3
	c.pos += size * 8
	return c.buf[at : at+size]
}

func (c *coder) bytes(data *[]byte, size int) {
	if c.reading {
		*data = c.take(size)
	} else {
		c.raw(*data)
	}
}

// rest codes all the bits up to the packet's end.
func (c *coder) rest(bits *Bits) {
	if c.reading {
		*bits = Bits{Length: uint32(c.remaining())}
		if bits.Length > 0 {
			bits.Data = make([]byte, (bits.Length+7)/8)
		}
	} else if !c.consistent(*bits) {
		return
	}
	whole := bits.Length / 8
	c.raw(bits.Data[:whole])
	for i := range bits.Length % 8 {
		mask := byte(0x80) >> i
		if c.bit(bits.Data[whole]&mask != 0) && c.reading {
			bits.Data[whole] |= mask
		}
	}
}

func (c *coder) consistent(bits Bits) bool {
	if (int64(bits.Length)+7)/8 != int64(len(bits.Data)) {
		c.fail("%d bits do not make %d bytes", bits.Length, len(bits.Data))
	}
	return c.err == nil
}

// atEnd reports whether all that remains to be read is the zero bits that fill the last byte.
func (c *coder) atEnd() bool {
	left := c.remaining()
	return left == 0 || left < 8 && c.buf[len(c.buf)-1]&(1<<left-1) == 0
}

func memory(p unsafe.Pointer, size int) []byte { return unsafe.Slice((*byte)(p), size) }
