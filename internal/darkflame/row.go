package darkflame

import (
	"database/sql"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// row is values by column name in lower case. SQLite lets any column hold anything, so no getter fails.
// A missing column and NULL read as zero.
type row map[string]any

// unreadable is what a whole number reads as when it is not one. It is no LOT, count or level, and as a ban it holds.
const unreadable = -1

const storedBit = 1 << 60

func visitRows(rows *sql.Rows, visit func(row) error) error {
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range columns {
		columns[i], targets[i] = strings.ToLower(columns[i]), &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		r := make(row, len(columns))
		for i, column := range columns {
			r[column] = values[i]
		}
		if err := visit(r); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (r row) text(column string) string {
	switch value := r[column].(type) {
	case nil:
		return ""
	case string:
		return value
	case []byte:
		return string(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	default:
		return fmt.Sprint(value)
	}
}

func (r row) bytes(column string) []byte {
	if value, ok := r[column].([]byte); ok {
		return value
	}
	return []byte(r.text(column))
}

func (r row) number(column string) int64 {
	if value, ok := r[column].(int64); ok {
		return value
	}
	return wholeNumber(r.text(column))
}

func wholeNumber(text string) int64 {
	switch text = strings.TrimSpace(text); strings.ToLower(text) {
	case "", "false":
		return 0
	case "true":
		return 1
	}
	if number, err := strconv.ParseInt(text, 10, 64); err == nil {
		return number
	}
	if number, err := strconv.ParseUint(text, 10, 64); err == nil {
		return int64(number)
	}
	return unreadable
}

// presentID is an id as DarkflameServer's latest migration would leave it, or 0 for none.
func presentID(id int64) int64 {
	if id == 0 || id == unreadable {
		return 0
	}
	return id | storedBit
}

// coordinate is infinite where there is no number.
func (r row) coordinate(column string) float64 {
	number, err := strconv.ParseFloat(r.text(column), 64)
	if err != nil || math.IsNaN(number) {
		return math.Inf(1)
	}
	return number
}

// seconds reads Unix time or a date.
func (r row) seconds(column string) int64 {
	if at, ok := r[column].(time.Time); ok {
		return at.Unix()
	}
	if at, err := time.Parse(time.DateTime, r.text(column)); err == nil {
		return at.Unix()
	}
	return r.number(column)
}

// time is zero for never, and for what cannot be a time.
func (r row) time(column string) time.Time {
	if seconds := r.seconds(column); seconds > 0 && seconds <= math.MaxUint32 {
		return time.Unix(seconds, 0)
	}
	return time.Time{}
}

// label makes text fit to store and to send, in at most that many characters.
func label(text string, room int) string {
	runes := []rune(text)
	runes = runes[:min(len(runes), room)]
	for i, r := range runes {
		if unicode.IsControl(r) {
			runes[i] = ' '
		}
	}
	return string(runes)
}
