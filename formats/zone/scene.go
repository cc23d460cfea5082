package zone

import (
	"bytes"
	"fmt"

	"brickyard/formats/internal/cursor"
)

// Scene is a .lvl file.
type Scene struct {
	Revision uint32
	Objects  []Object
}

// Object is something that stands in a scene.
type Object struct {
	ID  uint64
	LOT int32
	Pose
	Scale  float32
	Config Config
}

const (
	chunkSignature = "CHNK"
	infoChunk      = 1000
	objectChunk    = 2001
)

// ReadScene reads a .lvl file, in chunks or in the older layout without them.
func ReadScene(file []byte) (*Scene, error) {
	c, scene := cursor.New(file), &Scene{}
	if bytes.HasPrefix(file, []byte(chunkSignature)) {
		scene.readChunks(c)
	} else {
		scene.readUnchunked(c)
	}
	if err := c.Err(); err != nil {
		return nil, fmt.Errorf("damaged scene file: %w", err)
	}
	return scene, nil
}

func (s *Scene) readChunks(c *cursor.Cursor) {
	enterChunk(c, 0, infoChunk)
	version := c.U32()
	s.Revision = c.U32()
	c.Skip(4) // where the lighting is
	if objects := c.U32(); objects != 0 {
		enterChunk(c, objects, objectChunk)
		s.readObjects(c, version)
	}
}

func enterChunk(c *cursor.Cursor, offset, kind uint32) {
	c.Seek(offset)
	c.Expect(chunkSignature)
	if found := c.U32(); found != kind {
		c.Fail("chunk %d is in the place of chunk %d", found, kind)
	}
	c.Skip(8) // versions and size
	c.Seek(c.U32())
}

func (s *Scene) readUnchunked(c *cursor.Cursor) {
	const oldest, newest = 30, 63
	version := uint32(c.U16())
	if version < oldest || version > newest {
		c.Fail("it has neither chunks nor a known version")
	}
	c.Skip(2)
	hasEditorSettings := c.U8() == 0 && version >= 37
	if version >= 37 {
		s.Revision = c.U32()
	}
	skipLighting(c, version)
	if c.Str32(); version >= 34 { // the sky, and its layers
		for range 5 {
			c.Str32()
		}
	}
	if hasEditorSettings {
		c.Skip(4)
		c.Skip(c.Count(vec3Size) * vec3Size)
	}
	s.readObjects(c, version)
}

func skipLighting(c *cursor.Cursor, version uint32) {
	skipIf := func(present bool, size int) {
		if present {
			c.Skip(size)
		}
	}
	skipIf(version >= 45, 4)  // blend time
	c.Skip(4 * vec3Size)      // three colours and a direction
	skipIf(version >= 39, 48) // draw distances
	if version >= 40 {
		c.Skip(c.Count(12) * 12) // culling groups
	}
	skipIf(version >= 31 && version < 39, 8) // fog distances
	skipIf(version >= 31, vec3Size)          // fog colour
	skipIf(version >= 36, vec3Size)          // sunlight
	skipIf(version < 42, vec3Size)           // the editor's camera
	skipIf(version >= 33 && version < 42, quatSize)
}

func (s *Scene) readObjects(c *cursor.Cursor, version uint32) {
	const leastObjectSize, shaderNameSize, shaderSettingSize = 48, 64, 85
	for range c.Count(leastObjectSize) {
		object := Object{ID: c.U64(), LOT: int32(c.U32())}
		if version >= 38 {
			c.Skip(4) // node type
		}
		if version >= 32 {
			c.Skip(4) // render group
		}
		object.Pose, object.Scale, object.Config = Pose{c.Vec3(), c.Vec4()}, c.F32(), parseConfig(c.Wide32())
		if settings := c.Count(shaderSettingSize); settings > 0 {
			c.Skip(shaderNameSize + settings*shaderSettingSize)
		}
		if c.Err() != nil {
			return
		}
		s.Objects = append(s.Objects, object)
	}
}
