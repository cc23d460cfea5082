package gamefiles

import (
	"fmt"
	"os"
	"path/filepath"
)

// Layout is the form that a client's files are in.
type Layout int

// The layouts.
const (
	Unpacked     Layout = iota + 1 // loose files under res
	Packed                         // packs, with an index in versions
	DatabaseOnly                   // no zones, names or bricks
)

func (l Layout) String() string {
	return map[Layout]string{Unpacked: "unpacked", Packed: "packed", DatabaseOnly: "database only"}[l]
}

const (
	fdbName    = "cdclient.fdb"
	sqliteName = "CDServer.sqlite"
	indexName  = "versions/primary.pki"
)

// place is where a client's parts are.
type place struct {
	layout   Layout
	database string // if there is only that
	res      string
	top      string // of a packed client
	disk     *disk
}

func locate(path string) (place, error) {
	info, err := os.Stat(path)
	if err != nil {
		return place{}, fmt.Errorf("the game client cannot be read: %w", err)
	}
	if !info.IsDir() {
		return place{layout: DatabaseOnly, database: path}, nil
	}
	if path, err = filepath.Abs(path); err != nil {
		return place{}, err
	}
	d := &disk{}
	for _, level := range []string{"client/res", "res", ""} {
		res := d.find(path, level)
		if res == "" {
			continue
		}
		hasDatabase := d.find(res, fdbName) != "" || d.find(res, sqliteName) != ""
		if top := topAbove(d, res); top != "" && d.find(res, "pack") != "" {
			return place{layout: Packed, res: res, top: top, disk: d}, nil
		}
		switch {
		case d.find(res, "pack") != "" && d.find(res, "maps") == "":
			return place{}, fmt.Errorf("the game client in %s is packed, and the index of its packs is not at %s",
				res, filepath.Join(res, "..", "..", indexName))
		case d.find(res, fdbName) != "" || hasDatabase && d.find(res, "maps") != "":
			return place{layout: Unpacked, res: res, disk: d}, nil
		case hasDatabase:
			return place{layout: DatabaseOnly, database: d.find(res, sqliteName)}, nil
		}
	}
	if _, err := os.ReadDir(path); err != nil {
		return place{}, fmt.Errorf("the game client cannot be read: %w", err)
	}
	return place{}, fmt.Errorf("there is no game client in %s: looked for %s, %s and a pack folder there, in res and in client/res", path, fdbName, sqliteName)
}

// topAbove finds the folder with the pack index, also when res was reached through a link.
func topAbove(d *disk, res string) string {
	resolved, _ := filepath.EvalSymlinks(res)
	for _, from := range []string{res, resolved} {
		if top := filepath.Join(from, "..", ".."); from != "" && d.find(top, indexName) != "" {
			return top
		}
	}
	return ""
}
