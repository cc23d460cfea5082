package lxfml

import (
	"errors"
	"io"
	"slices"
)

// element is what a tag means where it stands. Cameras and building instructions reuse names and
// attributes, so a name alone says nothing.
type element uint8

const (
	ignored element = iota
	outside
	root
	brickList
	brick
	part
	bone
	systemList
	system
	rigid
	joint
	rigidRef
	groupSystemList
	groupSystem
	group
	scene
	sceneModel
	sceneGroup
	scenePart
	sceneJoint
	sceneGroupRef
	elementCount
)

type child struct {
	name string
	is   element
}

var children = [elementCount][]child{
	outside:         {{"LXFML", root}},
	root:            {{"Bricks", brickList}, {"RigidSystems", systemList}, {"GroupSystems", groupSystemList}, {"Scene", scene}},
	brickList:       {{"Brick", brick}},
	brick:           {{"Part", part}},
	part:            {{"Bone", bone}},
	systemList:      {{"RigidSystem", system}},
	system:          {{"Rigid", rigid}, {"Joint", joint}},
	joint:           {{"RigidRef", rigidRef}},
	groupSystemList: {{"GroupSystem", groupSystem}},
	groupSystem:     {{"Group", group}},
	group:           {{"Group", group}},
	scene:           {{"Model", sceneModel}},
	sceneModel:      {{"Group", sceneGroup}, {"Part", scenePart}, {"Joint", sceneJoint}},
	sceneGroup:      {{"Group", sceneGroup}, {"Part", scenePart}, {"Joint", sceneJoint}},
	sceneJoint:      {{"GroupRef", sceneGroupRef}},
}

func (e element) child(name []byte) element {
	for _, c := range children[e] {
		if c.name == string(name) {
			return c.is
		}
	}
	return ignored
}

const (
	noDesign        = -1
	defaultMaterial = "1" // white
)

// reader fills a document from one pass of the scanner.
type reader struct {
	scanner
	doc     document
	records int

	brickStart         int // offset of the open brick's tag
	groupDepth         int32
	boneKeys, partKeys namespace
	rigidKeys          []key       // of the open system
	joints             []readJoint // of the open system
	scene              sceneReader
	rotations          recentRotations
}

// readJoint is a joint whose rigids are yet to be found.
type readJoint struct {
	jointRow
	rigids [2]key
	read   int // how many ends
}

func read(xml []byte) (*document, error) { return new(reader).read(xml) }

// read reuses the memory of the document that it returned before.
func (r *reader) read(xml []byte) (*document, error) {
	if len(xml) > MaxBytes {
		return nil, errTooManyBytes
	}
	src, err := decodeText(xml)
	if err != nil {
		return nil, err
	}
	r.restart(src)
	defer func() { r.scanner = scanner{} }() // a pooled reader must not keep the text alive
	path := []element{outside}
	var pace pacer
	for {
		pace.reach(r.at)
		isStart, err := r.next()
		switch {
		case err == nil && isStart:
			path = append(path, last(path).child(r.name))
			err = r.start(*last(path))
		case err == nil:
			err = r.end(*last(path))
			path = path[:len(path)-1]
		case errors.Is(err, io.EOF):
			r.resolve()
			r.scene.addTo(&r.doc)
			return &r.doc, nil
		}
		if err != nil {
			return nil, err
		}
	}
}

// restart empties the tables, and sizes them for a build as the client saves it.
func (r *reader) restart(src []byte) {
	const bytesPerBrick, textPerBrick = 240, 48
	bricks, d := len(src)/bytesPerBrick, &r.doc
	*r = reader{
		scanner: newScanner(src),
		doc: document{
			bricks: emptied(d.bricks, bricks), parts: emptied(d.parts, bricks), bones: emptied(d.bones, bricks),
			systems: d.systems[:0], rigids: d.rigids[:0], joints: d.joints[:0], trees: d.trees[:0], groups: d.groups[:0],
			members: emptied(d.members, bricks), text: emptied(d.text, bricks*textPerBrick),
		},
		boneKeys: namespace{emptied(r.boneKeys.declared, bricks), emptied(r.boneKeys.named, bricks)},
		partKeys: namespace{emptied(r.partKeys.declared, bricks), r.partKeys.named[:0]},
	}
}

