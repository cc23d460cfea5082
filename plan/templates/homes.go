package templates

import "brickyard/plan"

// A cottage is low and snug: two rooms under one roof, a bow window, and a garden wall.
func cottage(s *sketch) {
	body := rect{0, 0, s.wide(6, 8), s.deep(4, 5)}
	door := body.west(2).east(1)
	living := s.room(0, "living", body)
	bedroom := s.room(0, "bedroom", body.east(3))
	s.roof(0, body)
	s.frontDoor(door)
	s.chest = bedroom

	bow := body.east(3).inFront(1)
	if s.maybe(50) {
		bow.h = 2
	}
	s.extend(bedroom, bow)
	s.chamfer(0, bow, 1, southWest, southEast)
	s.roof(0, bow)

	if s.maybe(60) {
		outshut := body.toWest(3).north(body.h - 1)
		s.room(0, "kitchen", outshut).walled(s.style.Upper)
		s.roof(0, outshut)
	} else {
		living.with("stove")
	}
	if s.maybe(75) {
		garden := body.west(body.w - 3).inFront(s.deep(2, 3))
		s.yard(garden).with("bench")
		s.gate(garden.west(2).east(1))
	} else {
		s.paving(door.inFront(1))
	}
}

// A house has two storeys, a bay that rises through both, and a porch beside it.
func house(s *sketch) {
	body := rect{0, 0, s.wide(8, 9), s.deep(5, 6)}
	bay := body.east(4).inFront(2)
	living := s.room(0, "living", body)
	s.room(0, "kitchen", body.west(3))
	s.landing(0, body.west(body.w-4).south(2)).floored(s.style.HardFloor)
	s.extend(living, bay)

	landing := s.landing(1, body)
	s.bedrooms(1, body.south(body.h-2).west(body.w-4), 3)
	s.chest = s.room(1, "bedroom", body.south(body.h-2).east(4))
	s.extend(s.chest, bay)
	s.stairs(living, landing)
	s.roof(1, body)
	s.roof(1, bay)
	if !s.maybe(30) {
		s.chamfer(0, bay, 1, southWest, southEast)
		s.chamfer(1, bay, 1, southWest, southEast)
	}

	porch := bay.toWest(3).north(1)
	if s.maybe(50) {
		porch = bay.toWest(body.w - 4).north(1)
	}
	s.arcade(porch)
	s.frontDoorThrough(porch.east(1))
	if s.maybe(60) {
		s.terrace(1, porch)
	} else {
		s.roof(0, porch)
	}

	if s.maybe(65) {
		wing := body.toEast(s.wide(3, 3)).north(body.h - 1)
		s.room(0, "study", wing)
		if s.maybe(50) {
			s.terrace(1, wing).with("round_table", "chair", "chair")
		} else {
			s.roof(0, wing)
		}
	}
}

// A manor is symmetric and of dressed stone: two bayed wings about a forecourt, and a portico with a balcony.
func manor(s *sketch) {
	centre := rect{0, 0, s.wide(6, 7) | 1, s.deep(5, 6)}
	wingWidth, reach := s.wide(3, 4), s.deep(2, 3)
	hall := s.room(0, "hall", centre).floored(s.style.FineFloor).with("fireplace", "chair", "chair", "bench")
	gallery := s.landing(1, centre)
	salon := s.room(1, "living", centre.south(centre.h-2)).floored(s.style.FineFloor)
	s.stairs(hall, gallery)

	bayed := !s.maybe(25)
	for i, wing := range []rect{centre.toWest(wingWidth), centre.toEast(wingWidth)} {
		wing.h += reach
		s.room(0, []string{"kitchen", "study"}[i], wing)
		s.room(0, "living", wing.south(wing.h-3))
		s.room(1, "bedroom", wing)
		s.chest = s.room(1, "bedroom", wing.south(wing.h-3))
		s.roof(1, wing)
		if bayed {
			s.chamfer(0, wing, 1, southWest, southEast)
			s.chamfer(1, wing, 1, southWest, southEast)
		}
	}

	if s.maybe(70) {
		attic := s.room(2, "study", centre)
		s.stairs(salon, attic)
		s.roof(2, centre)
	} else {
		s.roof(1, centre)
	}
	s.builtOf(s.style.Tower)

	if s.maybe(80) {
		forecourt := centre.inFront(reach + 1)
		s.yard(forecourt).walled(s.style.Tower)
		s.gate(forecourt.middle(3))
	}
	portico := centre.middle(3).inFront(min(reach-1, 2))
	if s.maybe(40) {
		portico = centre.inFront(1)
	}
	s.arcade(portico).walled(s.style.Tower)
	s.frontDoorThrough(portico.middle(1))
	s.terrace(1, portico).walled(s.style.Tower).floored(s.style.HardFloor)
}

