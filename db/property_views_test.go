package db

import (
	"database/sql"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"brickyard/core"
	"brickyard/net/wire"
)

func TestWhoSeesAProperty(t *testing.T) {
	playOnEachDatabase(t, func(g *annsGame) {
		ctx := g.Context()
		join := func(id wire.ObjectID, name string) Onlooker {
			account, err := g.store.CreateAccount(ctx, core.Account{Name: name})
			check(g, err)
			_, err = g.store.CreateCharacter(ctx, core.Identity{ID: id, Account: account, Name: name}, nil)
			check(g, err)
			return Onlooker{Account: account}
		}
		const family = 1
		owner, friend, stranger := Onlooker{Account: family}, join(10, "Bob"), join(11, "Cleo")
		g.add(core.Friend{Property: yard, Character: 10})

		seenBy := func(search PropertySearch) (seen []bool) {
			search.Limit = 5
			for _, who := range []Onlooker{{SeesAll: true}, owner, friend, stranger, {}} {
				list, err := g.store.SeeProperties(ctx, who, search)
				check(g, err)
				seen = append(seen, len(list) == 1)
				if search == (PropertySearch{Limit: 5}) {
					property, err := g.store.SeeProperty(ctx, who, yard)
					same(g, "hidden from the list and by id alike", errors.Is(err, core.ErrNotFound), len(list) == 0)
					same(g, "own", property.Own, who == owner)
				}
			}
			return seen
		}
		for privacy, want := range [][]bool{
			core.Private:     {true, true, false, false, false},
			core.FriendsOnly: {true, true, true, false, false},
			core.Public:      {true, true, true, true, true},
		} {
			g.add(core.Property{ID: yard, Key: yardKey, Owner: ann, Name: "Straße 100%", Privacy: core.Privacy(privacy)})
			g.commit()
			same(g, "seen", seenBy(PropertySearch{}), want)
			same(g, "found by name", seenBy(PropertySearch{Text: "SSE 100%"}), want)
			same(g, "own", seenBy(PropertySearch{Own: true}), []bool{false, true, false, false, false})
			same(g, "public", seenBy(PropertySearch{Public: true})[0], want[4])
		}
		same(g, "a wildcard is text", seenBy(PropertySearch{Text: "S%0"})[0], false)
		same(g, "the next page", seenBy(PropertySearch{Offset: 1})[0], false)

		check(g, g.store.DeleteCharacter(ctx, family, ann))
		same(g, "a deleted character's", seenBy(PropertySearch{Text: "ann"}), []bool{true, false, false, false, false})
	})
}

func TestChangesLeadFromAnyVersionToAnyOther(t *testing.T) {
	playOnEachDatabase(t, func(g *annsGame) {
		tower := g.build()
		first, premade := g.stand(tower), g.stand(nil)
		g.stand(g.build())
		g.useUp(first)
		g.commit()
		g.stand(tower)
		g.useUp(premade)
		g.commit()

		idsAt := func(version int64) (ids []wire.ObjectID) {
			models, _ := g.store.ModelsAt(g.Context(), yard, version) // none for a version that is not kept
			for _, m := range models {
				ids = append(ids, m.ID)
			}
			return ids
		}
		for from := int64(NoVersion); from <= g.version+1; from++ {
			for to := int64(NoVersion); to <= g.version; to++ {
				changes, err := g.store.Changes(g.Context(), yard, from, to)
				check(g, err)
				ids := slices.DeleteFunc(idsAt(from), func(id wire.ObjectID) bool { return slices.Contains(changes.Removed, id) })
				for _, m := range changes.Added {
					ids = append(ids, m.ID)
				}
				slices.Sort(ids)
				want := to
				if to == NoVersion {
					want = g.version
				}
				if !slices.Equal(ids, idsAt(want)) || changes.Version != want || changes.Whole != (from < 0 || from > g.version) {
					g.Errorf("from %d to %d: %+v", from, to, changes)
				}
			}
		}
		_, err := g.store.Changes(g.Context(), yard, 0, g.version+1)
		same(g, "a version to come is not found", errors.Is(err, core.ErrNotFound), true)

		seen, err := g.store.SeeProperty(g.Context(), Onlooker{SeesAll: true}, yard)
		check(g, err)
		same(g, "the latest version, and its time", []any{seen.Version, seen.Changed}, []any{g.version, g.now})
		size, err := g.store.PropertySize(g.Context(), yard)
		check(g, err)
		same(g, "size", size, PropertySize{Models: 2, Bricks: 6})
		versions, oldest, err := g.store.VersionsBefore(g.Context(), yard, 5, 2)
		check(g, err)
		same(g, "a page of versions, and the oldest", []int64{versions[0].Number, versions[1].Number, int64(len(versions)), oldest}, []int64{4, 3, 2, 0})
	})
}

