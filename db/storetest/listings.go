package storetest

import (
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

func (w *world) listed(query core.PropertyQuery) (ids []wire.ObjectID) {
	w.Helper()
	list, err := w.store.Properties(w.Context(), query)
	w.ok(err)
	for _, listing := range list {
		ids = append(ids, listing.ID)
	}
	return ids
}

func listings(w *world) {
	w.addCharacter(someone, "abe")
	w.open(core.ZoneKey{Map: 1150, Clone: 9}, id(9)) // unclaimed
	castle, shed, club, fort := id(1), id(2), id(3), id(4)
	later := noon.Add(2 * time.Hour)
	w.commit(fullProperty(),
		core.Property{ID: castle, Key: core.ZoneKey{Map: 1150, Clone: 2}, Owner: bob, Name: "Château", Privacy: core.Public, Changed: noon},
		core.Property{ID: shed, Key: core.ZoneKey{Map: 1250, Clone: 2}, Owner: bob, Description: "100% wood", Changed: later},
		core.Property{ID: club, Key: core.ZoneKey{Map: 1150, Clone: 3}, Owner: someone, Privacy: core.FriendsOnly, Changed: later},
		core.Property{ID: fort, Key: core.ZoneKey{Map: 1250, Clone: 3}, Owner: someone, Privacy: core.FriendsOnly},
		core.Friend{Property: shed, Character: ann}, core.Friend{Property: club, Character: ann},
		core.Friend{Property: fort, Character: bob}, core.Friend{Property: yard, Character: bob})

	type ids = []wire.ObjectID
	for _, c := range []struct {
		name  string
		query core.PropertyQuery
		want  ids
	}{
		{"everything", core.PropertyQuery{}, ids{club, fort, yard, castle, shed}},
		{"newest", core.PropertyQuery{Newest: true}, ids{shed, club, yard, castle, fort}},
		{"a map", core.PropertyQuery{Map: 1250}, ids{fort, shed}},
		{"an owner", core.PropertyQuery{Owner: bob}, ids{castle, shed}},
		{"open to Ann", core.PropertyQuery{Viewer: ann, OpenOnly: true}, ids{club, castle}},
		{"open to anyone", core.PropertyQuery{OpenOnly: true}, ids{yard, castle}},
		{"Ann's friends'", core.PropertyQuery{Viewer: ann, FriendsOnly: true}, ids{club, shed}},
		{"Ann's friends' that are open", core.PropertyQuery{Viewer: ann, FriendsOnly: true, OpenOnly: true}, ids{club}},
		{"a name", core.PropertyQuery{Text: "HÂT"}, ids{castle}},
		{"an owner's name", core.PropertyQuery{Text: "AB"}, ids{club, fort}},
		{"a percent sign", core.PropertyQuery{Text: "%"}, ids{shed}},
		{"an underscore", core.PropertyQuery{Text: "_"}, nil},
		{"exceptions", core.PropertyQuery{Except: ids{club, yard}, Limit: 2}, ids{fort, castle}},
		{"a page", core.PropertyQuery{Offset: 1, Limit: 2}, ids{fort, yard}},
		{"the rest", core.PropertyQuery{Offset: 3}, ids{castle, shed}},
		{"past the end", core.PropertyQuery{Offset: 9}, nil},
	} {
		same(w, c.name, w.listed(c.query), c.want)
	}

	shown := fullProperty()
	shown.State, shown.Timers = "", nil
	for viewer, friend := range map[wire.ObjectID]bool{bob: true, someone: false} {
		got, err := w.store.Properties(w.Context(), core.PropertyQuery{Owner: ann, Viewer: viewer})
		w.ok(err)
		same(w, "a listing", got, []core.Listing{{Property: shown, Friend: friend}})
	}
}
