package darkflame

import (
	"slices"

	"brickyard/core"
	"brickyard/db"
	"brickyard/net/wire"
)

// arrival is a character on its way in.
type arrival struct {
	*run
	core.Identity
	oldID  int64
	bags   [wire.BagAll]slots
	hasHat bool
}

// characterMarks recognise a character in its account, or in any other if it has not been played since.
// Without the second of its last login, it could be a namesake on another server.
func characterMarks(account int64, old row) []string {
	marks := []string{fingerprint(account, old.number("id"))}
	if played := old.number("last_login"); played > 0 {
		marks = append(marks, fingerprint(old.number("id"), old.text("name"), old.number("prop_clone_id"), played))
	}
	return marks
}

// bringCharacter says whether the character is new here.
func (r *run) bringCharacter(account int64, old row) bool {
	a := &arrival{run: r, oldID: old.number("id")}
	marks := characterMarks(account, old)
	id := r.new.Recall(db.ImportedCharacter, marks...)
	isNew := id == 0
	if isNew {
		a.bring(account, old)
		id = int64(a.ID)
		r.report.Came.Characters++
	} else {
		r.report.Known.Characters++
		r.advance(r.old.first(`SELECT count(*) AS n FROM properties p JOIN properties_contents ON property_id = p.id WHERE owner_id = ?`, a.oldID).number("n"))
	}
	for _, mark := range marks {
		r.new.Remember(db.ImportedCharacter, mark, id)
	}
	r.old.exec(`INSERT INTO arrivals VALUES (?, ?)`, a.oldID, id)
	r.advance(1)
	return isNew
}

func (a *arrival) bring(account int64, old row) {
	saved, damage := readSave(a.old.first(`SELECT xml_data FROM charxml WHERE id = ?`, a.oldID).bytes("xml_data"))
	a.Identity = core.Identity{
		ID: a.new.NewID(), Account: account, Looks: saved.looks, Name: a.freeName(old.text("name"), "charinfo", a.new.HasCharacter),
	}
	if a.Name != old.text("name") {
		a.report.repairEach("characters renamed, as the name was taken or cannot be shown", "%q is now %q", old.text("name"), a.Name)
	}
	if damage != nil {
		a.report.leave("the rest of a character's bags, after damage in its XML", "%q: %v", a.Name, damage)
	}
	a.Clone = a.new.AddCharacter(a.Identity)

	a.bringBags(saved.items)
	a.bringMail()
	home := a.bringProperties(old.number("prop_clone_id"))
	a.bringStrays()
	a.shelveUnusedBuilds()
	a.reportOverfullBags()

	slices.Sort(saved.flags)
	flags := slices.Compact(saved.flags)
	progress := core.Progress{
		Character: a.ID, HomeMap: home, Coins: min(max(saved.coins, 0), core.MaxCoins), LastLogin: old.time("last_login"),
		Flags: flags[:min(len(flags), core.MaxFlags)], BagSizes: map[wire.Bag]int32{},
	}
	for bag, size := range saved.bagSizes {
		if int64(homeBag(bag)) == bag && size > 0 {
			progress.BagSizes[wire.Bag(bag)] = int32(min(size, core.MaxBagSize))
		}
	}
	if progress.Coins != saved.coins {
		a.report.repair("coins that were out of range", "%q had %d and has %d", a.Name, saved.coins, progress.Coins)
	}
	a.new.Add(progress)
	if progress.Coins > 0 {
		a.book(core.Coins, progress.Coins, nil, core.Place{Holder: a.ID})
	}
}

// book enters in the ledger that something has come from nowhere.
func (a *arrival) book(lot wire.LOT, count int64, creation *core.Creation, to core.Place) {
	entry := core.LedgerEntry{At: a.now, Actor: a.ID, Action: "import darkflame", Reason: "imported", LOT: lot, Count: count, To: to}
	if creation != nil {
		entry.Creation = creation.ID
	}
	a.new.Add(entry)
}

// bringFriends names each character's friends on its properties, once: an owner may have struck one off since.
func (r *run) bringFriends() {
	r.old.each(func(owner row) {
		id := owner.number("new")
		if r.new.Recall(db.ImportedFriends, fingerprint(id)) != 0 {
			return
		}
		r.new.Remember(db.ImportedFriends, fingerprint(id), id)
		friends := r.old.all(`
			SELECT new FROM arrivals WHERE old <> ?1 AND old IN (
				SELECT friend_id FROM friends WHERE player_id = ?1 UNION SELECT player_id FROM friends WHERE friend_id = ?1)`, owner.number("old"))
		switch {
		case len(friends) > 0 && owner.number("has_property") == 0:
			r.report.leave("friend lists of characters with no property to name them on", "%q", owner.text("name"))
			return
		case len(friends) > core.MaxFriends:
			r.report.leave("friends past the most that a property can name", "%d of %q", len(friends)-core.MaxFriends, owner.text("name"))
			friends = friends[:core.MaxFriends]
		}
		for _, friend := range friends {
			r.new.AddFriend(wire.ObjectID(id), wire.ObjectID(friend.number("new")))
			r.report.Came.Friends++
		}
	}, `SELECT old, new, name, EXISTS (SELECT 1 FROM properties WHERE owner_id = old) AS has_property FROM arrivals JOIN charinfo ON id = old`)
}
