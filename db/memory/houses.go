package memory

import (
	"cmp"
	"maps"
	"slices"

	"brickyard/core"
	"brickyard/net/wire"
)

type pileKey struct {
	bag wire.Bag
	lot wire.LOT
}

func (s *Store) putPile(p core.Pile) error {
	key, held := pileKey{p.Bag, p.LOT}, has(s.properties, p.Holder)
	if p.Bag == core.FurnitureStock {
		held = has(s.characters, p.Holder)
	}
	switch {
	case p.Count == 0:
		remove(&s.journal, s.piles[p.Holder], key)
	case !held:
		return rejectf("%d is not stored, or cannot have stockpile %d", p.Holder, p.Bag)
	case p.Count < 0:
		return rejectf("stockpile %d of %d has %d of LOT %d", p.Bag, p.Holder, p.Count, p.LOT)
	default:
		putUnder(&s.journal, &s.piles, p.Holder, key, p)
	}
	return nil
}

func (s *Store) pilesOf(holder wire.ObjectID) []core.Pile {
	return slices.SortedFunc(maps.Values(s.piles[holder]), func(a, b core.Pile) int {
		return cmp.Or(cmp.Compare(a.Bag, b.Bag), cmp.Compare(a.LOT, b.LOT))
	})
}

func (s *Store) putHousePart(p core.HousePart) error {
	switch {
	case p.Data == "":
		remove(&s.journal, s.houses[p.Property], p.Name)
	case !has(s.properties, p.Property):
		return rejectf("the %s part of a house on property %d, which is not stored", p.Name, p.Property)
	default:
		putUnder(&s.journal, &s.houses, p.Property, p.Name, p)
	}
	return nil
}

func (s *Store) houseOf(property wire.ObjectID) []core.HousePart {
	return slices.SortedFunc(maps.Values(s.houses[property]), func(a, b core.HousePart) int { return cmp.Compare(a.Name, b.Name) })
}
