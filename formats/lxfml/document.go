package lxfml

// document is a build as flat tables. They hold no pointers, so a large one costs the collector nothing.
type document struct {
	bricks  []brickRow
	parts   []partRow
	bones   []boneRow
	systems []systemRow
	rigids  []rigidRow
	joints  []jointRow
	trees   []run // of groups: a top-level group and all inside it
	groups  []groupRow

	members []int32 // the bones of rigids and the parts of groups
	text    []byte  // checked values, ready to print
}

// run is a range of rows in one of the tables.
type run struct{ start, end int32 }

func runOf(start, end int) run { return run{int32(start), int32(end)} }
func (r run) empty() bool      { return r.start == r.end }

func within[T any](table []T, r run) []T { return table[r.start:r.end] }
func last[T any](table []T) *T           { return &table[len(table)-1] }

// emptyAtEnd is a run that grows as rows are added to table.
func emptyAtEnd[T any](table []T) run { return runOf(len(table), len(table)) }

type brickRow struct {
	design int32
	parts  run
}

type partRow struct {
	brick, design         int32
	materials, decoration run // of text
	bones                 run
}

type boneRow struct {
	brick    int32
	place    Transformation
	rotation run // of text
}

type systemRow struct{ rigids, joints run }

type rigidRow struct {
	transformation run // of text; empty for "as its first bone"
	bones          run // of members; a rigid with none is not printed
}

type jointRow struct {
	kind run // of text
	ends [2]jointEnd
}

type jointEnd struct {
	rigid   int32
	a, z, t run // of text
}

type groupRow struct {
	depth                 int32
	transformation, pivot run // of text; empty for the identity and zero
	parts                 run // of members
}

func (d *document) addBrick(design int32) {
	d.bricks = append(d.bricks, brickRow{design: design, parts: emptyAtEnd(d.parts)})
}

func (d *document) addPart(design int32, materials, decoration run) {
	d.parts = append(d.parts, partRow{int32(len(d.bricks) - 1), design, materials, decoration, emptyAtEnd(d.bones)})
	last(d.bricks).parts.end++
}

func (d *document) addBone(place *Transformation, rotation run) {
	d.bones = append(d.bones, boneRow{int32(len(d.bricks) - 1), *place, rotation})
	last(d.parts).bones.end++
}

func (d *document) addSystem() {
	d.systems = append(d.systems, systemRow{emptyAtEnd(d.rigids), emptyAtEnd(d.joints)})
}

func (d *document) addRigid(rigid rigidRow) {
	d.rigids = append(d.rigids, rigid)
	last(d.systems).rigids.end++
}

func (d *document) addJoint(joint jointRow) {
	d.joints = append(d.joints, joint)
	last(d.systems).joints.end++
}

func (d *document) addGroup(group groupRow) {
	if group.depth == 0 {
		d.trees = append(d.trees, emptyAtEnd(d.groups))
	}
	d.groups = append(d.groups, group)
	last(d.trees).end++
}

// keepText takes on text, which is d.text with something appended, and returns where that is.
func (d *document) keepText(text []byte) run {
	added := runOf(len(d.text), len(text))
	d.text = text
	return added
}

func (d *document) keepNumbers(numbers []float32, spell spelling) run {
	return d.keepText(appendNumbers(d.text, numbers, spell))
}

// bonesOf is the bones of all of a brick's parts.
func (d *document) bonesOf(brick int32) run {
	parts := within(d.parts, d.bricks[brick].parts)
	if len(parts) == 0 {
		return run{}
	}
	return run{parts[0].bones.start, last(parts).bones.end}
}
