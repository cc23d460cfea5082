package memory

import (
	"context"
	"math"
	"slices"

	"brickyard/core"
	"brickyard/db/internal/canon"
	"brickyard/net/wire"
)

// cursor is how far a zone's commits have been stored.
type cursor struct{ epoch, sequence int64 }

// Commit implements [core.Store].
func (s *Store) Commit(ctx context.Context, batch []*core.Commit) error {
	return s.write(ctx, func() error {
		for _, commit := range batch {
			if err := s.commit(commit); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Store) commit(c *core.Commit) error {
	at, opened := s.cursors[c.Zone]
	switch {
	case !opened:
		return rejectf("zone %d has never been opened", c.Zone)
	case c.Epoch != at.epoch:
		return rejectf("zone %d is in epoch %d, not %d", c.Zone, at.epoch, c.Epoch)
	case c.Sequence < 1 || c.Sequence > at.sequence+1:
		return rejectf("commit %d of zone %d does not follow %d", c.Sequence, c.Zone, at.sequence)
	case c.Sequence <= at.sequence:
		return nil
	}
	put(&s.journal, &s.cursors, c.Zone, cursor{c.Epoch, c.Sequence})
	return s.applyAll(c.Rows)
}

func (s *Store) applyAll(rows []core.Row) error {
	for _, row := range rows {
		if err := s.apply(row); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) apply(row core.Row) error {
	switch row := row.(type) {
	case core.Progress:
		return s.putProgress(row)
	case core.Item:
		return s.putItem(row)
	case core.RemovedItem:
		s.removeItem(row.ID)
	case core.Creation:
		return s.putCreation(row)
	case core.NewBlueprint:
		return s.addBlueprint(row)
	case core.Property:
		return s.putProperty(row)
	case core.Friend:
		return s.putFriend(row)
	case core.RemovedFriend:
		remove(&s.journal, s.friends[row.Property], row.Character)
	case core.Model:
		return s.putModel(row)
	case core.RemovedModel:
		s.removeModel(row.ID)
	case core.Pile:
		return s.putPile(row)
	case core.HousePart:
		return s.putHousePart(row)
	case core.Version:
		return s.addVersion(row)
	case core.PastModel:
		return s.addPastModel(row)
	case core.RestoredWork:
		s.restoreWork(row)
	case core.Autosave:
		return s.putAutosave(row)
	case core.Rescue:
		return s.putRescue(row)
	case core.LedgerEntry:
		row.At = canon.Time(row.At)
		set(&s.journal, &s.ledger, append(s.ledger, row))
	case core.Post:
		row.Sent = canon.Time(row.Sent)
		arrive(s, &s.posts, row.Target, row.ID, row)
	case core.HandledPost:
		if _, found := s.posts.remove(&s.journal, row.ID); !found {
			return rejectf("post %d has been handled before", row.ID)
		}
	case core.BannedAccount:
		account, found := s.accounts[row.ID]
		if !found {
			return rejectf("there is no account %d", row.ID)
		}
		account.Banned = !row.Lifted
		put(&s.journal, &s.accounts, row.ID, account)
	default:
		return rejectf("%T is not a row that can be stored", row)
	}
	return nil
}

func (s *Store) putProgress(p core.Progress) error {
	switch {
	case !has(s.characters, p.Character):
		return rejectf("progress of character %d, who is not stored", p.Character)
	case p.Coins < 0:
		return rejectf("character %d has %d coins", p.Character, p.Coins)
	}
	put(&s.journal, &s.progress, p.Character, copyProgress(p))
	return nil
}

func (s *Store) putItem(i core.Item) error {
	switch {
	case !has(s.characters, i.Owner):
		return rejectf("item %d belongs to character %d, who is not stored", i.ID, i.Owner)
	case i.Count < 1 || i.Creation != nil && i.Count != 1:
		return rejectf("item %d has a count of %d", i.ID, i.Count)
	}
	s.removeItem(i.ID)
	held, err := s.hold(i.Creation)
	if err != nil {
		return err
	}
	i.Creation = nil
	s.items.put(&s.journal, i.Owner, i.ID, item{i, held})
	return nil
}

func (s *Store) removeItem(id wire.ObjectID) {
	if old, found := s.items.remove(&s.journal, id); found {
		remove(&s.journal, s.held, old.creation)
	}
}

func (s *Store) checkModel(m core.Model) error {
	p, r := m.Position, m.Rotation
	switch {
	case !has(s.properties, m.Property):
		return rejectf("model %d stands on property %d, which is not stored", m.ID, m.Property)
	case anyNaN(p.X, p.Y, p.Z, r.X, r.Y, r.Z, r.W):
		return rejectf("the position or rotation of model %d is not a number", m.ID)
	}
	return nil
}

func (s *Store) putModel(m core.Model) error {
	if err := s.checkModel(m); err != nil {
		return err
	}
	s.removeModel(m.ID)
	held, err := s.hold(m.Creation)
	if err != nil {
		return err
	}
	m.Creation = nil
	s.models.put(&s.journal, m.Property, m.ID, model{m, held})
	return nil
}

func (s *Store) removeModel(id wire.ObjectID) {
	if old, found := s.models.remove(&s.journal, id); found {
		remove(&s.journal, s.held, old.creation)
	}
}

// hold notes that a creation has a place, and gives its id.
func (s *Store) hold(c *core.Creation) (wire.ObjectID, error) {
	switch {
	case c == nil:
		return 0, nil
	case !has(s.creations, c.ID):
		return 0, rejectf("creation %d is not stored", c.ID)
	case s.held[c.ID]:
		return 0, rejectf("creation %d would be in two places", c.ID)
	}
	put(&s.journal, &s.held, c.ID, true)
	return c.ID, nil
}

func (s *Store) putCreation(c core.Creation) error {
	var blueprint wire.ObjectID
	if c.Blueprint != nil {
		if blueprint = c.Blueprint.ID; !has(s.blueprints, blueprint) {
			return rejectf("creation %d has blueprint %d, which is not stored", c.ID, blueprint)
		}
	}
	c.Blueprint, c.Parts = nil, clone(c.Parts)
	put(&s.journal, &s.creations, c.ID, creation{c, blueprint})
	return nil
}

func (s *Store) addBlueprint(b core.NewBlueprint) error {
	switch {
	case has(s.blueprints, b.ID):
		return rejectf("blueprint %d exists already", b.ID)
	case anyNaN(b.Min.X, b.Min.Y, b.Min.Z, b.Max.X, b.Max.Y, b.Max.Z):
		return rejectf("the box of blueprint %d is not a number", b.ID)
	}
	put(&s.journal, &s.blueprints, b.ID, core.NewBlueprint{Blueprint: copyBlueprint(b.Blueprint), Data: clone(b.Data)})
	return nil
}

func anyNaN(numbers ...float32) bool {
	return slices.ContainsFunc(numbers, func(n float32) bool { return math.IsNaN(float64(n)) })
}

func (s *Store) putProperty(p core.Property) error {
	if other, taken := s.zoneKeys[p.Key]; taken && other != p.ID {
		return rejectf("zone %v is property %d, not %d", p.Key, other, p.ID)
	}
	if p.Owner != 0 && !has(s.characters, p.Owner) {
		return rejectf("property %d belongs to character %d, who is not stored", p.ID, p.Owner)
	}
	if old, found := s.properties[p.ID]; found {
		remove(&s.journal, s.zoneKeys, old.Key)
	}
	put(&s.journal, &s.zoneKeys, p.Key, p.ID)
	put(&s.journal, &s.properties, p.ID, s.copyProperty(p))
	return nil
}

func (s *Store) putFriend(f core.Friend) error {
	if !has(s.properties, f.Property) || !has(s.characters, f.Character) {
		return rejectf("property %d or its friend %d is not stored", f.Property, f.Character)
	}
	putUnder(&s.journal, &s.friends, f.Property, f.Character, true)
	return nil
}

func (s *Store) putAutosave(a core.Autosave) error {
	switch {
	case len(a.Data) == 0:
		remove(&s.journal, s.autosaves, a.Character)
	case !has(s.characters, a.Character):
		return rejectf("autosave of character %d, who is not stored", a.Character)
	default:
		a.Saved, a.Data = canon.Time(a.Saved), clone(a.Data)
		put(&s.journal, &s.autosaves, a.Character, a)
	}
	return nil
}

func (s *Store) putRescue(r core.Rescue) error {
	if !has(s.characters, r.Character) {
		return rejectf("rescue copy of character %d, who is not stored", r.Character)
	}
	r.At, r.Data = canon.Time(r.At), clone(r.Data)
	arrive(s, &s.rescues, r.Character, r.ID, r)
	alike := slices.DeleteFunc(inOrder(s.rescues.byOwner[r.Character]), func(other core.Rescue) bool { return other.Origin != r.Origin })
	for _, old := range alike[:max(0, len(alike)-core.KeptRescues)] {
		s.rescues.remove(&s.journal, old.ID)
	}
	return nil
}
