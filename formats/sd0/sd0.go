// Package sd0 reads and writes the client's compressed streams: a five-byte header, then
// chunks that are each a little-endian length and one whole zlib stream.
//
// This package is not offered to other programs.
package sd0

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"
)

// ChunkSize is the most that one chunk may inflate to.
const ChunkSize = 256 << 10

const (
	header     = "sd0\x01\xff"
	lengthSize = 4
)

// Every error of Unpack wraps one of these.
var (
	ErrDamaged  = errors.New("damaged sd0 stream")
	ErrTooLarge = errors.New("sd0 stream too large")
)

// Is reports whether data starts as an sd0 stream does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(header)) }

// IsEmpty reports whether stream is the bare header, which the client sends to mean "nothing".
func IsEmpty(stream []byte) bool { return string(stream) == header }

var (
	packers   = sync.Pool{New: func() any { return newPacker() }}
	unpackers = sync.Pool{New: func() any { return newUnpacker() }}
)

// Pack compresses data. No data gives the bare header.
func Pack(data []byte) []byte {
	p := packers.Get().(*packer)
	defer packers.Put(p)

	p.out.Reset()
	p.out.WriteString(header)
	for len(data) > 0 {
		size := min(len(data), ChunkSize)
		p.addChunk(data[:size])
		if data = data[size:]; len(data) > 0 {
			GiveWay()
		}
	}
	return bytes.Clone(p.out.Bytes())
}

func (p *packer) addChunk(data []byte) {
	start := p.out.Len()
	p.out.Write(make([]byte, lengthSize))
	p.deflate(data)
	chunk := p.out.Bytes()[start:]
	binary.LittleEndian.PutUint32(chunk, uint32(len(chunk)-lengthSize))
}

// Unpack inflates a stream, and stops as soon as it gives more than limit bytes.
func Unpack(stream []byte, limit int) ([]byte, error) { return UnpackInto([]byte{}, stream, limit) }

// UnpackInto is Unpack, reusing the memory of buffer if that is enough.
func UnpackInto(buffer, stream []byte, limit int) ([]byte, error) {
	if !Is(stream) {
		return nil, fmt.Errorf("%w: it does not start with the sd0 header", ErrDamaged)
	}
	body := stream[len(header):]
	chunks, err := countChunks(body)
	if err != nil {
		return nil, err
	}
	u := unpackers.Get().(*unpacker)
	defer unpackers.Put(u)

	// Builds shrink to about a fifteenth. Guessing no higher than this keeps many tiny chunks from reserving much.
	const likelyRatio = 32
	data := slices.Grow(buffer[:0], int(max(0, min(int64(limit), int64(chunks)*ChunkSize, int64(len(body))*likelyRatio))))
	for number := 1; number <= chunks; number++ {
		end := lengthSize + int(binary.LittleEndian.Uint32(body))
		chunk, err := u.inflate(body[lengthSize:end])
		if err != nil {
			return nil, fmt.Errorf("%w: chunk %d: %w", ErrDamaged, number, err)
		}
		if len(chunk) > limit-len(data) {
			return nil, fmt.Errorf("%w: it inflates to more than %d bytes", ErrTooLarge, limit)
		}
		data = append(data, chunk...)
		if body = body[end:]; len(body) > 0 {
			GiveWay()
		}
	}
	return data, nil
}

// countChunks also checks that the lengths add up to the whole body.
func countChunks(body []byte) (int, error) {
	chunks := 0
	for len(body) > 0 {
		chunks++
		if len(body) < lengthSize {
			return 0, fmt.Errorf("%w: it is cut off in the length of chunk %d", ErrDamaged, chunks)
		}
		size := binary.LittleEndian.Uint32(body)
		body = body[lengthSize:]
		if uint64(size) > uint64(len(body)) {
			return 0, fmt.Errorf("%w: chunk %d is cut off after %d of its %d bytes", ErrDamaged, chunks, len(body), size)
		}
		body = body[size:]
	}
	return chunks, nil
}
