// Package fdb reads the game client's database, cdclient.fdb.
//
// This package is not offered to other programs.
package fdb

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"brickyard/formats/internal/cursor"
)

// ErrNoTable says that the database lacks a table.
var ErrNoTable = errors.New("there is no such table")

const (
	none     = 0xFFFFFFFF // in place of an offset
	pairSize = 8          // most records are two u32

	// Records point at each other, so a damaged file can go in circles or use one text countless times.
	// A reading may visit this many times the file's size.
	effortPerByte = 16
)

// The types of a cell.
const (
	typeNull = iota
	typeInt32
	typeUint32
	typeFloat
	typeText
	typeBool
	typeInt64
	typeUint64
	typeLongText
)

// Database is a file whose list of tables has been read.
type Database struct {
	file   []byte
	tables map[string]table // by lower-case name
}

type table struct {
	columns []string
	index   uint32
}

// Open reads the list of tables, and keeps file.
func Open(file []byte) (*Database, error) {
	db := &Database{file: file, tables: map[string]table{}}
	r := db.reader()
	for _, offsets := range r.pairs(r.pair(0)) {
		r.Seek(offsets[0])
		count, name, columns := r.U32(), r.U32(), r.U32()
		t := table{index: offsets[1]}
		for _, column := range r.pairs(count, columns) {
			t.columns = append(t.columns, r.text(column[1]))
		}
		db.tables[strings.ToLower(r.text(name))] = t
	}
	if err := r.Err(); err != nil {
		return nil, fmt.Errorf("damaged database: %w", err)
	}
	return db, nil
}

// Scan calls each with some columns of every row of a table. Names match in any case. A value is an int64
// (0 or 1 for a boolean), a float64, a string, or nil, as it is for a column that the table lacks.
// The slice is used again for the next row.
func (db *Database) Scan(name string, columns []string, each func(values []any)) error {
	t, ok := db.tables[strings.ToLower(name)]
	if !ok {
		return ErrNoTable
	}
	places := make([]int, len(columns))
	for i, column := range columns {
		places[i] = slices.IndexFunc(t.columns, func(have string) bool { return strings.EqualFold(have, column) })
	}
	r, values := db.reader(), make([]any, len(columns))
	visited := map[uint32]bool{}
	for _, link := range r.buckets(t.index) {
		for link != none && r.Err() == nil {
			if visited[link] {
				r.Fail("a row is listed twice")
			}
			visited[link] = true
			var row uint32
			row, link = r.pair(link)
			if r.row(row, places, values); r.Err() == nil {
				each(values)
			}
		}
	}
	if err := r.Err(); err != nil {
		return fmt.Errorf("damaged table: %w", err)
	}
	return nil
}

type reader struct {
	*cursor.Cursor
	file   []byte
	effort int64
}

func (db *Database) reader() *reader {
	return &reader{cursor.New(db.file), db.file, effortPerByte * int64(len(db.file))}
}

func (r *reader) spend(bytes int) {
	if r.effort -= int64(bytes); r.effort < 0 {
		r.Fail("its records overlap")
	}
}

func (r *reader) pair(offset uint32) (uint32, uint32) {
	r.Seek(offset)
	return r.U32(), r.U32()
}

// array moves to an array and gives its length. An empty one need not be anywhere.
func (r *reader) array(count, offset uint32, size int) int {
	if count > 0 {
		r.Seek(offset)
	}
	length := r.Fit(count, size)
	r.spend(length * size)
	return length
}

func (r *reader) pairs(count, offset uint32) [][2]uint32 {
	pairs := make([][2]uint32, r.array(count, offset, pairSize))
	for i := range pairs {
		pairs[i] = [2]uint32{r.U32(), r.U32()}
	}
	return pairs
}

func (r *reader) buckets(index uint32) []uint32 {
	count, offset := r.pair(index)
	links := make([]uint32, r.array(count, offset, 4))
	for i := range links {
		links[i] = r.U32()
	}
	return links
}

func (r *reader) row(offset uint32, places []int, values []any) {
	count, cells := r.pair(offset)
	length := r.array(count, cells, pairSize)
	for i, place := range places {
		values[i] = nil
		if place >= 0 && place < length {
			values[i] = r.value(r.pair(cells + uint32(place)*pairSize))
		}
	}
}

func (r *reader) value(kind, content uint32) any {
	switch kind {
	case typeNull:
	case typeInt32:
		return int64(int32(content))
	case typeUint32:
		return int64(content)
	case typeFloat:
		return float64(math.Float32frombits(content))
	case typeBool:
		return int64(min(uint8(content), 1))
	case typeText, typeLongText:
		return r.text(content)
	case typeInt64, typeUint64:
		r.Seek(content)
		return int64(r.U64())
	default:
		r.Fail("a cell has the unknown type %d", kind)
	}
	return nil
}

func (r *reader) text(offset uint32) string {
	if offset == none {
		return ""
	}
	if r.Seek(offset); r.Err() != nil {
		return ""
	}
	length := bytes.IndexByte(r.file[offset:], 0)
	r.spend(length)
	return cursor.Latin1(r.Bytes(length))
}
