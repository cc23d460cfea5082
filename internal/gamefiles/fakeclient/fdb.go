package fakeclient

import (
	"encoding/binary"
	"maps"
	"slices"
)

var sqliteTypes = map[int]string{0: "none", 1: "int32", 3: "real", 4: "text_4", 5: "int_bool", 6: "int64"}

func cellType(cell any) int {
	switch cell.(type) {
	case int:
		return 1
	case float64:
		return 3
	case string:
		return 4
	case bool:
		return 5
	case int64:
		return 6
	}
	return 0
}

func (t *Table) columnType(column int) (kind int) {
	for _, row := range t.Rows {
		kind = max(kind, cellType(row[column]))
	}
	return kind
}

// FDB is the database as cdclient.fdb.
func (c *Client) FDB() []byte {
	file := make(buffer, 8)
	var tables []any
	for _, name := range slices.Sorted(maps.Keys(c.Tables)) {
		table := c.Tables[name]
		var columns []any
		for i, column := range table.Columns {
			columns = append(columns, table.columnType(i), file.text(column))
		}
		tables = append(tables, file.add(len(table.Columns), file.text(name), file.add(columns...)), file.rows(table.Rows))
	}
	list := file.add(tables...)
	binary.LittleEndian.PutUint32(file, uint32(len(c.Tables)))
	binary.LittleEndian.PutUint32(file[4:], uint32(list))
	return file
}

func (b *buffer) rows(rows [][]any) (index int) {
	buckets := []any{-1, -1, -1, -1, -1, -1, -1, -1}
	for _, row := range slices.Backward(rows) {
		var cells []any
		for _, cell := range row {
			cells = append(cells, cellType(cell), b.cell(cell))
		}
		key, _ := row[0].(int)
		bucket := &buckets[key&(len(buckets)-1)]
		*bucket = b.add(b.add(len(row), b.add(cells...)), *bucket)
	}
	return b.add(len(buckets), b.add(buckets...))
}

func (b *buffer) cell(cell any) any {
	switch value := cell.(type) {
	case nil:
		return 0
	case bool:
		return [4]bool{value}
	case string:
		return b.text(value)
	case int64:
		return b.add(value)
	}
	return cell
}

func (b *buffer) text(text string) int {
	var latin1 []byte
	for _, r := range text {
		latin1 = append(latin1, byte(r))
	}
	return b.add(latin1, make([]byte, 4-len(latin1)%4))
}
