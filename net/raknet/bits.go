package raknet

import (
	"encoding/binary"
	"math/bits"
)

// bitReader reads fields that start at any bit. Past the end it returns
// zeros and sets short, so a caller checks once after several fields.
type bitReader struct {
	data  []byte
	pos   int // in bits
	short bool
}

func (r *bitReader) left() int { return len(r.data)*8 - r.pos }

// bits reads up to 32 bits, most significant first.
func (r *bitReader) bits(n int) uint32 {
	if n > r.left() {
		r.short = true
		return 0
	}
	rest := r.data[r.pos/8:]
	if len(rest) < 8 {
		var padded [8]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	word := binary.BigEndian.Uint64(rest) << (r.pos % 8)
	r.pos += n
	return uint32(word >> (64 - n))
}

func (r *bitReader) flag() bool { return r.bits(1) == 1 }

// uint reads a little-endian number of size bytes.
func (r *bitReader) uint(size int) uint32 {
	return bits.ReverseBytes32(r.bits(size*8)) >> (32 - size*8)
}

// compressed reads a number of size bytes whose leading zero bytes take a bit each.
func (r *bitReader) compressed(size int) uint32 {
	for ; size > 1; size-- {
		if !r.flag() {
			return r.uint(size)
		}
	}
	if r.flag() {
		return r.bits(4)
	}
	return r.bits(8)
}

// aligned skips to a byte boundary and returns the next n bytes, uncopied.
func (r *bitReader) aligned(n int) []byte {
	start := (r.pos + 7) / 8
	if start+n > len(r.data) {
		r.short = true
		return nil
	}
	r.pos = (start + n) * 8
	return r.data[start : start+n]
}

// bitWriter appends what bitReader reads.
type bitWriter struct {
	data    []byte
	pending uint64 // its low count bits are not in data yet
	count   int
}

// size is the length in bytes, a begun byte included.
func (w *bitWriter) size() int { return len(w.data) + (w.count+7)/8 }

func (w *bitWriter) bits(v uint32, n int) {
	w.pending = w.pending<<n | uint64(v)
	for w.count += n; w.count >= 8; w.count -= 8 {
		w.data = append(w.data, byte(w.pending>>(w.count-8)))
	}
}

func (w *bitWriter) flag(set bool) {
	if set {
		w.bits(1, 1)
	} else {
		w.bits(0, 1)
	}
}

func (w *bitWriter) uint(v uint32, size int) {
	w.bits(bits.ReverseBytes32(v)>>(32-size*8), size*8)
}

func (w *bitWriter) compressed(v uint32, size int) {
	for ; size > 1; size-- {
		topIsZero := v>>(size*8-8) == 0
		w.flag(topIsZero)
		if !topIsZero {
			w.uint(v, size)
			return
		}
	}
	w.flag(v < 16)
	if v < 16 {
		w.bits(v, 4)
	} else {
		w.bits(v, 8)
	}
}

func (w *bitWriter) aligned(b []byte) {
	w.data = append(w.finish(), b...)
}

// finish pads to a byte boundary and returns all that was written.
func (w *bitWriter) finish() []byte {
	if w.count > 0 {
		w.bits(0, 8-w.count)
	}
	return w.data
}
