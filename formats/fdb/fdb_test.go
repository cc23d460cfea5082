package fdb_test

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/formats/fdb"
	"brickyard/internal/gamefiles/fakeclient"
)

func things() []byte {
	return (&fakeclient.Client{Tables: map[string]*fakeclient.Table{
		"Empty": {Columns: []string{"id"}},
		"Things": {Columns: []string{"id", "name", "weight", "big", "on"}, Rows: [][]any{
			{1, "Château", 1.5, int64(1<<60 + 1), true}, {9, nil, nil, nil, false}, {1, "", -2.0, int64(-1), nil}, {-2, "x", nil, nil, nil},
		}},
	}}).FDB()
}

func scan(file []byte, table string, columns ...string) (rows [][]any, err error) {
	db, err := fdb.Open(file)
	if err != nil {
		return nil, err
	}
	err = db.Scan(table, columns, func(values []any) { rows = append(rows, slices.Clone(values)) })
	return rows, err
}

func TestScanGivesEveryRowWithEachCellsOwnType(t *testing.T) {
	got, err := scan(things(), "THINGS", "Name", "id", "absent", "weight", "big", "on")
	want := [][]any{
		{"Château", int64(1), nil, 1.5, int64(1<<60 + 1), int64(1)},
		{nil, int64(9), nil, nil, nil, int64(0)},
		{"", int64(1), nil, -2.0, int64(-1), nil},
		{"x", int64(-2), nil, nil, nil, nil},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if rows, err := scan(things(), "Empty", "id"); err != nil || rows != nil {
		t.Errorf("an empty table gives %v, %v", rows, err)
	}
	if _, err := scan(things(), "Others"); !errors.Is(err, fdb.ErrNoTable) {
		t.Errorf("an absent table gives %v", err)
	}
}

func TestAChainThatGoesInACircleIsRefused(t *testing.T) {
	file := things()
	at := func(offset uint32) uint32 { return binary.LittleEndian.Uint32(file[offset:]) }
	index := at(at(4) + 12) // of the second table
	link := at(at(index+4) + 4)
	binary.LittleEndian.PutUint32(file[link+4:], link)
	if _, err := scan(file, "Things", "id"); err == nil || !strings.Contains(err.Error(), "twice") {
		t.Errorf("got %v", err)
	}
}

func FuzzScan(f *testing.F) {
	f.Add(things())
	f.Fuzz(func(t *testing.T, file []byte) {
		if rows, _ := scan(file, "Things", "id", "name", "big"); len(rows) > len(file) {
			t.Errorf("%d rows in %d bytes", len(rows), len(file))
		}
	})
}
