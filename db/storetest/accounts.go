package storetest

import (
	"slices"

	"brickyard/core"
	"brickyard/net/wire"
)

func accounts(w *world) {
	ctx := w.Context()
	zed := core.Account{Name: "Zed", PasswordHash: "hash", GMLevel: 3, Banned: true, Created: noon}
	var err error
	zed.ID, err = w.store.CreateAccount(ctx, zed)
	w.ok(err)
	abe := w.addAccount("abe")

	found, err := w.store.FindAccount(ctx, "zED")
	w.ok(err)
	same(w, "the account", found, zed)
	w.fails("an unknown name", errorOf(w.store.FindAccount(ctx, "Ze")), core.ErrNotFound)
	w.fails("an unknown id", w.store.UpdateAccount(ctx, 99, core.AccountChange{}), core.ErrNotFound)

	w.ok(w.store.UpdateAccount(ctx, w.account, core.AccountChange{GMLevel: new(uint8(9)), Banned: new(true)}))
	w.ok(w.store.UpdateAccount(ctx, w.account, core.AccountChange{PasswordHash: new("new")}))
	list, err := w.store.ListAccounts(ctx)
	w.ok(err)
	same(w, "the list", list, []core.Account{
		{ID: abe, Name: "abe"}, {ID: w.account, Name: "family", PasswordHash: "new", GMLevel: 9, Banned: true}, zed,
	})
	hashes, err := w.store.PasswordHashes(ctx, slices.Concat([]int64{w.account}, slices.Repeat([]int64{99}, 200), []int64{zed.ID}))
	w.ok(err)
	same(w, "the hashes", hashes, map[int64]string{w.account: "new", zed.ID: "hash"})
	banned, err := w.store.BannedAccounts(ctx)
	w.ok(err)
	same(w, "the banned", banned, []int64{w.account, zed.ID})
	same(w, "a character's GM level", w.load(ann).Identity.GMLevel, 9)

	w.commit(core.BannedAccount{ID: abe})
	banned, err = w.store.BannedAccounts(ctx)
	w.ok(err)
	same(w, "the banned after a commit", banned, []int64{w.account, zed.ID, abe})

	w.commit(core.BannedAccount{ID: zed.ID, Lifted: true})
	banned, err = w.store.BannedAccounts(ctx)
	w.ok(err)
	same(w, "the banned after a commit that lifts one", banned, []int64{w.account, abe})
}

func namesFoldCase(w *world) {
	for i, pair := range [][2]string{{"Émile", "éMILE"}, {"Straße", "STRASSE"}, {"Οδυσσευς", "ΟΔΥΣΣΕΥΣ"}} {
		name, other := pair[0], pair[1]
		w.addAccount(name)
		w.fails("account "+other, errorOf(w.store.CreateAccount(w.Context(), core.Account{Name: other})), core.ErrNameTaken)
		clone := w.addCharacter(id(i), name)
		w.fails("character "+other, errorOf(w.create(nobody, other)), core.ErrNameTaken)
		found, err := w.store.FindCharacter(w.Context(), other)
		w.ok(err)
		same(w, other, found, core.Identity{ID: id(i), Account: w.account, Name: name, Looks: looks, Clone: clone})
	}
}

func (w *world) characters(account int64) []core.CharacterSummary {
	w.Helper()
	list, err := w.store.Characters(w.Context(), account)
	w.ok(err)
	return list
}

func characterList(w *world) {
	const lowest = ann - 1
	w.addCharacter(lowest, "Abby",
		core.Progress{Character: lowest, HomeMap: 1150, LastLogin: noon},
		core.Item{ID: id(1), Owner: lowest, Slot: 1, LOT: 2508, Count: 1, Equipped: true},
		core.Item{ID: id(2), Owner: lowest, Slot: 0, LOT: 4511, Count: 1, Equipped: true},
		core.Item{ID: id(3), Owner: lowest, Slot: 2, LOT: 6086, Count: 1})
	same(w, "the list", w.characters(w.account), []core.CharacterSummary{
		{Identity: core.Identity{ID: ann, Account: w.account, Name: "Ann", Looks: looks, Clone: 1}},
		{Identity: core.Identity{ID: bob, Account: w.account, Name: "Bob", Looks: looks, Clone: 2}},
		{
			Identity: core.Identity{ID: lowest, Account: w.account, Name: "Abby", Looks: looks, Clone: 3},
			HomeMap:  1150, LastLogin: noon, Equipped: []wire.LOT{4511, 2508},
		},
	})
	same(w, "another account's list", w.characters(w.addAccount("other")), nil)
	w.fails("an unknown account", errorOf(w.store.Characters(w.Context(), 99)), core.ErrNotFound)
}