// A farmhouse is a long low dwelling with a barn at right angles, and a walled yard between them.
func farmhouse(s *sketch) {
	home := rect{0, 0, s.wide(7, 10), s.deep(4, 4)}
	yard := home.inFront(s.deep(3, 6))
	kitchen := s.room(0, "kitchen", home)
	s.chest = s.room(0, "bedroom", home.west(3))
	if home.w >= 10 {
		s.room(0, "living", home.east(home.w-3).west((home.w-3)/2))
	} else {
		kitchen.with("fireplace")
	}
	s.roof(0, home)
	s.frontDoor(home.east(2).west(1))

	barn := home.with(yard).toEast(s.wide(4, 5))
	barn = barn.south(barn.h - 1)
	floor := s.room(0, "store", barn).walled(s.style.Upper).lit(slits).with("workbench")
	s.pierce(0, barn.middle(2+barn.w%2), south, plan.Arch)
	s.pierce(0, yard.toEast(1).north(3).south(2), west, plan.Arch)
	if barn.h >= 7 && s.maybe(60) {
		hayloft := s.room(1, "store", barn).lit(slits)
		s.stairs(floor, hayloft)
		s.pierce(1, barn.middle(2-barn.w%2), south, plan.Window)
		s.roof(1, barn)
	} else {
		s.roof(0, barn)
	}

	s.yard(yard).with("barrel", "barrel", "box", "bench")
	s.gate(yard.east(4).west(2))
	if yard.h >= 5 && s.maybe(60) {
		cartShed := yard.west(2).south(3)
		s.arcade(cartShed).walled(s.style.Upper)
		s.pierce(0, cartShed, west, plan.Wall)
		s.pierce(0, cartShed, south, plan.Wall)
		s.roof(0, cartShed)
	}
}

// A tower is an octagon of three storeys, with slits below, windows above, and a turret on its battlements.
func tower(s *sketch) {
	side := min(s.wide(7, 6), s.deep(7, 6), 8) // any wider, and it is a drum
	keep := rect{0, 0, side, side}
	guardroom := s.room(0, "store", keep).lit(slits)
	study := s.room(1, "study", keep).lit(slits)
	s.chest = s.room(2, "bedroom", keep)
	top := s.battlements(3, keep)
	turret := keep.middle(side - 4).north(3)
	s.room(3, "", turret).lit(sparse).with("lamp")
	s.pierce(3, turret.middle(2-side%2), south, plan.Door)
	s.roof(3, turret)
	// The top stair has the fewest places, so it chooses first.
	s.stairs(s.chest, top)
	s.stairs(study, s.chest)
	s.stairs(guardroom, study)
	for storey := range 4 {
		s.chamfer(storey, keep, 2, northWest, northEast, southWest, southEast)
	}

	gate := keep.middle(side - 4)
	if s.maybe(50) {
		gate = gate.inFront(2)
		s.room(0, "", gate).lit(slits).with("lamp")
		s.battlements(1, gate)
	}
	s.frontDoor(gate.middle(2 - side%2))
	s.paving(gate.inFront(1))

	if s.maybe(60) {
		wing := rect{side, 2, s.wide(3, 5), side - 4}
		s.room(0, "kitchen", wing).lit(sparse)
		if s.maybe(50) {
			s.battlements(1, wing)
		} else {
			s.roof(0, wing)
		}
	}
	s.builtOf(s.style.Tower)
}
