package archive

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"math"

	"github.com/klauspost/compress/zstd"
)

// Writer writes a backup, a row at a time.
type Writer struct {
	file   io.Writer
	sum    hash.Hash
	body   *zstd.Encoder
	cursor cursor
	record []byte
}

// NewWriter starts a backup. The rows that the header counts must follow, table by table, and then Finish.
// A writer that is given up needs no closing.
func NewWriter(file io.Writer, header Header) (*Writer, error) {
	w := &Writer{file: file, sum: sha256.New(), cursor: cursor{tables: header.Tables}}
	summed := io.MultiWriter(file, w.sum)
	text, err := json.Marshal(header)
	if err != nil {
		return nil, err
	}
	// One goroutine leaves the other cores to the server.
	w.body, err = zstd.NewWriter(summed, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(windowBytes))
	if err != nil {
		return nil, err
	}
	if _, err := fmt.Fprintf(summed, "%s%d\n", signature, format); err != nil {
		return nil, err
	}
	return w, w.writeRecord(text, maxJSONBytes)
}

// Write adds the next row.
func (w *Writer) Write(row []any) error {
	table := w.cursor.advance()
	if table == nil {
		return errors.New("there are more rows than the header counts")
	}
	if len(row) != len(table.Columns) {
		return fmt.Errorf("a row of %s has %d values for %d columns", table.Name, len(row), len(table.Columns))
	}
	record := w.record[:0]
	for i, value := range row {
		switch value := value.(type) {
		case nil:
			record = append(record, tagNull)
		case int64:
			record = binary.AppendVarint(append(record, tagInteger), value)
		case float64:
			record = binary.LittleEndian.AppendUint64(append(record, tagReal), math.Float64bits(value))
		case string:
			record = appendSized(append(record, tagText), value)
		case []byte:
			record = appendSized(append(record, tagBytes), value)
		default:
			return fmt.Errorf("%s.%s holds a %T, which a backup cannot", table.Name, table.Columns[i], value)
		}
	}
	w.record = record
	return w.writeRecord(record, maxRowBytes)
}

func appendSized[T string | []byte](record []byte, value T) []byte {
	return append(binary.AppendUvarint(record, uint64(len(value))), value...)
}

func (w *Writer) writeRecord(record []byte, limit int) error {
	if len(record) > limit {
		return fmt.Errorf("a record of %d bytes is above the limit of %d", len(record), limit)
	}
	if _, err := w.body.Write(binary.AppendUvarint(nil, uint64(len(record)))); err != nil {
		return err
	}
	_, err := w.body.Write(record)
	return err
}

// Finish ends the backup with its checksum. It does not close the file.
func (w *Writer) Finish() error {
	if table := w.cursor.advance(); table != nil {
		return fmt.Errorf("%s has fewer rows than the header counts", table.Name)
	}
	if err := w.body.Close(); err != nil {
		return err
	}
	_, err := w.file.Write(w.sum.Sum(nil))
	return err
}