func emptied[T any](table []T, room int) []T { return slices.Grow(table[:0], room) }

func (r *reader) start(e element) error {
	switch e {
	case ignored:
		if len(r.open) == 1 {
			return r.damaged("the document is <%.40s>, not <LXFML>", r.name)
		}
		return nil
	case brick:
		return r.startBrick()
	case rigidRef:
		r.readRigidRef()
		return nil
	}
	if r.records++; r.records > maxRecords {
		return r.tooLarge("more than %d parts, bones, rigids, joints and groups", maxRecords)
	}
	switch e {
	case part:
		return r.readPart()
	case bone:
		return r.readBone()
	case system:
		r.doc.addSystem()
	case rigid:
		r.rigidKeys = append(r.rigidKeys, r.ownKey())
		r.doc.addRigid(rigidRow{r.optionalNumbers("transformation", 12), r.boneKeys.addList(r.attribute("boneRefs"))})
		return r.checkReferences()
	case joint:
		r.joints = append(r.joints, readJoint{jointRow: jointRow{kind: r.jointKind()}})
	case group:
		parts := r.partKeys.addList(r.attribute("partRefs"))
		r.doc.addGroup(groupRow{r.groupDepth, r.optionalNumbers("transformation", 12), r.optionalNumbers("pivot", 3), parts})
		r.groupDepth++
		return r.checkReferences()
	case sceneGroup, scenePart, sceneJoint, sceneGroupRef:
		return r.startInScene(e)
	}
	return nil
}

func (r *reader) end(e element) error {
	switch e {
	case brick:
		if r.doc.bonesOf(int32(len(r.doc.bricks) - 1)).empty() {
			return damaged("line %d: a brick has no bone, so it has no place", r.line(r.brickStart))
		}
	case system:
		r.endSystem()
	case group:
		r.groupDepth--
	case sceneGroup:
		r.scene.open = r.scene.open[:len(r.scene.open)-1]
	}
	return nil
}

func (r *reader) startBrick() error {
	if err := r.checkRoomForBrick(); err != nil {
		return err
	}
	design, err := r.design("designID", noDesign)
	r.doc.addBrick(design)
	r.brickStart = r.tagStart
	return err
}

func (r *reader) checkRoomForBrick() error {
	if len(r.doc.bricks)+len(r.scene.designs) >= MaxBricks {
		return r.tooLarge("more than %d bricks", MaxBricks)
	}
	return nil
}

func (r *reader) checkReferences() error {
	if len(r.boneKeys.named)+len(r.partKeys.named) > maxReferences {
		return r.tooLarge("more than %d references to bones and parts", maxReferences)
	}
	return nil
}

func (r *reader) readPart() error {
	owner := last(r.doc.bricks)
	design, materials, err := r.designAndMaterials(owner.design, "materials")
	if err != nil {
		return err
	}
	if owner.design == noDesign {
		owner.design = design
	}
	var decoration run // version 9 names prints in ways that the client does not know
	if text, ok := appendIDs(r.doc.text, trimSpace(r.attribute("decoration"))); ok {
		decoration = r.doc.keepText(text)
	}
	r.doc.addPart(design, materials, decoration)
	r.partKeys.declared = append(r.partKeys.declared, r.ownKey())
	return nil
}

