package sd0

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zlib"
)

// A zlib stream is two header bytes, deflate and a checksum (RFC 1950). The library does the deflate.
// The frame is made here because the library's checksum took a tenth of a save.
const (
	zlibHeader   = "\x78\x9c"
	checksumSize = 4
	level        = 5 // on long builds, a third quicker than 6, for 10 to 20% more bytes
)

type packer struct {
	flate *flate.Writer
	out   bytes.Buffer
}

func newPacker() *packer {
	writer, _ := flate.NewWriter(nil, level) // fails only on an unknown level
	return &packer{flate: writer}
}

// deflate adds one zlib stream to out.
func (p *packer) deflate(data []byte) {
	p.out.WriteString(zlibHeader)
	p.flate.Reset(&p.out)
	_, _ = p.flate.Write(data) // a bytes.Buffer takes every write
	_ = p.flate.Close()
	p.out.Write(binary.BigEndian.AppendUint32(p.out.AvailableBuffer(), adler32(data)))
}

type unpacker struct {
	in    bytes.Reader
	flate io.Reader
	out   [ChunkSize + 1]byte // one more, to notice a chunk that is too long
}

func newUnpacker() *unpacker {
	u := new(unpacker)
	u.flate = flate.NewReader(&u.in)
	return u
}

// inflate reads one zlib stream. The bytes are valid until its next call.
func (u *unpacker) inflate(chunk []byte) ([]byte, error) {
	if err := checkZlibHeader(chunk); err != nil {
		return nil, err
	}
	u.in.Reset(chunk[len(zlibHeader):])
	defer u.in.Reset(nil) // the pool must not keep the stream alive
	if err := u.flate.(flate.Resetter).Reset(&u.in, nil); err != nil {
		return nil, err
	}
	for size := 0; ; {
		n, err := u.flate.Read(u.out[size:])
		size += n
		switch {
		case size > ChunkSize:
			return nil, fmt.Errorf("it inflates to more than %d bytes", ChunkSize)
		case errors.Is(err, io.EOF):
			return u.out[:size], checkZlibEnd(chunk[len(chunk)-u.in.Len():], u.out[:size])
		case err != nil:
			return nil, err
		}
	}
}

func checkZlibHeader(chunk []byte) error {
	const methodAndLargeWindow, deflate, hasDictionary = 0x8f, 0x08, 0x20
	switch {
	case len(chunk) < len(zlibHeader):
		return io.ErrUnexpectedEOF
	case chunk[0]&methodAndLargeWindow != deflate || binary.BigEndian.Uint16(chunk)%31 != 0:
		return zlib.ErrHeader
	case chunk[1]&hasDictionary != 0:
		return zlib.ErrDictionary
	}
	return nil
}

func checkZlibEnd(end, inflated []byte) error {
	switch {
	case len(end) < checksumSize:
		return io.ErrUnexpectedEOF
	case binary.BigEndian.Uint32(end) != adler32(inflated):
		return zlib.ErrChecksum
	case len(end) > checksumSize:
		return fmt.Errorf("%d bytes follow its zlib stream", len(end)-checksumSize)
	}
	return nil
}

// adler32 is hash/adler32 for up to one chunk, eight bytes at a step. It adds up the even and the odd
// bytes of each word in four 16-bit lanes, and empties the lanes after each block, before they overflow.
func adler32(data []byte) uint32 {
	const (
		modulus, block = 65521, 128
		lanes, halves  = 0x00ff_00ff_00ff_00ff, 0x0000_ffff_0000_ffff
		// Multiplying by these leaves in the top lane the sum of the lanes, plain or times their places in a word.
		plain, evenPlaces, oddPlaces = 0x0001_0001_0001_0001, 0x0000_0002_0004_0006, 0x0001_0003_0005_0007
	)
	a, b := uint64(1), uint64(0)
	for ; len(data) >= block; data = data[block:] {
		var even, odd, evenSoFar, oddSoFar uint64
		for i := 0; i < block; i += 8 {
			word := binary.LittleEndian.Uint64(data[i : i+8])
			even, odd = even+word&lanes, odd+word>>8&lanes
			evenSoFar, oddSoFar = evenSoFar+even, oddSoFar+odd
		}
		soFar := evenSoFar&halves + evenSoFar>>16&halves + oddSoFar&halves + oddSoFar>>16&halves
		b += block*a + 8*(soFar>>32+uint64(uint32(soFar))) - even*evenPlaces>>48 - odd*oddPlaces>>48
		a += (even + odd) * plain >> 48
	}
	for _, c := range data {
		a += uint64(c)
		b += a
	}
	return uint32(b%modulus<<16 | a%modulus)
}
