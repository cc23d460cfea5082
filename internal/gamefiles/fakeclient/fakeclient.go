// Package fakeclient writes a small made-up game client for tests, in the real client's formats.
// Start from [Sample], change what the test is about, and write it in one of the three layouts.
//
// This package is not offered to other programs.
package fakeclient

import (
	"crypto/md5"
	"database/sql"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	_ "modernc.org/sqlite" // the driver

	"brickyard/formats/pack"
	"brickyard/formats/sd0"
)

// Client is the content of a client.
type Client struct {
	Tables map[string]*Table
	Files  map[string][]byte // by their names below res, apart from the database
}

// Table is a table of the database. A cell is nil, or an int, int64, float64, bool or string.
type Table struct {
	Columns []string
	Rows    [][]any
}

// Add adds a row to a table.
func (c *Client) Add(table string, cells ...any) {
	c.Tables[table].Rows = append(c.Tables[table].Rows, cells)
}

func (c *Client) resources() map[string][]byte {
	files := maps.Clone(c.Files)
	files["cdclient.fdb"] = c.FDB()
	return files
}

// Unpacked writes the client as loose files under client/res, and gives the top folder.
func (c *Client) Unpacked(t testing.TB) string {
	t.Helper()
	top := t.TempDir()
	for name, data := range c.resources() {
		write(t, filepath.Join(top, "client", "res", name), data)
	}
	return top
}

// Packed writes the client into packs under client/res/pack, and gives the top folder.
func (c *Client) Packed(t testing.TB) string {
	t.Helper()
	top := t.TempDir()
	for name, data := range c.Packs() {
		write(t, filepath.Join(top, name), data)
	}
	return top
}

// Packs gives the files of the packed client, by their paths from the top folder. The maps are in
// maps.pk and the rest in misc.pk. Every other file is compressed.
func (c *Client) Packs() map[string][]byte {
	files, packNames := c.resources(), []string{"maps.pk", "misc.pk"}
	hash := func(name string) uint32 { return pack.Hash("client/res/" + name) }
	names := slices.SortedFunc(maps.Keys(files), func(a, b string) int { return int(int64(hash(a)) - int64(hash(b))) })

	var index buffer
	var contents, directories [2]buffer
	var counts [2]int
	index.put(3, len(packNames))
	for i, name := range packNames {
		index.str32(`client\res\pack\` + name)
		contents[i].put("ndpk\x01\xff\x00")
	}
	index.put(len(names))
	for i, name := range names {
		number, stored, flag := 1, files[name], 0x7A3C00 // only the flag's low byte counts
		if strings.HasPrefix(strings.ToLower(name), "maps/") {
			number = 0
		}
		if i%2 == 0 {
			stored, flag = sd0.Pack(stored), flag|1
		}
		index.put(hash(name), -1, -1, number, flag)
		directories[number].put(hash(name), -1, -1, len(files[name]), digest(files[name]), len(stored), digest(stored), len(contents[number]), flag)
		contents[number].put(stored, "\xff\x00\x00\xdd\x00")
		counts[number]++
	}
	packs := map[string][]byte{"versions/primary.pki": index}
	for i, name := range packNames {
		contents[i].put(counts[i], []byte(directories[i]), len(contents[i]), 1)
		packs["client/res/pack/"+name] = contents[i]
	}
	return packs
}

func digest(data []byte) string {
	sum := md5.Sum(data)
	return hex.EncodeToString(sum[:]) + "\x00\x00\x00\x00"
}

// SQLite writes the database alone, as DarkflameServer converts it, and gives the file's path.
func (c *Client) SQLite(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "CDServer.sqlite")
	db, err := sql.Open("sqlite", path)
	must(t, err)
	defer db.Close()
	tx, err := db.Begin()
	must(t, err)
	for name, table := range c.Tables {
		var columns []string
		for i, column := range table.Columns {
			columns = append(columns, fmt.Sprintf("%q %s", column, sqliteTypes[table.columnType(i)]))
		}
		_, err = tx.Exec(fmt.Sprintf("CREATE TABLE %q (%s)", name, strings.Join(columns, ", ")))
		must(t, err)
		for _, row := range table.Rows {
			_, err = tx.Exec(fmt.Sprintf("INSERT INTO %q VALUES (?%s)", name, strings.Repeat(", ?", len(row)-1)), row...)
			must(t, err)
		}
	}
	must(t, tx.Commit())
	return path
}

func write(t testing.TB, path string, data []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, data, 0o644))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
