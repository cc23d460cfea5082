package db

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"time"

	"brickyard/net/wire"
)

// millis is a time as a column holds it.
func millis(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UnixMilli()
}

// timeColumn reads what millis wrote.
type timeColumn struct{ into *time.Time }

func (c timeColumn) Scan(value any) error {
	var ms sql.NullInt64
	if err := ms.Scan(value); err != nil || !ms.Valid {
		return err
	}
	*c.into = time.UnixMilli(ms.Int64).UTC()
	return nil
}

// reference is an id as a foreign key holds it.
func reference(id wire.ObjectID) any {
	if id == 0 {
		return nil
	}
	return int64(id)
}

// orZero reads a column that an outer join may leave NULL.
type orZero[T any] struct{ into *T }

func nullable[T any](into *T) sql.Scanner { return orZero[T]{into} }

func (c orZero[T]) Scan(value any) error {
	var column sql.Null[T]
	err := column.Scan(value)
	*c.into = column.V
	return err
}

// jsonColumn writes a value as JSON text, or reads it into a pointer. Empty lists and maps are
// written as [] and {}, and read as nil.
type jsonColumn struct{ value any }

func jsonList[T any](list []T) any {
	if len(list) == 0 {
		return "[]"
	}
	return jsonColumn{list}
}

func jsonMap[K comparable, V any](table map[K]V) any {
	if len(table) == 0 {
		return "{}"
	}
	return jsonColumn{table}
}

func (c jsonColumn) Value() (driver.Value, error) {
	text, err := json.Marshal(c.value)
	return string(text), err
}

func (c jsonColumn) Scan(value any) error {
	var text sql.NullString
	if err := text.Scan(value); err != nil || !text.Valid || text.String == "[]" || text.String == "{}" {
		return err
	}
	return json.Unmarshal([]byte(text.String), c.value)
}

// blob keeps nil from being stored as NULL.
func blob(data []byte) []byte {
	if data == nil {
		return []byte{}
	}
	return data
}

// converted is a list with each element in another type. Lists are stored as plain numbers,
// whatever JSON form the wire types have.
func converted[To, From ~int32 | ~int64 | ~uint32 | ~uint64](list []From) []To {
	var result []To
	for _, element := range list {
		result = append(result, To(element))
	}
	return result
}

// floatColumn reads a float32 without the detour through text that database/sql takes.
type floatColumn struct{ into *float32 }

func (c floatColumn) Scan(value any) error {
	var number sql.NullFloat64
	if exact, ok := value.(float64); ok {
		number.Float64 = exact
	} else if err := number.Scan(value); err != nil {
		return err
	}
	*c.into = float32(number.Float64)
	return nil
}
