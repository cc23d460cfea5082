// Package brickdb reads the game client's brick database, brickdb.zip, and its bricks' geometry.
//
// This package is not offered to other programs.
package brickdb

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"brickyard/formats/bricks"
)

// The most XML that is read from one entry, and from all together.
const (
	maxEntryBytes = 1 << 20
	maxTotalBytes = 64 << 20
)

// Database is what a server needs of brickdb.zip.
type Database struct {
	Colors map[int32]bricks.Color // by material id; they have no names
	// Shapes gives, for each design, the one whose geometry files it uses: itself, unless it is an alias.
	Shapes  map[int32]int32
	Damaged map[string]error // entries that were left out, by name
}

// Read reads brickdb.zip.
func Read(file []byte) (*Database, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no entry is written to disk
		return nil, fmt.Errorf("damaged brick database: %w", err)
	}
	db := &Database{Colors: map[int32]bricks.Color{}, Shapes: map[int32]int32{}, Damaged: map[string]error{}}
	var total uint64
	for _, entry := range archive.File {
		folder, name := path.Split(strings.ToLower(strings.ReplaceAll(entry.Name, `\`, "/")))
		design, isDesign := parseID(strings.TrimSuffix(name, ".xml"))
		var visit func(xml.StartElement) bool
		switch {
		case name == "materials.xml":
			visit = db.addColor
		case path.Base(folder) == "primitives" && isDesign:
			db.Shapes[design] = design
			visit = func(element xml.StartElement) bool { return db.addAliases(design, element) }
		default:
			continue
		}
		if total += min(entry.UncompressedSize64, maxEntryBytes); total > maxTotalBytes {
			return nil, fmt.Errorf("the brick database has more than %d MiB of XML", maxTotalBytes>>20)
		}
		if err := walk(entry, visit); err != nil {
			db.Damaged[entry.Name] = err
		}
	}
	return db, nil
}

// walk visits an entry's elements for as long as visit asks for more.
func walk(entry *zip.File, visit func(xml.StartElement) (more bool)) error {
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	decoder := xml.NewDecoder(transform.NewReader(io.LimitReader(content, maxEntryBytes), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // only digits are used
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if element, ok := token.(xml.StartElement); ok && !visit(element) {
			return nil
		}
	}
}

func (db *Database) addColor(element xml.StartElement) bool {
	if id, ok := parseID(attribute(element, "MatID")); ok {
		channel := func(name string) uint32 {
			value, ok := parseID(attribute(element, name))
			if !ok {
				return 255
			}
			return uint32(min(value, 255))
		}
		db.Colors[id] = bricks.Color{ID: id, RGB: channel("Red")<<16 | channel("Green")<<8 | channel("Blue"), Clear: channel("Alpha") < 255}
	}
	return true
}

// addAliases stops at the first element after the annotations: the rest is long, and is about physics.
func (db *Database) addAliases(design int32, element xml.StartElement) bool {
	for text := range strings.FieldsFuncSeq(attribute(element, "aliases"), func(r rune) bool { return r == ';' || r == ',' }) {
		if alias, ok := parseID(text); ok && db.Shapes[alias] == 0 {
			db.Shapes[alias] = design
		}
	}
	return element.Name.Local != "Collision" && element.Name.Local != "Connectivity"
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if strings.EqualFold(a.Name.Local, name) {
			return a.Value
		}
	}
	return ""
}

func parseID(text string) (int32, bool) {
	id, err := strconv.ParseUint(strings.TrimSpace(text), 10, 31)
	return int32(id), err == nil
}
