package lxfml

const (
	documentStart = `<?xml version="1.0" encoding="UTF-8" standalone="no" ?>` + "\r\n" +
		`<LXFML versionMajor="5" versionMinor="0">` + "\r\n" +
		"  <Meta>\r\n" +
		`    <Application name="LEGO Universe" versionMajor="0" versionMinor="0"/>` + "\r\n" +
		`    <Brand name="LEGOUniverse"/>` + "\r\n" +
		`    <BrickSet version="457"/>` + "\r\n" +
		"  </Meta>\r\n" +
		"  <Bricks>\r\n"
	beforeSystems = "  </Bricks>\r\n  <RigidSystems>\r\n"
	beforeGroups  = "  </RigidSystems>\r\n  <GroupSystems>\r\n    <GroupSystem>\r\n"
	documentEnd   = "    </GroupSystem>\r\n  </GroupSystems>\r\n</LXFML>\r\n"
)

// printer writes pieces of a document as the client would. Each numbers its refIDs from 0 without gaps.
type printer struct {
	doc   *document
	start string // all that comes before the first brick
	spell spelling
	limit int    // once a document is longer, it is left unfinished
	out   []byte // reused by the next print

	spellings recentSpellings

	partID, boneID, rigidID []int32 // by row
	parts, bones, rigids    int32   // printed so far in this piece
}

func newPrinter(d *document, spell spelling, limit int) *printer {
	return &printer{
		doc:     d,
		start:   documentStart,
		spell:   spell,
		limit:   limit,
		partID:  make([]int32, len(d.parts)),
		boneID:  make([]int32, len(d.bones)),
		rigidID: make([]int32, len(d.rigids)),
	}
}

func (p *printer) print(piece piece, center [3]float32) []byte {
	const frameSize, brickSize, tieSize = 480, 290, 240 // typical, to spare most regrowth
	p.out = emptied(p.out, frameSize+brickSize*len(piece.bricks)+tieSize*(len(piece.systems)+len(piece.trees)))
	p.parts, p.bones, p.rigids = 0, 0, 0

	p.put(p.start)
	var pace pacer
	for id, brick := range piece.bricks {
		pace.reach(len(p.out))
		p.brick(int32(id), p.doc.bricks[brick], center)
	}
	p.put(beforeSystems)
	for _, system := range piece.systems {
		pace.reach(len(p.out))
		p.system(p.doc.systems[system])
	}
	p.put(beforeGroups)
	for _, tree := range piece.trees {
		p.tree(within(p.doc.groups, p.doc.trees[tree]))
	}
	p.put(documentEnd)
	return p.out
}

func (p *printer) brick(id int32, brick brickRow, center [3]float32) {
	p.putInt(`    <Brick refID="`, id)
	p.putInt(`" designID="`, brick.design)
	p.put("\">\r\n")
	for row := brick.parts.start; row < brick.parts.end && !p.full(); row++ {
		part := &p.doc.parts[row]
		p.partID[row] = p.parts
		p.putInt(`      <Part refID="`, p.parts)
		p.parts++
		p.putInt(`" designID="`, part.design)
		p.putText(`" materials="`, part.materials, defaultMaterial)
		if !part.decoration.empty() {
			p.putText(`" decoration="`, part.decoration, "")
		}
		p.put("\">\r\n")
		for row := part.bones.start; row < part.bones.end && !p.full(); row++ {
			p.boneID[row] = p.bones
			p.putInt(`        <Bone refID="`, p.bones)
			p.bones++
			p.putPlace(&p.doc.bones[row], center)
			p.put("\">\r\n        </Bone>\r\n")
		}
		p.put("      </Part>\r\n")
	}
	p.put("    </Brick>\r\n")
}

func (p *printer) putPlace(bone *boneRow, center [3]float32) {
	p.putText(`" transformation="`, bone.rotation, "")
	p.put(",")
	at := bone.place[rotationSize:]
	for axis := range center {
		if axis > 0 {
			p.put(",")
		}
		p.out = p.spellings.append(p.out, at[axis]-center[axis], p.spell)
	}
}

// system leaves rigids where they were built: that is what the client is known to accept.
func (p *printer) system(system systemRow) {
	d := p.doc
	p.put("    <RigidSystem>\r\n")
	for row := system.rigids.start; row < system.rigids.end && !p.full(); row++ {
		rigid := d.rigids[row]
		if rigid.bones.empty() {
			continue
		}
		p.rigidID[row] = p.rigids
		p.putInt(`      <Rigid refID="`, p.rigids)
		p.rigids++
		if rigid.transformation.empty() {
			p.putPlace(&d.bones[d.members[rigid.bones.start]], [3]float32{})
		} else {
			p.putText(`" transformation="`, rigid.transformation, "")
		}
		p.putIDs(`" boneRefs="`, rigid.bones, p.boneID)
		p.put("\"/>\r\n")
	}
	for _, joint := range within(d.joints, system.joints) {
		if p.full() || d.rigids[joint.ends[0].rigid].bones.empty() || d.rigids[joint.ends[1].rigid].bones.empty() {
			continue
		}
		p.putText(`      <Joint type="`, joint.kind, "")
		p.put("\">\r\n")
		for _, end := range joint.ends {
			p.putInt(`        <RigidRef rigidRef="`, p.rigidID[end.rigid])
			p.putText(`" a="`, end.a, "")
			p.putText(`" z="`, end.z, "")
			p.putText(`" t="`, end.t, "")
			p.put("\"/>\r\n")
		}
		p.put("      </Joint>\r\n")
	}
	p.put("    </RigidSystem>\r\n")
}

func (p *printer) tree(groups []groupRow) {
	for i, group := range groups {
		if p.full() {
			return
		}
		p.indentGroup(group.depth)
		p.putText(`<Group transformation="`, group.transformation, "1,0,0,0,1,0,0,0,1,0,0,0")
		p.putText(`" pivot="`, group.pivot, "0,0,0")
		p.putIDs(`" partRefs="`, group.parts, p.partID)
		nextDepth := int32(0)
		if i+1 < len(groups) {
			nextDepth = groups[i+1].depth
		}
		if nextDepth > group.depth {
			p.put("\">\r\n")
			continue
		}
		p.put("\"/>\r\n")
		for depth := group.depth - 1; depth >= nextDepth; depth-- {
			p.indentGroup(depth)
			p.put("</Group>\r\n")
		}
	}
}

// indentGroup stops at a depth that real builds seldom pass, so nesting cannot multiply the output.
func (p *printer) indentGroup(depth int32) {
	const deepest = "                      "
	p.put(deepest[:min(6+2*int(depth), len(deepest))])
}

func (p *printer) full() bool { return len(p.out) > p.limit }

func (p *printer) put(text string) { p.out = append(p.out, text...) }

func (p *printer) putInt(before string, number int32) {
	p.out = appendInt(append(p.out, before...), number)
}

func (p *printer) putText(before string, text run, ifEmpty string) {
	p.put(before)
	if text.empty() {
		p.put(ifEmpty)
	}
	p.out = append(p.out, within(p.doc.text, text)...)
}

func (p *printer) putIDs(before string, members run, idOf []int32) {
	p.put(before)
	separator := ""
	for _, row := range within(p.doc.members, members) {
		p.putInt(separator, idOf[row])
		separator = ","
	}
}
