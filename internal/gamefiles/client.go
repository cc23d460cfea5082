// Package gamefiles reads an operator's copy of the game client, and makes a catalogue of it.
// It only reads. Apart from the database, a file that is absent or damaged is named once and done without.
//
// This package is not offered to other programs.
package gamefiles

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"sync"

	"brickyard/core/catalog"
	"brickyard/formats/bricks"
	"brickyard/net/wire"
)

// Client is an open copy of the game's files. It is safe for concurrent use.
type Client struct {
	log     *slog.Logger
	layout  Layout
	files   *files // nil if there is only a database
	catalog *catalog.Catalog
	colors  map[int32]bricks.Color
	shapes  map[int32]int32
	meshes  meshCache
	models  map[wire.LOT]string // the files of premade models

	mu      sync.Mutex
	missing []Missing
	named   map[string]bool
}

// Missing is something that was wanted from the client and is absent or cannot be used.
type Missing struct {
	Path string // the file that was tried
	For  string // such as "the bricks of LOT 12504" or "map 1150"
	Err  error  // wraps fs.ErrNotExist if the file is absent
}

func (m Missing) String() string { return fmt.Sprintf("%s, wanted for %s: %v", m.Path, m.For, m.Err) }

// Open reads the client whose top folder, client folder or res folder is at path, or a CDServer.sqlite.
// A nil log discards.
func Open(path string, log *slog.Logger) (*Client, error) {
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	c := &Client{log: log, named: map[string]bool{}, colors: map[int32]bricks.Color{}}
	if err := c.load(path); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	log.Info("read the game client", "layout", c.layout.String(), "items", len(c.catalog.Items()), "maps", len(c.catalog.Maps()), "missing", len(c.missing))
	return c, nil
}

func (c *Client) load(path string) error {
	place, err := locate(path)
	if err != nil {
		return err
	}
	if c.layout = place.layout; c.layout != DatabaseOnly {
		c.files = newFiles(place, c.miss)
	}
	db, err := c.openDatabase(place)
	if err != nil {
		return err
	}
	defer db.close()
	if c.catalog, err = c.readCatalog(db); err != nil {
		return err
	}
	c.readPalette(db)
	return nil
}

// Catalog is the client's items, maps and names.
func (c *Client) Catalog() *catalog.Catalog { return c.catalog }

// Layout says what Open found.
func (c *Client) Layout() Layout { return c.layout }

// Missing lists what has been wanted so far and could not be had. Geometry is wanted only by Mesh.
func (c *Client) Missing() []Missing {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.missing)
}

// Close closes the packs. The catalogue stays usable. A nil Client may be closed.
func (c *Client) Close() error {
	if c == nil || c.files == nil {
		return nil
	}
	return c.files.close()
}

// miss notes that a file cannot be used, once however often it is wanted.
func (c *Client) miss(path, purpose string, err error) {
	if errors.Is(err, errAlreadyNamed) || errors.Is(err, fs.ErrClosed) {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if key := fold(path) + "\x00" + err.Error(); !c.named[key] {
		c.named[key] = true
		c.missing = append(c.missing, Missing{path, purpose, err})
		c.log.Warn("doing without a part of the game client", "path", path, "for", purpose, "error", err)
	}
}

// parse reads a resource with a format's reader, and notes a failure of either.
func parse[T any](c *Client, name, purpose string, read func([]byte) (T, error)) (result T, ok bool) {
	data, err := c.files.read(name, maxFileBytes)
	if err == nil {
		result, err = read(data)
	}
	if err != nil {
		c.miss(c.files.describe(name), purpose, err)
	}
	return result, err == nil
}
