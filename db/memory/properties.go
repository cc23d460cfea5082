package memory

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"brickyard/core"
	"brickyard/db/internal/canon"
	"brickyard/net/wire"
)

// OpenZone implements [core.Store].
func (s *Store) OpenZone(ctx context.Context, key core.ZoneKey, idIfNew wire.ObjectID) (zone *core.StoredZone, err error) {
	err = s.write(ctx, func() error {
		id, found := s.zoneKeys[key]
		if !found {
			if id = idIfNew; has(s.properties, id) {
				return rejectf("property %d exists already", id)
			}
			if err := s.putProperty(core.Property{ID: id, Key: key}); err != nil {
				return err
			}
		}
		epoch := s.cursors[id].epoch + 1
		put(&s.journal, &s.cursors, id, cursor{epoch: epoch})
		zone = &core.StoredZone{Epoch: epoch, Version: s.histories[id].latest, Property: s.copyProperty(s.properties[id]), Friends: s.friendsOf(id)}
		zone.Piles, zone.House = s.pilesOf(id), s.houseOf(id)
		models := s.models.byOwner[id]
		for _, model := range sortedIDs(models) {
			zone.Models = append(zone.Models, s.loadModel(models[model]))
		}
		return nil
	})
	return zone, err
}

func (s *Store) friendsOf(property wire.ObjectID) []core.Friend {
	var friends []core.Friend
	for id := range s.friends[property] {
		if s.visible(id) {
			friends = append(friends, core.Friend{Property: property, Character: id, Name: s.characters[id].Name})
		}
	}
	slices.SortFunc(friends, func(a, b core.Friend) int { return compareNames(a.Name, b.Name) })
	return friends
}

func compareNames(a, b string) int { return strings.Compare(canon.Key(a), canon.Key(b)) }

// Properties implements [core.Directory].
func (s *Store) Properties(ctx context.Context, query core.PropertyQuery) ([]core.Listing, error) {
	return read(ctx, s, func() ([]core.Listing, error) {
		var list []core.Listing
		for id, p := range s.properties {
			p.State, p.Timers = "", nil
			listing := core.Listing{Property: s.copyProperty(p), Friend: s.friends[id][query.Viewer]}
			if s.visible(p.Owner) && selects(query, listing) {
				list = append(list, listing)
			}
		}
		slices.SortFunc(list, func(a, b core.Listing) int {
			if query.Newest {
				return cmp.Or(b.Changed.Compare(a.Changed), cmp.Compare(a.ID, b.ID))
			}
			return cmp.Or(compareNames(a.OwnerName, b.OwnerName), cmp.Compare(a.ID, b.ID))
		})
		list = list[min(max(query.Offset, 0), len(list)):]
		if query.Limit > 0 {
			list = list[:min(query.Limit, len(list))]
		}
		return clone(list), nil
	})
}

func selects(q core.PropertyQuery, l core.Listing) bool {
	open := l.Owner != q.Viewer && (l.Privacy == core.Public || l.Privacy == core.FriendsOnly && l.Friend)
	mentions := func(text string) bool { return strings.Contains(canon.Key(text), canon.Key(q.Text)) }
	return (q.Map == 0 || l.Key.Map == q.Map) &&
		(q.Owner == 0 || l.Owner == q.Owner) &&
		(!q.OpenOnly || open) &&
		(!q.FriendsOnly || l.Friend) &&
		(q.Text == "" || mentions(l.Name) || mentions(l.Description) || mentions(l.OwnerName)) &&
		!slices.Contains(q.Except, l.ID)
}