func (r *reader) designAndMaterials(brickDesign int32, materialsName string) (design int32, materials run, err error) {
	if design, err = r.design("designID", brickDesign); err != nil {
		return 0, run{}, err
	}
	if design == noDesign {
		return 0, run{}, r.damaged("a part has no designID")
	}
	list := trimSpace(r.attribute(materialsName))
	if len(list) == 0 {
		return design, r.doc.keepText(append(r.doc.text, defaultMaterial...)), nil
	}
	text, ok := appendIDs(r.doc.text, list)
	if !ok {
		return 0, run{}, r.damaged("%s %.40q is not a list of whole numbers", materialsName, list)
	}
	return design, r.doc.keepText(text), nil
}

func (r *reader) design(name string, absent int32) (int32, error) {
	text := trimSpace(r.attribute(name))
	if len(text) == 0 {
		return absent, nil
	}
	design, ok := parseID(text)
	if !ok {
		return 0, r.damaged("%s %.40q is not a design's number", name, text)
	}
	return design, nil
}

func (r *reader) readBone() error {
	var place Transformation
	list := r.attribute("transformation")
	rotation, known := r.rotations.read(&r.doc, list, &place)
	if !known {
		text, err := parseNumbers(list, place[:], r.doc.text, rotationSize)
		if err != nil {
			return r.damaged("a bone's transformation %v", err)
		}
		rotation = r.doc.keepText(text)
		r.rotations.add(len(r.doc.bones))
	}
	r.doc.addBone(&place, rotation)
	r.boneKeys.declared = append(r.boneKeys.declared, r.ownKey())
	return nil
}

func (r *reader) ownKey() key {
	if id := r.attribute("refID"); id != nil {
		return parseKey(id)
	}
	return parseKey(r.attribute("uuid"))
}

// optionalNumbers is empty unless the attribute holds count finite numbers. These values place no
// brick, so a bad one is not worth the player's build.
func (r *reader) optionalNumbers(name string, count int) run {
	var numbers Transformation
	text, err := parseNumbers(r.attribute(name), numbers[:count], r.doc.text, count)
	if err != nil {
		return run{}
	}
	return r.doc.keepText(text)
}

// jointKind is empty unless the type is a plain word.
func (r *reader) jointKind() run {
	const longest = 16
	kind := trimSpace(r.attribute("type"))
	if len(kind) > longest || slices.ContainsFunc(kind, func(c byte) bool { return !isLetter(c) }) {
		return run{}
	}
	return r.doc.keepText(append(r.doc.text, kind...))
}

func (r *reader) readRigidRef() {
	j := last(r.joints)
	end := jointEnd{a: r.optionalNumbers("a", 3), z: r.optionalNumbers("z", 3), t: r.optionalNumbers("t", 3)}
	if j.read == len(j.rigids) || end.a.empty() || end.z.empty() || end.t.empty() {
		return
	}
	j.ends[j.read], j.rigids[j.read] = end, parseKey(r.attribute("rigidRef"))
	j.read++
}

// endSystem keeps the joints that are whole and join rigids of this system.
func (r *reader) endSystem() {
	if len(r.joints) > 0 {
		rigids := (&namespace{declared: r.rigidKeys}).resolver()
		start := last(r.doc.systems).rigids.start
		for _, j := range r.joints {
			one, other := rigids.first(j.rigids[0]), rigids.first(j.rigids[1])
			if j.read == len(j.rigids) && !j.kind.empty() && one >= 0 && other >= 0 {
				j.ends[0].rigid, j.ends[1].rigid = start+one, start+other
				r.doc.addJoint(j.jointRow)
			}
		}
	}
	r.rigidKeys, r.joints = r.rigidKeys[:0], r.joints[:0]
}

// resolve turns the runs of keys in rigids and groups into runs of members.
func (r *reader) resolve() {
	d := &r.doc
	bones := r.boneKeys.resolver()
	for i := range d.rigids {
		d.members, d.rigids[i].bones = bones.resolve(d.members, d.rigids[i].bones)
	}
	if len(d.groups) == 0 {
		return
	}
	parts := r.partKeys.resolver()
	for i := range d.groups {
		d.members, d.groups[i].parts = parts.resolve(d.members, d.groups[i].parts)
	}
}
