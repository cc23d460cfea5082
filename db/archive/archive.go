// Package archive reads and writes backup files: tables of rows, in a form that belongs to no database.
// docs/backups.md describes the format, which every later release must go on reading.
//
// This package is not offered to other programs.
package archive

import (
	"errors"
	"io"
	"time"
)

const (
	// A file starts with the signature, its format's number and a line feed, and ends with the SHA-256
	// of all before. That holds for every format, so that a damaged file is never taken for a newer one.
	signature = "Brickyard backup, format "
	format    = 1

	// The limits bound a reader's memory. A writer keeps them too, so what it writes can be read.
	maxRowBytes  = 256 << 20
	maxJSONBytes = 1 << 20
	windowBytes  = 8 << 20
)

// Tags come before each value.
const (
	tagNull byte = iota
	tagInteger
	tagReal
	tagText
	tagBytes
)

// Why a file cannot be read.
var (
	ErrNotBackup = errors.New("it is not a Brickyard backup")
	ErrDamaged   = errors.New("it is damaged or cut off")
	ErrNewer     = errors.New("it was made by a newer release of Brickyard")
)

// Header says what a backup holds.
type Header struct {
	// Schema is the number of the last migration that the source had.
	Schema int64 `json:"schema"`
	// Taken is when the backup began, by its machine's clock.
	Taken time.Time `json:"taken"`
	// NextID is where the counter of object ids stood.
	NextID int64   `json:"next_id"`
	Tables []Table `json:"tables"`
}

// Table describes a run of rows. A row has a value for each column: nil, an int64, a float64, a string or a []byte.
type Table struct {
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
	Rows    int64    `json:"rows"`
}

// Rows counts the rows of all tables.
func (h Header) Rows() (count int64) {
	for _, table := range h.Tables {
		count += table.Rows
	}
	return count
}

// IsBackup says whether a file starts as a backup does, of any format, whole or not.
func IsBackup(file io.Reader) bool {
	start := make([]byte, len(signature))
	_, err := io.ReadFull(file, start)
	return err == nil && string(start) == signature
}

// cursor follows which table the next row belongs to.
type cursor struct {
	tables []Table
	passed int64 // rows of tables[0]
}

// advance gives the table of the next row, or nil after the last.
func (c *cursor) advance() *Table {
	for len(c.tables) > 0 && c.passed >= c.tables[0].Rows {
		c.tables, c.passed = c.tables[1:], 0
	}
	if len(c.tables) == 0 {
		return nil
	}
	c.passed++
	return &c.tables[0]
}
