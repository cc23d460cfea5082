package archive

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// Backup is a file that has been read to its end and found whole.
type Backup struct {
	Header
	file io.ReaderAt
	body int64 // where it starts
	end  int64 // of the body
	sum  []byte
}

// Open checks a backup's checksum, and then that every row reads.
func Open(ctx context.Context, file io.ReaderAt, size int64) (*Backup, error) {
	line, err := bufio.NewReaderSize(io.NewSectionReader(file, 0, size), 64).ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return nil, err
	}
	number, signed := strings.CutPrefix(string(line), signature)
	if !signed {
		return nil, ErrNotBackup
	}
	b := &Backup{file: file, body: int64(len(line)), end: size - sha256.Size, sum: make([]byte, sha256.Size)}
	if b.end < b.body {
		return nil, ErrDamaged
	}
	if _, err := io.ReadFull(io.NewSectionReader(file, b.end, sha256.Size), b.sum); err != nil {
		return nil, err
	}
	if err := b.summing(ctx, func(io.Reader) error { return nil }); err != nil {
		return nil, err
	}
	switch version, _ := strconv.Atoi(strings.TrimSpace(number)); {
	case version > format:
		return nil, fmt.Errorf("%w (format %d; this release knows up to %d)", ErrNewer, version, format)
	case version < 1:
		return nil, ErrNotBackup
	}
	if err := b.decode(ctx, &b.Header, func(*Table, []any) error { return nil }); err != nil {
		return nil, err
	}
	return b, nil
}

// Each visits the rows in order. A row and its bytes are only valid during its visit.
// If the file has changed since Open, that is found by the end.
func (b *Backup) Each(ctx context.Context, visit func(table *Table, row []any) error) error {
	return b.decode(ctx, new(Header), visit)
}

// summing lets read have the body, and then compares the checksum.
func (b *Backup) summing(ctx context.Context, read func(body io.Reader) error) error {
	sum := sha256.New()
	summed := io.TeeReader(untilDone{ctx, io.NewSectionReader(b.file, 0, b.end)}, sum)
	_, err := io.CopyN(io.Discard, summed, b.body)
	if err == nil {
		err = read(summed)
	}
	if err == nil {
		_, err = io.Copy(io.Discard, summed)
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil && !bytes.Equal(sum.Sum(nil), b.sum):
		return fmt.Errorf("%w (its checksum does not match)", ErrDamaged)
	}
	return err
}

type untilDone struct {
	ctx    context.Context
	source io.Reader
}

func (r untilDone) Read(into []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.source.Read(into)
}

func (b *Backup) decode(ctx context.Context, header *Header, visit func(*Table, []any) error) error {
	return b.summing(ctx, func(compressed io.Reader) error {
		body, err := zstd.NewReader(compressed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(windowBytes))
		if err != nil {
			return err
		}
		defer body.Close()
		r := records{source: bufio.NewReader(body)}
		if err := r.header(header); err != nil {
			return fmt.Errorf("%w (its header: %w)", ErrDamaged, err)
		}
		rows := cursor{tables: header.Tables}
		for table := rows.advance(); table != nil; table = rows.advance() {
			row, err := r.row(len(table.Columns))
			if err != nil {
				return fmt.Errorf("%w (row %d of %q: %w)", ErrDamaged, rows.passed, table.Name, err)
			}
			if err := visit(table, row); err != nil {
				return err
			}
		}
		if _, err := r.source.ReadByte(); !errors.Is(err, io.EOF) {
			return fmt.Errorf("%w (it does not end with its last row)", ErrDamaged)
		}
		return nil
	})
}

// records reads the inflated body.
type records struct {
	source *bufio.Reader
	record bytes.Buffer // grows as bytes arrive, not by what a length claims
	values []any
}

func (r *records) next(limit uint64) ([]byte, error) {
	size, err := binary.ReadUvarint(r.source)
	if err != nil {
		return nil, err
	}
	if size > limit {
		return nil, fmt.Errorf("%d bytes are above the limit of %d", size, limit)
	}
	r.record.Reset()
	_, err = io.CopyN(&r.record, r.source, int64(size))
	return r.record.Bytes(), err
}

func (r *records) header(into *Header) error {
	text, err := r.next(maxJSONBytes)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return err
	}
	if into.Schema < 1 || slices.ContainsFunc(into.Tables, func(t Table) bool { return t.Rows < 0 || len(t.Columns) == 0 }) {
		return errors.New("it lacks a schema, a count or columns")
	}
	return nil
}

var errBadRow = errors.New("its values do not match its columns")

func (r *records) row(columns int) ([]any, error) {
	rest, err := r.next(maxRowBytes)
	if err != nil {
		return nil, err
	}
	r.values = r.values[:0]
	for len(rest) > 0 && len(r.values) < columns {
		value, size, ok := decodeValue(rest[0], rest[1:])
		if !ok {
			return nil, errBadRow
		}
		r.values, rest = append(r.values, value), rest[1+size:]
	}
	if len(rest) > 0 || len(r.values) < columns {
		return nil, errBadRow
	}
	return r.values, nil
}

func decodeValue(tag byte, data []byte) (value any, size int, ok bool) {
	switch tag {
	case tagNull:
		return nil, 0, true
	case tagInteger:
		value, size = binary.Varint(data)
		return value, size, size > 0
	case tagReal:
		if len(data) >= 8 {
			return math.Float64frombits(binary.LittleEndian.Uint64(data)), 8, true
		}
	case tagText, tagBytes:
		length, start := binary.Uvarint(data)
		if start <= 0 || length > uint64(len(data)-start) {
			break
		}
		size = start + int(length)
		if tag == tagText {
			return string(data[start:size]), size, true
		}
		return data[start:size], size, true
	}
	return nil, 0, false
}
