package memory

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"brickyard/core"
	"brickyard/db/internal/canon"
	"brickyard/net/wire"
)

var _ core.Past = (*Store)(nil)

// history is a property's past. This store never prunes it.
type history struct {
	versions map[int64]core.Version
	models   map[departure]model
	latest   int64
}

// departure is a model's leaving a property.
type departure struct {
	model   wire.ObjectID
	version int64
}

func (s *Store) addVersion(v core.Version) error {
	h := s.histories[v.Property]
	switch {
	case !has(s.properties, v.Property):
		return rejectf("version %d of property %d, which is not stored", v.Number, v.Property)
	case v.Number < 1 || has(h.versions, v.Number):
		return rejectf("property %d cannot have a new version %d", v.Property, v.Number)
	}
	v.At, h.latest = canon.Time(v.At), max(h.latest, v.Number)
	put(&s.journal, &h.versions, v.Number, v)
	put(&s.journal, &s.histories, v.Property, h)
	return nil
}

func (s *Store) addPastModel(m core.PastModel) error {
	if m.Until <= m.Since {
		return nil // it came and went within one version
	}
	if err := s.checkModel(m.Model); err != nil {
		return err
	}
	h, left, stored := s.histories[m.Property], departure{m.ID, m.Until}, model{Model: m.Model}
	if has(h.models, left) {
		return rejectf("model %d has left in version %d already", m.ID, m.Until)
	}
	if m.Creation != nil {
		if stored.Creation, stored.creation = nil, m.Creation.ID; !has(s.creations, stored.creation) {
			return rejectf("creation %d is not stored", stored.creation)
		}
	}
	put(&s.journal, &h.models, left, stored)
	put(&s.journal, &s.histories, m.Property, h)
	return nil
}

// Versions implements [core.Past].
func (s *Store) Versions(ctx context.Context, property wire.ObjectID, until time.Time, limit int) ([]core.Version, error) {
	return read(ctx, s, func() (list []core.Version, _ error) {
		versions := s.histories[property].versions
		for _, number := range slices.Backward(slices.Sorted(maps.Keys(versions))) {
			if v := versions[number]; len(list) < limit && (until.IsZero() || !v.At.After(until)) {
				v.ActorName = s.characters[v.Actor].Name
				list = append(list, v)
			}
		}
		return list, nil
	})
}

// ModelsAt implements [core.Past].
func (s *Store) ModelsAt(ctx context.Context, property wire.ObjectID, version int64) ([]core.Model, error) {
	return read(ctx, s, func() (list []core.Model, _ error) {
		h := s.histories[property]
		if !has(s.properties, property) || version < 0 || version > h.latest {
			return nil, fmt.Errorf("property %d: version %d: %w", property, version, core.ErrNotFound)
		}
		for _, m := range s.models.byOwner[property] {
			if m.Since <= version {
				list = append(list, s.loadModel(m))
			}
		}
		for left, m := range h.models {
			if m.Since <= version && version < left.version {
				list = append(list, s.loadModel(m))
			}
		}
		slices.SortFunc(list, func(a, b core.Model) int { return cmp.Compare(a.ID, b.ID) })
		return list, nil
	})
}

func (s *Store) restoreWork(r core.RestoredWork) {
	if _, shelved := s.shelvedBuild(r.Character, r.ID); shelved {
		put(&s.journal, &s.restored, r.ID, true)
	}
	if has(s.rescues.byOwner[r.Character], r.ID) {
		s.rescues.remove(&s.journal, r.ID)
	}
}

// LostWork implements [core.Past].
func (s *Store) LostWork(ctx context.Context, character wire.ObjectID, limit int) ([]core.Work, error) {
	return read(ctx, s, func() ([]core.Work, error) { return canon.LatestWork(s.lostWork(character), limit), nil })
}

// ReadLostWork implements [core.Past].
func (s *Store) ReadLostWork(ctx context.Context, character, id wire.ObjectID) (work core.Work, data []byte, err error) {
	data, err = read(ctx, s, func() ([]byte, error) {
		list := s.lostWork(character)
		i := slices.IndexFunc(list, func(w core.Work) bool { return w.ID == id })
		if i < 0 {
			return nil, fmt.Errorf("lost work %d: %w", id, core.ErrNotFound)
		}
		switch work = list[i]; work.Kind {
		case core.UsedUpModel:
			return clone(s.blueprints[work.Creation.Blueprint.ID].Data), nil
		case core.ShelvedBuild:
			return clone(s.blueprints[id].Data), nil
		default:
			return clone(s.rescues.byOwner[character][id].row.Data), nil
		}
	})
	return work, data, err
}

func (s *Store) lostWork(character wire.ObjectID) (list []core.Work) {
	for id, stored := range s.creations {
		if stored.Creator == character && stored.blueprint != 0 && !s.held[id] && s.blueprints[stored.blueprint].Origin != core.Raised {
			c := s.loadCreation(id)
			list = append(list, core.Work{ID: id, Kind: core.UsedUpModel, At: c.Blueprint.Created, Bricks: c.Blueprint.Bricks, Creation: c})
		}
	}
	for id := range s.blueprints {
		if work, shelved := s.shelvedBuild(character, id); shelved {
			list = append(list, work)
		}
	}
	for id, rescue := range s.rescues.byOwner[character] {
		list = append(list, core.Work{ID: id, Kind: core.RescueCopy, At: rescue.row.At, Bricks: rescue.row.Bricks})
	}
	return list
}

func (s *Store) shelvedBuild(character, id wire.ObjectID) (core.Work, bool) {
	b := s.blueprints[id]
	work := core.Work{ID: id, Kind: core.ShelvedBuild, At: b.Created, Bricks: b.Bricks}
	return work, b.Origin == core.Shelved && b.Creator == character && !s.restored[id]
}
