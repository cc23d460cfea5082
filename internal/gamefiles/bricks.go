package gamefiles

import (
	"fmt"
	"io/fs"
	"math"
	"strconv"
	"sync"

	"brickyard/formats/brickdb"
	"brickyard/formats/bricks"
)

const (
	brickDatabaseName = "brickdb.zip"

	maxPieces         = 32 // of one design
	maxMeshCacheBytes = 64 << 20
)

// levelsOfDetail are tried in this order. The middle one is fine enough for a picture.
var levelsOfDetail = []string{"lod1", "lod0", "lod2"}

// Color finds a material in the client's palette. A nil Client has none.
func (c *Client) Color(material int32) (bricks.Color, bool) {
	if c == nil {
		return bricks.Color{}, false
	}
	color, ok := c.colors[material]
	if known, isKnown := bricks.ColorByID(material); ok && isKnown {
		color.Name = known.Name
	}
	return color, ok
}

// readPalette prefers the brick database, which has more colours than the table.
func (c *Client) readPalette(db *database) {
	if c.files != nil {
		if found, ok := parse(c, brickDatabaseName, "the bricks' colours and aliases", brickdb.Read); ok {
			c.colors, c.shapes = found.Colors, found.Shapes
			for entry, err := range found.Damaged {
				c.miss(c.files.describe(brickDatabaseName+"/"+entry), "the bricks' colours and aliases", err)
			}
		}
	}
	if len(c.colors) > 0 {
		return
	}
	c.eachIfThere(db, "the bricks' colours", "BrickColors", "legopaletteid red green blue alpha", func(r row) {
		channel := func(i int) uint32 { return uint32(math.Round(255*min(max(r.number(i), 0), 1))) & 0xFF }
		c.colors[r.int(0)] = bricks.Color{ID: r.int(0), RGB: channel(1)<<16 | channel(2)<<8 | channel(3), Clear: channel(4) < 255}
	})
}

// Mesh gives a design's geometry. Piece i takes the part's i-th material. The pieces are shared and
// must not be changed. A nil Client has none.
func (c *Client) Mesh(design int32) (pieces []bricks.Mesh, ok bool) {
	if c == nil || c.files == nil {
		return nil, false
	}
	if shape, listed := c.shapes[design]; listed {
		design = shape
	}
	pieces = c.meshes.get(design, c.readMesh)
	return pieces, pieces != nil
}

func (c *Client) readMesh(design int32) (pieces []bricks.Mesh) {
	purpose := fmt.Sprintf("the shape of design %d", design)
	nameAt := func(level string) string { return fmt.Sprintf("brickprimitives/%s/%d.g", level, design) }
	for _, level := range levelsOfDetail {
		for name := nameAt(level); len(pieces) < maxPieces && c.files.has(name); name = nameAt(level) + strconv.Itoa(len(pieces)) {
			piece, ok := parse(c, name, purpose, brickdb.ReadGeometry)
			if !ok {
				return nil
			}
			pieces = append(pieces, piece)
		}
		if pieces != nil {
			return pieces
		}
	}
	// Players can name any design, so only those that the client claims to have are missed.
	if _, listed := c.shapes[design]; listed {
		c.miss(c.files.describe(nameAt(levelsOfDetail[0])), purpose, fs.ErrNotExist)
	}
	return nil
}

// meshCache also remembers the designs that have no geometry. When it is full it drops some at random.
type meshCache struct {
	mu       sync.Mutex
	byDesign map[int32][]bricks.Mesh
	bytes    int
}

func (m *meshCache) get(design int32, read func(int32) []bricks.Mesh) []bricks.Mesh {
	m.mu.Lock()
	defer m.mu.Unlock()
	if pieces, ok := m.byDesign[design]; ok {
		return pieces
	}
	if m.byDesign == nil {
		m.byDesign = map[int32][]bricks.Mesh{}
	}
	pieces := read(design)
	m.byDesign[design] = pieces
	m.bytes += weight(pieces)
	for other, dropped := range m.byDesign {
		if m.bytes <= maxMeshCacheBytes {
			break
		}
		delete(m.byDesign, other)
		m.bytes -= weight(dropped)
	}
	return pieces
}

func weight(pieces []bricks.Mesh) int {
	bytes := 256 // for the entry itself
	for _, piece := range pieces {
		bytes += 12*(len(piece.Positions)+len(piece.Normals)) + 4*len(piece.Indices)
	}
	return bytes
}
