package gateway

import (
	"strings"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

func TestAFullServerSaysSoAndKeepsServing(t *testing.T) {
	s := start(t, Options{MaxPlayers: 2})
	ann, bob := s.play("Ann"), s.play("Bob")
	s.addAccount("Cy")

	refusal := s.tryLogin("Cy", password)
	equal(t, refusal.Result, wire.LoginShowMessage)
	equal(t, strings.Contains(refusal.Message, "full"), true)
	equal(t, refusal.SessionKey, "")
	s.log.await(t, "the server is full")
	ann.sync()
	bob.sync()

	equal(t, s.tryLogin("Ann", password).Result, wire.LoginOK) // she has a seat, as after a crash of her game
	cy := must(s.store.FindAccount(t.Context(), "Cy"))
	if err := s.store.UpdateAccount(t.Context(), cy.ID, core.AccountChange{GMLevel: new(uint8(1))}); err != nil {
		t.Fatal(err)
	}
	equal(t, s.tryLogin("Cy", password).Result, wire.LoginOK)
}

func TestASeatOutlastsATransferButNotAnAbsence(t *testing.T) {
	l, now, c := logins{lifetime: time.Hour, seats: 1, byAccount: map[int64]*login{}}, time.Now(), &connection{}
	ann, bob := core.Account{ID: 1}, core.Account{ID: 2}
	key, _, _ := l.issue(ann, now)
	_, _, _ = l.claim(ann, key, c, now)
	now = now.Add(time.Minute)
	l.release(ticket{ann.ID, key}, c, now)

	_, _, err := l.issue(bob, now.Add(time.Second))
	equal(t, err, errFull)
	now = now.Add(seatKept)
	_, _, err = l.issue(bob, now)
	equal(t, err, nil)
	_, _, err = l.claim(ann, key, c, now)
	equal(t, err, errFull)
}
