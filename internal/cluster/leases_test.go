package cluster

import (
	"context"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

func TestOneOfTwoRacersGetsEachLease(t *testing.T) {
	a, b := pair(t, live)
	nodes := []node{a, b}
	for round := range 10 {
		key, id := core.ZoneKey{Map: 1150, Clone: uint32(round)}, wire.ObjectID(100+round)
		for _, take := range []func(node) error{
			func(n node) error { _, err := n.store.OpenZone(t.Context(), key, id); return err },
			func(n node) error { return n.HoldCharacter(t.Context(), id, key, true) },
		} {
			var errs [2]error
			together(2, func(i int) { errs[i] = take(nodes[i]) })
			winner := 0
			if errs[0] != nil {
				winner = 1
			}
			check(t, errs[winner])
			if held := wantHeldBy(t, errs[1-winner], nodes[winner]); held.Where != key {
				t.Errorf("it is held in %v, want %v", held.Where, key)
			}
		}
	}
}

func TestReleaseEndsTheEpochAndFreesTheLease(t *testing.T) {
	a, b := pair(t, live)
	epoch := a.open(t, yardKey, yard)
	check(t, a.HoldCharacter(t.Context(), ann, yardKey, true))
	if held, err := b.FindCharacter(t.Context(), ann); err != nil || !wantHeldBy(t, held, a).Playing {
		t.Fatalf("found %v, %v", held, err)
	}
	a.ReleaseZone(yardKey, epoch)
	a.ReleaseCharacter(ann)
	eventually(t, "the release", func() bool { return b.HoldCharacter(t.Context(), ann, yardKey, false) == nil })
	want(t, a.commit(yard, epoch, 1), core.ErrRejected)
	b.open(t, yardKey, yard)
}

func TestLateReleaseLeavesALaterTaking(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	a, b := frozen(t, url, "a", long), frozen(t, url, "b", long)
	a.ReleaseZone(yardKey, a.open(t, yardKey, yard))
	check(t, a.HoldCharacter(t.Context(), ann, yardKey, true))
	a.ReleaseCharacter(ann)
	epoch := a.open(t, yardKey, yard)
	check(t, a.HoldCharacter(t.Context(), ann, yardKey, true))
	check(t, a.release(t.Context()))

	check(t, a.commit(yard, epoch, 1))
	wantHeldBy(t, b.HoldCharacter(t.Context(), ann, yardKey, true), a)
}

func TestBurstIsSpreadAndAgreedOn(t *testing.T) {
	a, b := pair(t, live)
	for i := range 4 {
		check(t, a.HoldCharacter(t.Context(), wire.ObjectID(100+i), yardKey, true))
	}
	var placed [40]core.Node
	together(len(placed), func(i int) {
		var err error
		if placed[i], err = []node{a, b}[i%2].Place(t.Context(), core.ZoneKey{Map: 1150, Clone: uint32(i / 2)}); err != nil {
			t.Error(err)
		}
	})
	onA := 0
	for i := 0; i < len(placed); i += 2 {
		if placed[i] != placed[i+1] {
			t.Errorf("one zone went to %v and %v", placed[i], placed[i+1])
		}
		if placed[i] == a.Self() {
			onA++
			_, err := b.store.OpenZone(t.Context(), core.ZoneKey{Map: 1150, Clone: uint32(i / 2)}, yard)
			wantHeldBy(t, err, a)
		}
	}
	if onA != 8 {
		t.Errorf("a has 4 players and got %d of 20 zones, want 8", onA)
	}
}

func TestPlaceWaitsForADrainingHolder(t *testing.T) {
	a, b := pair(t, live)
	a.open(t, yardKey, yard)
	if others, err := a.Drain(t.Context()); err != nil || !others {
		t.Fatalf("others alive: %v, %v", others, err)
	}
	eventually(t, "b to send nobody to a", func() bool { return len(b.Elsewhere().Welcoming()) == 0 })
	if others := b.Elsewhere().Nodes; len(others) != 1 {
		t.Errorf("b has %v to send letters to, want a", others)
	}
	soon, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	_, err := b.Place(soon, yardKey)
	want(t, err, context.DeadlineExceeded)
	check(t, a.Leave(t.Context()))
	if got, err := b.Place(t.Context(), yardKey); err != nil || got != b.Self() {
		t.Fatalf("placed on %v, %v", got, err)
	}
	if others, err := b.Drain(t.Context()); err != nil || others {
		t.Fatalf("others alive beside the last node: %v, %v", others, err)
	}
}

func TestNodesSeeEachOther(t *testing.T) {
	a, b := pair(t, deaf)
	account, err := a.store.CreateAccount(t.Context(), core.Account{Name: "family"})
	check(t, err)
	_, err = a.store.CreateCharacter(t.Context(), core.Identity{ID: ann, Account: account, Name: "Ann"}, nil)
	check(t, err)
	a.open(t, core.ZoneKey{}, core.WorldID)
	a.open(t, yardKey, yard)
	check(t, a.HoldCharacter(t.Context(), ann, yardKey, true))
	a.NoteEditing(yardKey, true)
	eventually(t, "the editing to show", func() bool { return b.Elsewhere().Editing[yard] && b.Elsewhere().Zones == 1 })
	check(t, b.look(t.Context())) // a look is several queries, and that one may have begun before the rest was stored

	playing := core.RemotePresence{Presence: core.Presence{ID: ann, Name: "Ann", Where: yardKey}, Account: account, Node: a.Self().ID}
	if got := b.Elsewhere().Playing[ann]; got != playing || len(a.Elsewhere().Playing) != 0 {
		t.Errorf("b sees %v, and a sees %v", got, a.Elsewhere().Playing)
	}
	got := b.Nodes()[0]
	got.ScriptsFor = 0
	if status := (Status{Node: a.Self(), Version: "1.0", Scripts: "rules of a", Players: 7, Zones: 1}); got != status || !b.Nodes()[1].Self {
		t.Errorf("got %+v, want %+v first", b.Nodes(), status)
	}
}

func TestFailedOpeningFreesTheZoneButNotALaterOpening(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	a, b, outside := frozen(t, url, "a", long), frozen(t, url, "b", short), outsider(t, url)
	failWhile := func(n node, breaking, mending string) {
		t.Helper()
		execute(t, outside, breaking)
		if _, err := n.store.OpenZone(t.Context(), yardKey, yard); err == nil {
			t.Fatal("the zone opened after", breaking)
		}
		execute(t, outside, mending)
	}
	// This opening is undone at its commit, so the next has the same epoch.
	failWhile(a, `ALTER TABLE zone_leases ADD CONSTRAINT never CHECK (epoch < 0)`, `ALTER TABLE zone_leases DROP CONSTRAINT never`)
	epoch := a.open(t, yardKey, yard)
	check(t, a.seat.ReleaseUnopened(t.Context()))
	check(t, a.commit(yard, epoch, 1))
	a.ReleaseZone(yardKey, epoch)
	check(t, a.release(t.Context()))

	failWhile(b, `ALTER TABLE property_friends RENAME TO unreadable`, `ALTER TABLE unreadable RENAME TO property_friends`)
	b.start()
	eventually(t, "the zone to be free", func() bool { _, err := a.store.OpenZone(t.Context(), yardKey, yard); return err == nil })
}
