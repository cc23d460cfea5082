package memory

import (
	"maps"
	"time"

	"brickyard/core"
	"brickyard/db/internal/canon"
	"brickyard/net/wire"
)

// A stored record's pointer to a nested one is nil, and the id is kept beside it: 0 for none.
type (
	item struct {
		core.Item
		creation wire.ObjectID
	}
	model struct {
		core.Model
		creation wire.ObjectID
	}
	creation struct {
		core.Creation
		blueprint wire.ObjectID
	}
)

type character struct {
	core.Identity
	deleted bool
}

func (s *Store) loadItem(stored item) core.Item {
	stored.Creation = s.loadCreation(stored.creation)
	return stored.Item
}

func (s *Store) loadModel(stored model) core.Model {
	stored.Creation = s.loadCreation(stored.creation)
	return stored.Model
}

func (s *Store) loadCreation(id wire.ObjectID) *core.Creation {
	if id == 0 {
		return nil
	}
	stored := s.creations[id]
	stored.Parts = clone(stored.Parts)
	if stored.blueprint != 0 {
		stored.Blueprint = new(copyBlueprint(s.blueprints[stored.blueprint].Blueprint))
	}
	return &stored.Creation
}

func copyBlueprint(b core.Blueprint) core.Blueprint {
	b.Created, b.Designs, b.Damaged = canon.Time(b.Created), clone(b.Designs), false
	return b
}

func copyProgress(p core.Progress) core.Progress {
	p.BagSizes, p.Flags, p.LastLogin = maps.Clone(p.BagSizes), clone(p.Flags), canon.Time(p.LastLogin)
	if len(p.BagSizes) == 0 {
		p.BagSizes = nil
	}
	return p
}

// copyProperty takes the owner's name from the character.
func (s *Store) copyProperty(p core.Property) core.Property {
	p.OwnerName = s.characters[p.Owner].Name
	p.Claimed, p.Changed = canon.Time(p.Claimed), canon.Time(p.Changed)
	timers := p.Timers
	p.Timers = nil
	if len(timers) > 0 {
		p.Timers = make(map[string]time.Time, len(timers))
		for name, due := range timers {
			p.Timers[name] = canon.Time(due)
		}
	}
	return p
}
