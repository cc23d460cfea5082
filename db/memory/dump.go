package memory

import (
	"brickyard/core"
	"brickyard/net/wire"
)

// Dump is a copy of all that can be owned, for tests that check invariants. Its lists are by id,
// and include what belongs to deleted characters.
type Dump struct {
	Items      []core.Item
	Models     []core.Model
	Piles      []core.Pile      // by holder, bag and LOT
	Houses     []core.HousePart // by property and name
	Creations  []core.Creation  // those that are used up too
	Blueprints []core.Blueprint
	Coins      map[wire.ObjectID]int64 // of every character
}

// Dump copies the store as it is between two commits.
func (s *Store) Dump() Dump {
	s.mu.RLock()
	defer s.mu.RUnlock()
	dump := Dump{Coins: map[wire.ObjectID]int64{}}
	for _, id := range sortedIDs(s.items.ownerOf) {
		stored, _ := s.items.get(id)
		dump.Items = append(dump.Items, s.loadItem(stored))
	}
	for _, id := range sortedIDs(s.models.ownerOf) {
		stored, _ := s.models.get(id)
		dump.Models = append(dump.Models, s.loadModel(stored))
	}
	for _, holder := range sortedIDs(s.piles) {
		dump.Piles = append(dump.Piles, s.pilesOf(holder)...)
	}
	for _, property := range sortedIDs(s.houses) {
		dump.Houses = append(dump.Houses, s.houseOf(property)...)
	}
	for _, id := range sortedIDs(s.creations) {
		dump.Creations = append(dump.Creations, *s.loadCreation(id))
	}
	for _, id := range sortedIDs(s.blueprints) {
		dump.Blueprints = append(dump.Blueprints, copyBlueprint(s.blueprints[id].Blueprint))
	}
	for id, progress := range s.progress {
		dump.Coins[id] = progress.Coins
	}
	return dump
}
