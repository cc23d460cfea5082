package lxfml

// sceneReader gathers the layout of LXFML 2 to 4, where a group is a rigid body and the parts of one
// brick may lie far apart in the document. A group inside another is part of the outer one's body.
type sceneReader struct {
	designs    []int32 // by brick
	parts      []placedPart
	groups     []placedGroup
	joints     []groupJoint
	open       []int32 // the enclosing groups
	assemblies map[key]int32
}

type placedPart struct {
	brick, design int32
	body          int32 // the outermost group, or none
	materials     run
	place         Transformation
}

type placedGroup struct {
	key   key
	body  int32
	place Transformation
}

type groupJoint struct {
	kind run
	ends [2]groupEnd
	read int // how many ends
}

type groupEnd struct {
	group   key
	a, z, t [3]float32
}

func (r *reader) startInScene(e element) error {
	s := &r.scene
	switch e {
	case sceneJoint:
		s.joints = append(s.joints, groupJoint{kind: r.jointKind()})
		return nil
	case sceneGroupRef:
		return r.readGroupRef(last(s.joints))
	}
	place, err := r.scenePlace()
	if err != nil {
		return err
	}
	body := int32(none)
	if len(s.open) > 0 {
		body = s.open[0]
	}
	if e == scenePart {
		return r.readScenePart(body, place)
	}
	s.open = append(s.open, int32(len(s.groups)))
	s.groups = append(s.groups, placedGroup{r.ownKey(), s.open[0], place})
	return nil
}

// scenePlace is where the group or part just read stands in the world.
func (r *reader) scenePlace() (Transformation, error) {
	var n [7]float32
	if err := r.namedNumbers(n[:], "angle", "ax", "ay", "az", "tx", "ty", "tz"); err != nil {
		return Transformation{}, err
	}
	world := turned(float64(n[0]), widen([3]float32(n[1:4])), widen([3]float32(n[4:7])))
	if open := r.scene.open; len(open) > 0 {
		world = r.scene.groups[*last(open)].place.pose().after(world)
	}
	place := world.transformation()
	if !allFinite(place[:]) {
		return place, r.damaged("<%s> lies too far out for 32-bit numbers", r.name)
	}
	return place, nil
}

// namedNumbers reads one number from each attribute that is there.
func (r *reader) namedNumbers(numbers []float32, names ...string) error {
	for i, name := range names {
		text := trimSpace(r.attribute(name))
		if len(text) == 0 {
			continue
		}
		var ok bool
		if numbers[i], ok = parseNumber(text); !ok {
			return r.damaged("%s %.40q is not a finite 32-bit number", name, text)
		}
	}
	return nil
}

func (r *reader) readScenePart(body int32, place Transformation) error {
	s := &r.scene
	design, materials, err := r.designAndMaterials(noDesign, "materialID")
	if err != nil {
		return err
	}
	r.records++ // its bone
	assembly := parseKey(r.attribute("assemblyRefID"))
	owner, known := s.assemblies[assembly]
	if !known {
		if err := r.checkRoomForBrick(); err != nil {
			return err
		}
		owner = int32(len(s.designs))
		s.designs = append(s.designs, design)
	}
	if !known && assembly != noKey {
		if s.designs[owner], err = r.design("assemblyID", design); err != nil {
			return err
		}
		if s.assemblies == nil {
			s.assemblies = map[key]int32{}
		}
		s.assemblies[assembly] = owner
	}
	s.parts = append(s.parts, placedPart{owner, design, body, materials, place})
	return nil
}

func (r *reader) readGroupRef(j *groupJoint) error {
	if j.read == len(j.ends) {
		return nil
	}
	var n [9]float32
	if err := r.namedNumbers(n[:], "ax", "ay", "az", "zx", "zy", "zz", "tx", "ty", "tz"); err != nil {
		return err
	}
	j.ends[j.read] = groupEnd{parseKey(r.attribute("groupRef")), [3]float32(n[:3]), [3]float32(n[3:6]), [3]float32(n[6:])}
	j.read++
	return nil
}

// addTo restates the scene as LXFML 5: a rigid for each body, and a rigid system for bodies that joints link.
func (s *sceneReader) addTo(d *document) {
	if len(s.parts) == 0 {
		return
	}
	boneOf := s.addBricks(d)
	links, linked := s.links()
	systemOf, systems := linked.number()
	partsOf := sortInto(len(s.groups), len(s.parts), func(part int) int32 { return s.parts[part].body })
	groupsOf := sortInto(systems, len(s.groups), func(group int) int32 { return systemOf[group] })
	linksOf := sortInto(systems, len(links), func(link int) int32 { return systemOf[links[link].groups[0]] })

	rigidOf := make([]int32, len(s.groups))
	for system := range systems {
		d.addSystem()
		for _, body := range groupsOf.bucket(system) {
			start := len(d.members)
			for _, part := range partsOf.bucket(int(body)) {
				d.members = append(d.members, boneOf[part])
			}
			rigidOf[body] = int32(len(d.rigids))
			d.addRigid(rigidRow{bones: runOf(start, len(d.members))})
		}
		for _, link := range linksOf.bucket(system) {
			s.addJoint(d, links[link], rigidOf)
		}
	}
}

// addBricks returns the bone that each part became.
func (s *sceneReader) addBricks(d *document) []int32 {
	boneOf := make([]int32, len(s.parts))
	partsOf := sortInto(len(s.designs), len(s.parts), func(part int) int32 { return s.parts[part].brick })
	for brick, design := range s.designs {
		d.addBrick(design)
		for _, index := range partsOf.bucket(brick) {
			part := &s.parts[index]
			boneOf[index] = int32(len(d.bones))
			d.addPart(part.design, part.materials, run{})
			d.addBone(&part.place, d.keepNumbers(part.place[:rotationSize], shortest))
		}
	}
	return boneOf
}

// link is a joint between two groups that exist.
type link struct {
	joint  int32
	groups [2]int32
}

func (s *sceneReader) links() ([]link, sets) {
	var names namespace
	linked := newSets(len(s.groups))
	for index, group := range s.groups {
		names.declared = append(names.declared, group.key)
		linked.join(group.body, int32(index))
	}
	groups := names.resolver()
	var links []link
	for index, j := range s.joints {
		one, other := groups.first(j.ends[0].group), groups.first(j.ends[1].group)
		if j.read == len(j.ends) && one >= 0 && other >= 0 {
			linked.join(one, other)
			links = append(links, link{int32(index), [2]int32{one, other}})
		}
	}
	return links, linked
}

// addJoint moves each end from its group's frame to its rigid's, which is that of the rigid's first bone.
func (s *sceneReader) addJoint(d *document, l link, rigidOf []int32) {
	from := &s.joints[l.joint]
	row := jointRow{kind: from.kind}
	for i, end := range from.ends {
		group := &s.groups[l.groups[i]]
		rigid := rigidOf[group.body]
		bones := within(d.members, d.rigids[rigid].bones)
		if len(bones) == 0 || from.kind.empty() {
			return
		}
		local := d.bones[bones[0]].place.pose().inverse().after(group.place.pose())
		a, z, t := local.turn(widen(end.a)).narrow(), local.turn(widen(end.z)).narrow(), local.apply(widen(end.t)).narrow()
		if !allFinite(a[:]) || !allFinite(z[:]) || !allFinite(t[:]) {
			return
		}
		row.ends[i] = jointEnd{rigid, d.keepNumbers(a[:], shortest), d.keepNumbers(z[:], shortest), d.keepNumbers(t[:], shortest)}
	}
	d.addJoint(row)
}
