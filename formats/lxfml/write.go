package lxfml

import "math"

// Ties say which bricks hold together, by their indexes. A brick that none names is loose.
type Ties struct {
	Rigids [][]int // each becomes a rigid system of one rigid
	Groups []Group
}

// Group is bricks that a builder has grouped. It does not repeat the bricks of the groups inside it.
type Group struct {
	Bricks []int
	Groups []Group
}

// Write makes a document as the client would save it. It checks nothing, so it can also make builds
// that Split refuses; only an index outside bricks panics.
func Write(bricks []Brick, ties Ties) []byte {
	d := &document{}
	for _, brick := range bricks {
		d.addBrick(brick.Design)
		for _, part := range brick.Parts {
			d.addPart(part.Design, d.keepIDs(part.Materials), d.keepIDs(part.Decoration))
			for _, place := range part.Bones {
				d.addBone(&place, d.keepNumbers(place[:rotationSize], asTheClient))
			}
		}
	}
	for _, members := range ties.Rigids {
		d.addSystem()
		d.addRigid(rigidRow{bones: d.keepMembers(members, d.bonesOf)})
	}
	d.addGroups(ties.Groups, 0)
	return newPrinter(d, asTheClient, math.MaxInt).print(d.whole(), [3]float32{})
}

func (d *document) addGroups(groups []Group, depth int32) {
	partsOf := func(brick int32) run { return d.bricks[brick].parts }
	for _, group := range groups {
		d.addGroup(groupRow{depth: depth, parts: d.keepMembers(group.Bricks, partsOf)})
		d.addGroups(group.Groups, depth+1)
	}
}

func (d *document) keepMembers(bricks []int, rowsOf func(brick int32) run) run {
	start := len(d.members)
	for _, brick := range bricks {
		rows := rowsOf(int32(brick))
		for row := rows.start; row < rows.end; row++ {
			d.members = append(d.members, row)
		}
	}
	return runOf(start, len(d.members))
}

func (d *document) keepIDs(ids []int32) run {
	text := d.text
	for i, id := range ids {
		if i > 0 {
			text = append(text, ',')
		}
		text = appendInt(text, id)
	}
	return d.keepText(text)
}