func characterCreationIsAtomic(w *world) {
	w.fails("a bad row", errorOf(w.create(someone, "Cy", stack(1, someone, nil), core.LedgerEntry{}, stack(2, nobody, nil))), core.ErrRejected)
	w.fails("loading it", errorOf(w.store.LoadCharacter(w.Context(), someone)), core.ErrNotFound)
	w.fails("an id in use", errorOf(w.create(ann, "Cy")), core.ErrRejected)
	w.fails("an unknown account", errorOf(w.store.CreateCharacter(w.Context(), core.Identity{ID: someone, Account: 99, Name: "Cy"}, nil)), core.ErrNotFound)

	same(w, "the next clone", w.addCharacter(someone, "Cy"), 3)
	same(w, "its items", w.load(someone).Items, nil)
	same(w, "its progress", w.load(someone).Progress, core.Progress{Character: someone})
	same(w, "the ledger", w.entries(), nil)
}

func rename(w *world) {
	ctx := w.Context()
	w.commit(core.Property{ID: yard, Key: yardKey, Owner: ann}, core.Friend{Property: yard, Character: ann})
	w.fails("another's name", w.store.RenameCharacter(ctx, w.account, ann, "BOB"), core.ErrNameTaken)
	w.fails("another's character", w.store.RenameCharacter(ctx, w.addAccount("other"), ann, "Eve"), core.ErrNotFound)
	w.fails("an unknown character", w.store.RenameCharacter(ctx, w.account, nobody, "Bob"), core.ErrNotFound)
	w.ok(errorOf(w.store.FindCharacter(ctx, "Ann")))

	w.ok(w.store.RenameCharacter(ctx, w.account, ann, "ANN"))
	w.ok(w.store.RenameCharacter(ctx, w.account, ann, "Annie"))
	w.fails("the old name", errorOf(w.store.FindCharacter(ctx, "Ann")), core.ErrNotFound)
	w.ok(errorOf(w.store.FindCharacter(ctx, "annie")))
	zone := w.reopen()
	same(w, "the names", []string{w.load(ann).Identity.Name, zone.Property.OwnerName, zone.Friends[0].Name}, []string{"Annie", "Annie", "Annie"})
}

func deletion(w *world) {
	ctx := w.Context()
	blueprint, tower := build(1)
	w.commit(core.Property{ID: yard, Key: yardKey, Owner: ann}, core.Friend{Property: yard, Character: ann}, blueprint, *tower, placed(1, tower))
	w.fails("another's character", w.store.DeleteCharacter(ctx, w.addAccount("other"), ann), core.ErrNotFound)
	w.ok(w.store.DeleteCharacter(ctx, w.account, ann))

	w.fails("deleting again", w.store.DeleteCharacter(ctx, w.account, ann), core.ErrNotFound)
	w.fails("renaming", w.store.RenameCharacter(ctx, w.account, ann, "Back"), core.ErrNotFound)
	w.fails("loading", errorOf(w.store.LoadCharacter(ctx, ann)), core.ErrNotFound)
	w.fails("finding", errorOf(w.store.FindCharacter(ctx, "Ann")), core.ErrNotFound)
	same(w, "characters left", len(w.characters(w.account)), 1)
	same(w, "listings", w.listed(core.PropertyQuery{}), nil)

	w.commit(stack(5, ann, nil)) // a zone may still have changes of hers on their way
	zone := w.reopen()
	same(w, "her models", zone.Models, []core.Model{placed(1, tower)})
	same(w, "friends", zone.Friends, nil)
	same(w, "the clone of her namesake", w.addCharacter(someone, "ann"), 3)
}