func TestOnlyAPropertysOwnBlueprintsAreRead(t *testing.T) {
	playOnEachDatabase(t, func(g *annsGame) {
		standing, gone, carried := g.build(), g.build(), g.build()
		g.stand(standing)
		g.useUp(g.stand(gone))
		g.give(annsModels, carried.LOT, 1, carried)
		g.commit()

		found := func(property wire.ObjectID, past bool, enough int) (found []bool) {
			ids := []wire.ObjectID{standing.Blueprint.ID, gone.Blueprint.ID, carried.Blueprint.ID}
			all, err := g.store.BlueprintsOn(g.Context(), property, ids, past, enough)
			check(g, err)
			for _, data := range all {
				found = append(found, data != nil)
			}
			return found
		}
		same(g, "now", found(yard, false, math.MaxInt), []bool{true, false, false})
		same(g, "with the past", found(yard, true, math.MaxInt), []bool{true, true, false})
		same(g, "elsewhere", found(yard+1, true, math.MaxInt), []bool{false, false, false})
		same(g, "with little room", found(yard, true, 1), []bool{true})

		_, err := g.store.SeeModel(g.Context(), yard, gone.ID, false)
		same(g, "a past model is not found now", errors.Is(err, core.ErrNotFound), true)
		model, err := g.store.SeeModel(g.Context(), yard, gone.ID, true)
		check(g, err)
		same(g, "its blueprint, bricks and builder", []any{model.Blueprint, model.Bricks, model.BuilderName}, []any{gone.Blueprint.ID, 3, "Ann"})
	})
}

func TestPropertiesAreSeenByIndex(t *testing.T) {
	store := open(t, Config{Dir: t.TempDir()})
	for _, query := range []statement{
		selectSeenProperty, selectPropertySize, selectVersionsBefore, selectSeenPlaced, selectSeenPast, selectPlacedIDs, selectPastIDs,
		selectSeenModel, selectSeenPastModel, selectStandingBlueprint, selectPastBlueprint,
	} {
		text := statementTexts[query]
		rows, err := store.writer.db.QueryContext(t.Context(), "EXPLAIN QUERY PLAN "+text, slices.Repeat([]any{1}, strings.Count(text, "?"))...)
		check(t, err)
		steps, err := collect(rows, func(rows *sql.Rows, step *string) error { return rows.Scan(new(int), new(int), new(int), step) })
		check(t, err)
		for _, step := range steps {
			if strings.HasPrefix(step, "SCAN") || strings.Contains(step, "AUTOMATIC") {
				t.Errorf("%s in:\n%s", step, text)
			}
		}
	}
}

func TestPropertiesAreFoundByTheirZones(t *testing.T) {
	playOnEachDatabase(t, func(g *annsGame) {
		found, err := g.store.PropertiesAt(g.Context(), []core.ZoneKey{{Map: 1150, Clone: 99}, {Map: 1150, Clone: 1}})
		check(g, err)
		same(g, "those that are stored", []any{len(found), found[0].ID, found[0].OwnerName}, []any{1, yard, "Ann"})
	})
}
