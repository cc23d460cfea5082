package lxfml

// Brick is one inventory item, placed.
type Brick struct {
	Design int32
	Parts  []Part
}

// Part is one moulded piece of a brick. Most bricks have one, of the brick's own design.
type Part struct {
	Design     int32
	Materials  []int32 // by surface: the first is the colour, and 0 means "as the first"
	Decoration []int32
	Bones      []Transformation // one, or several along a flexible part
}

// NewBrick is a brick of one part and one colour.
func NewBrick(design, material int32, place Transformation) Brick {
	return Brick{design, []Part{{Design: design, Materials: []int32{material}, Bones: []Transformation{place}}}}
}

// Bricks lists the bricks of a document in its order. It reads all that Split reads.
func Bricks(xml []byte) ([]Brick, error) {
	d, err := read(xml)
	if err != nil {
		return nil, err
	}
	return d.list(), nil
}

func (d *document) list() []Brick {
	bones := make([]Transformation, len(d.bones))
	for i := range d.bones {
		bones[i] = d.bones[i].place
	}
	parts := make([]Part, len(d.parts))
	for i, part := range d.parts {
		own := bones[part.bones.start:part.bones.end:part.bones.end]
		parts[i] = Part{part.design, d.ids(part.materials), d.ids(part.decoration), own}
	}
	bricks := make([]Brick, len(d.bricks))
	for i, brick := range d.bricks {
		bricks[i] = Brick{brick.design, parts[brick.parts.start:brick.parts.end:brick.parts.end]}
	}
	return bricks
}

func (d *document) ids(text run) (ids []int32) {
	for list := within(d.text, text); len(list) > 0; {
		var item []byte
		item, list, _ = cutItem(list)
		id, _ := parseID(item) // checked when it was read
		ids = append(ids, id)
	}
	return ids
}
