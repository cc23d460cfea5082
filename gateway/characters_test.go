package gateway

import (
	"slices"
	"testing"

	"brickyard/net/wire"
)

func TestCreatingCharacters(t *testing.T) {
	s := start(t, Options{})
	s.addAccount("ann")
	p := s.logIn("ann")
	equal(t, len(p.list().Characters), 0)
	refused := func(m *wire.CharacterCreateRequest, want wire.CreateResult) {
		t.Helper()
		p.send(m)
		equal(t, next[*wire.CharacterCreateResponse](p).Result, want)
	}

	unnamed := &wire.CharacterCreateRequest{NameParts: [3]uint32{1, 5, 2}, Looks: wire.Looks{ShirtColor: 15, ShirtStyle: 21, PantsColor: 15}}
	p.send(unnamed)
	equal(t, next[*wire.CharacterCreateResponse](p).Result, wire.CreateOK)
	made := next[*wire.CharacterListResponse](p).Characters[0]
	equal(t, made.Name, "BoldBrickBuilder")
	equal(t, made.Looks, unnamed.Looks)
	equal(t, made.LastLogin, 0)
	equal(t, slices.Contains(made.Equipped, 4511), true)

	p.create("Zoë O'Neil-2")
	refused(unnamed, wire.CreateNamePartsTaken)
	refused(&wire.CharacterCreateRequest{Name: "boldbrickbuilder"}, wire.CreateCustomNameTaken)
	for _, name := range []string{" Ann", "Ann ", "A  n", "<b>", "A\nn", "-", "A\u202en", "%[NAME]"} {
		refused(&wire.CharacterCreateRequest{Name: name}, wire.CreateNotAllowed)
	}
	p.create("Three")
	p.create("Four")
	refused(&wire.CharacterCreateRequest{Name: "Five"}, wire.CreateFailed)
	equal(t, len(p.list().Characters), MaxCharacters)
}

func TestMakingAndDeletingCharactersHasAnEnd(t *testing.T) {
	s := start(t, Options{})
	s.addAccount("ann")
	p := s.logIn("ann")
	for range creationBurst {
		p.send(&wire.CharacterDeleteRequest{CharacterID: p.create("Ann")})
		equal(t, next[*wire.CharacterDeleteResponse](p).Success, true)
	}
	p.send(&wire.CharacterCreateRequest{Name: "Ann"})
	equal(t, next[*wire.CharacterCreateResponse](p).Result, wire.CreateFailed)
}

func TestEveryThreePartNameIsAllowedAndFits(t *testing.T) {
	for i := range uint32(40 * 40 * 40) {
		if name := nameFromParts([3]uint32{i % 40, i / 40 % 40, ^(i / 1600)}, [3][]string{}); !isCharacterName(name) || len(name) > 32 {
			t.Fatal(name)
		}
	}
}

func TestOnlyOnesOwnCharactersCanBeChangedOrPlayed(t *testing.T) {
	s := start(t, Options{})
	s.addAccount("ann")
	s.addAccount("bob")
	ann, bob := s.logIn("ann"), s.logIn("bob")
	own, others := ann.create("Ann"), bob.create("Bob")
	rename := func(id wire.ObjectID, name string) wire.RenameResult {
		ann.send(&wire.CharacterRenameRequest{CharacterID: id, Name: name})
		return next[*wire.CharacterRenameResponse](ann).Result
	}
	remove := func(id wire.ObjectID) bool {
		ann.send(&wire.CharacterDeleteRequest{CharacterID: id})
		return next[*wire.CharacterDeleteResponse](ann).Success
	}

	equal(t, rename(others, "Eve"), wire.RenameFailed)
	equal(t, rename(own, "BOB"), wire.RenameTaken)
	equal(t, rename(own, ""), wire.RenameUnavailable)
	equal(t, rename(own, "Anna"), wire.RenameOK)
	equal(t, next[*wire.CharacterListResponse](ann).Characters[0].Name, "Anna")
	equal(t, remove(others), false)
	equal(t, remove(own), true)
	equal(t, len(ann.list().Characters), 0)
	ann.send(&wire.CharacterSelect{CharacterID: others})
	ann.isToldToGo(wire.DisconnectNoSuchCharacter)
	equal(t, bob.list().Characters[0].Name, "Bob")
}

func TestSwitchingCharacterOpensOnTheOnePlayedLast(t *testing.T) {
	s := start(t, Options{})
	p := s.choose("Ann").reconnect()
	next[*wire.LoadStaticZone](p)
	p.list() // from the loading screen
	second := p.create("Second")
	p.create("Third")
	p.send(&wire.CharacterSelect{CharacterID: second})
	next[*wire.TransferToWorld](p)
	p = p.reconnect()
	p.enter()

	p.send(&wire.CharacterDeleteRequest{CharacterID: second}) // not while it is played
	list := p.list()
	equal(t, s.seen.count("Second PlayerLeft"), 1)
	equal(t, len(list.Characters), 3)
	equal(t, list.Characters[list.Selected].ID, second)
	p.send(&wire.CharacterSelect{CharacterID: list.Characters[0].ID})
	next[*wire.TransferToWorld](p)
	p.reconnect().enter()
	s.seen.await(t, "Ann PlayerJoined")
}
