package zone

import "brickyard/formats/internal/cursor"

// Property is the path around the ground that can be built on.
type Property struct {
	Name      string // as shown to players
	Outline   [][3]float32
	MaxHeight float32 // 0 if the file has none
}

// Spawner is a path whose points each may hold an object.
type Spawner struct {
	ID     uint64
	LOT    int32
	Alive  uint32 // how many it keeps
	Active bool   // whether it starts without a script's word
	Nodes  []Node
}

// Node is a point of a spawner.
type Node struct {
	Pose
	Config Config
}

const (
	movementPath = iota
	platformPath
	propertyPath
	cameraPath
	spawnerPath
	buildAreaPath
	racePath
	railPath
)

const (
	vec3Size = 12
	quatSize = 16
)

// Paths carry no length, so each kind has to be understood to get past it.
func (z *Zone) readPaths(c *cursor.Cursor) {
	const leastPathSize = 21
	if c.U32() == 0 { // the size of what follows
		return
	}
	c.Skip(4) // its version
	for range c.Count(leastPathSize) {
		version := c.U32()
		c.Wide8() // its name
		if version <= 2 {
			c.Wide8()
		}
		kind := c.U32()
		c.Skip(8) // flags and behaviour
		if c.Err() != nil {
			return
		}
		switch kind {
		case propertyPath:
			z.Properties = append(z.Properties, readProperty(c, version))
		case spawnerPath:
			z.Spawners = append(z.Spawners, readSpawner(c, version))
		default:
			skipPath(c, kind, version)
		}
	}
}

func readProperty(c *cursor.Cursor, version uint32) (p Property) {
	c.Skip(20) // shape, price, rental time and linked zone
	if version >= 5 {
		p.Name = c.Wide8()
		c.Wide32()
	}
	if version >= 6 {
		c.Skip(4) // type
	}
	if version >= 7 {
		c.Skip(12) // clone limit, reputation and period
	}
	if version >= 8 {
		c.Skip(4 + vec3Size) // achievement and position
		p.MaxHeight = c.F32()
	}
	for range c.Count(vec3Size) {
		p.Outline = append(p.Outline, c.Vec3())
	}
	return p
}

func readSpawner(c *cursor.Cursor, version uint32) (s Spawner) {
	s.LOT = int32(c.U32())
	c.Skip(8) // respawn time and the most it ever makes
	s.Alive, s.ID = c.U32(), c.U64()
	s.Active = version < 9 || c.U8() != 0
	for range c.Count(vec3Size + quatSize + 4) {
		s.Nodes = append(s.Nodes, Node{Pose{c.Vec3(), c.Vec4()}, readPairs(c)})
	}
	return s
}

func skipPath(c *cursor.Cursor, kind, version uint32) {
	switch {
	case kind > railPath:
		c.Fail("a path has the unknown kind %d", kind)
	case kind == platformPath && version >= 18:
		c.Skip(1)
	case kind == platformPath && version >= 13:
		c.Wide8()
	case kind == cameraPath:
		if c.Wide8(); version >= 14 {
			c.Skip(1)
		}
	}
	for range c.Count(vec3Size) {
		c.Skip(vec3Size)
		switch kind {
		case movementPath:
			readPairs(c)
		case platformPath:
			if c.Skip(quatSize + 9); version >= 13 {
				c.Wide8()
				c.Wide8()
			}
		case cameraPath:
			c.Skip(quatSize + 20)
		case racePath:
			c.Skip(quatSize + 14)
		case railPath:
			if c.Skip(quatSize); version >= 17 {
				c.Skip(4)
			}
			readPairs(c)
		}
	}
}

func readPairs(c *cursor.Cursor) Config {
	config := Config{}
	for range c.Count(2) {
		config.add(c.Wide8(), c.Wide8())
	}
	return config
}
