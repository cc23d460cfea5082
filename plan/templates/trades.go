package templates

import "brickyard/plan"

// An inn has a taproom behind an arcade, bedrooms off a gallery, and a jettied wing beside a court of tables.
func inn(s *sketch) {
	body := rect{0, 0, s.wide(10, 13), s.deep(5, 5)}
	wing := body.west(4).inFront(s.deep(3, 4))
	frontage := body.east(body.w - 4)
	taproom := s.room(0, "taproom", body)
	s.room(0, "kitchen", body.west(4))
	s.room(0, "taproom", wing).lit(paired)

	passage := s.landing(1, body)
	s.bedrooms(1, frontage.south(body.h-2), 3)
	snug := s.room(1, "living", body.west(4).south(body.h-2))
	s.stairs(taproom, passage)
	s.roof(1, frontage)

	upper := body.west(4).with(wing).jettied()
	s.chest = s.room(1, "bedroom", wing.jettied()).lit(paired)
	if s.maybe(55) {
		s.extend(snug, body.west(4))
		s.extend(snug, wing.north(2))
		garret := s.room(2, "bedroom", upper).lit(paired)
		s.stairs(snug, garret)
		s.roof(2, upper)
	} else {
		s.roof(1, upper)
	}

	court := frontage.inFront(wing.h + 1)
	s.yard(court).with("table", "bench", "round_table", "stool", "stool", "barrel")
	s.gate(court.middle(2 + court.w%2))
	s.arcade(court.north(1)).walled(s.style.Upper)
	s.frontDoorThrough(court.north(1).middle(2 - court.w%2))
	s.terrace(1, court.north(1))
}

// A shop is tall and narrow: a front all of glass, and the keeper's rooms jettied out above it.
func shop(s *sketch) {
	ground := rect{0, 0, s.wide(6, 6), s.deep(6, 7)}
	sales := s.room(0, "shop", ground).lit(shopfront)
	s.chest = s.room(0, "store", ground.north(3))
	s.frontDoor(ground.middle(2 - ground.w%2))
	if s.maybe(50) {
		s.chamfer(0, ground, 1, southWest, southEast)
	}

	first := ground.jettied()
	s.room(1, "living", first).lit(paired).with("stove")
	top := first
	switch {
	case s.maybe(35):
		top = first.north(first.h - 2)
		s.terrace(2, first.south(2)).with("bench")
	case s.maybe(60):
		top = first.jettied()
	}
	s.room(2, "bedroom", top).lit(paired)
	s.stairs(s.chest, s.landing(1, first.north(3)), s.landing(2, top.north(3)))
	s.roof(2, top)

	pavement := ground.inFront(1)
	if s.maybe(60) {
		showroom := ground.toEast(s.wide(3, 4)).south(ground.h - 3)
		if _, cut := s.cuts[spot{0, 0, ground.h - 1}]; cut {
			showroom.y--
		} else {
			pavement.w += showroom.w
		}
		s.extend(sales, showroom)
		s.roof(0, showroom)
	}
	s.paving(pavement)
}

// A smithy is a forge open to the street under a tall chimney, with the smith's low stone dwelling beside it.
func smithy(s *sketch) {
	home := rect{0, 0, s.wide(4, 5), s.deep(5, 6)}
	s.room(0, "kitchen", home).lit(sparse)
	s.chest = s.room(0, "bedroom", home.north(home.h/2)).lit(sparse)
	s.roof(0, home)
	s.frontDoor(home.middle(1))

	forge := rect{home.w, 2, s.wide(4, 6), home.h - 2 + s.deep(1, 2)}
	s.room(0, "forge", forge).lit(blind)
	s.pierce(0, forge, south, plan.Arch)
	s.pierce(0, forge.south(forge.h-2), east, plan.Arch)
	s.roof(0, forge)
	s.builtOf(s.style.Tower)
	s.paving(forge.behind(2))
	s.chimney(forge.middle(1).behind(1))

	s.paving(home.inFront(forge.h + 2 - home.h)).with("barrel")
	if s.maybe(70) {
		s.paving(forge.inFront(2)).with("anvil")
	}
	if s.maybe(50) {
		coalYard := forge.toEast(2)
		s.yard(coalYard).with("box", "barrel", "box")
		s.gate(coalYard)
	}
}

// A workshop is a narrow hall with a glazed loft, a low office, and a bright shed with stock on its flat roof.
func workshop(s *sketch) {
	depth := s.deep(5, 6)
	hall := rect{0, 0, 4, depth + s.deep(1, 2)}
	shed, office := rect{hall.w, 0, s.wide(3, 7), depth}, rect{-3, 0, 3, depth - 1}
	floor := s.room(0, "workshop", hall).lit(shopfront)
	s.extend(floor, shed)
	s.stairs(floor, s.room(1, "workshop", hall).lit(paired))
	s.frontDoor(hall.middle(2))
	s.roof(1, hall)
	s.terrace(1, shed).with("box", "box", "barrel", "table")

	s.chest = floor
	if s.maybe(75) {
		s.chest = s.room(0, "study", office)
		s.roof(0, office)
	}
	s.builtOf(s.style.Upper)

	apron := shed.inFront(hall.h - depth + 1)
	if s.maybe(60) {
		s.yard(apron).with("workbench", "box", "box", "barrel")
		s.gate(apron.west(2))
	} else {
		s.paving(apron).with("box", "barrel")
	}
	s.paving(hall.inFront(1))
}

// A warehouse is a tall blind block with great doorways, and a hoist bay that juts out over its dock.
func warehouse(s *sketch) {
	block := rect{0, 0, s.wide(9, 11) | 1, s.deep(5, 7)}
	hoist := block.middle(3).inFront(1)
	top := 1
	if s.maybe(60) {
		top = 2
	}
	var floors []*space
	for storey := range top + 1 {
		floor := s.room(storey, "store", block).lit(slits).walled(s.style.Walls)
		floors = append(floors, floor)
		if storey > 0 {
			s.extend(floor, hoist)
			s.pierce(storey, hoist.middle(1), south, plan.Window)
		}
	}
	s.stairs(floors...)
	s.chest = floors[0]
	s.roof(top, block)
	s.roof(top, hoist)

	s.frontDoor(block.middle(1))
	doorway := min(3, block.w/2-2)
	s.pierce(0, block.west(doorway+1).east(doorway), south, plan.Arch)
	s.pierce(0, block.east(doorway+1).west(doorway), south, plan.Arch)
	s.paving(block.inFront(2)).floored(s.style.Floor).with("box", "barrel", "box")

	if s.maybe(50) {
		countingHouse := block.toEast(3).south(4)
		s.chest = s.room(0, "study", countingHouse).walled(s.style.Upper)
		s.roof(0, countingHouse)
	}
}
