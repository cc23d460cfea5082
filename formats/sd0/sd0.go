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
	"io"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// ChunkSize is the most that one chunk may inflate to.
const ChunkSize = 256 << 10

const (
	header     = "sd0\x01\xff"
	lengthSize = 4
	level      = 6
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

type packer struct {
	zlib *zlib.Writer
	out  bytes.Buffer
}

var packers = sync.Pool{New: func() any {
	writer, _ := zlib.NewWriterLevel(nil, level) // fails only on an unknown level
	return &packer{zlib: writer}
}}

// Pack compresses data. No data gives the bare header.
func Pack(data []byte) []byte {
	p := packers.Get().(*packer)
	defer packers.Put(p)

	stream := []byte(header)
	for len(data) > 0 {
		size := min(len(data), ChunkSize)
		p.out.Reset()
		p.zlib.Reset(&p.out)
		_, _ = p.zlib.Write(data[:size]) // a bytes.Buffer takes every write
		_ = p.zlib.Close()
		stream = binary.LittleEndian.AppendUint32(stream, uint32(p.out.Len()))
		stream = append(stream, p.out.Bytes()...)
		data = data[size:]
	}
	return stream
}

// Unpack inflates a stream, and stops as soon as it gives more than limit bytes.
func Unpack(stream []byte, limit int) ([]byte, error) {
	if !Is(stream) {
		return nil, fmt.Errorf("%w: it does not start with the sd0 header", ErrDamaged)
	}
	body := stream[len(header):]
	chunks, err := countChunks(body)
	if err != nil {
		return nil, err
	}
	u := unpackers.Get().(*unpacker)
	defer u.release()

	// Builds shrink to about a fifteenth. Guessing no higher than this keeps many tiny chunks from reserving much.
	const likelyRatio = 32
	data := make([]byte, 0, max(0, min(int64(limit), int64(chunks)*ChunkSize, int64(len(body))*likelyRatio)))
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
		body = body[end:]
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

type unpacker struct {
	in   bytes.Reader
	zlib io.ReadCloser
	out  [ChunkSize + 1]byte // one more, to notice a chunk that is too long
}

var unpackers = sync.Pool{New: func() any { return new(unpacker) }}

func (u *unpacker) release() {
	u.in.Reset(nil)
	unpackers.Put(u)
}

// inflate returns bytes that are valid until its next call.
func (u *unpacker) inflate(chunk []byte) ([]byte, error) {
	u.in.Reset(chunk)
	if err := u.restart(); err != nil {
		return nil, err
	}
	for size := 0; ; {
		n, err := u.zlib.Read(u.out[size:])
		size += n
		switch {
		case size > ChunkSize:
			return nil, fmt.Errorf("it inflates to more than %d bytes", ChunkSize)
		case err == nil:
		case !errors.Is(err, io.EOF):
			return nil, err
		case u.in.Len() > 0:
			return nil, fmt.Errorf("%d bytes follow its zlib stream", u.in.Len())
		default:
			return u.out[:size], nil
		}
	}
}

func (u *unpacker) restart() error {
	if u.zlib != nil {
		return u.zlib.(zlib.Resetter).Reset(&u.in, nil)
	}
	reader, err := zlib.NewReader(&u.in)
	if err == nil {
		u.zlib = reader
	}
	return err
}
