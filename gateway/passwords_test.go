package gateway

import (
	"testing"
	"time"

	"brickyard/core"
	"brickyard/gateway/accounts"
	"brickyard/net/wire"
)

// rehash is a change of password as the store sees one, after which the tests' password still logs in.
func (s *server) rehash(name string) {
	change := core.AccountChange{PasswordHash: new(must(accounts.HashPasswordAt(password, accounts.MinCost)))}
	if err := s.store.UpdateAccount(s.t.Context(), must(s.store.FindAccount(s.t.Context(), name)).ID, change); err != nil {
		s.t.Fatal(err)
	}
}

func TestANewPasswordEndsOnlyTheLoginsBeforeIt(t *testing.T) {
	s := start(t, Options{BanInterval: 10 * time.Millisecond})
	ann, bob := s.play("Ann"), s.play("Bob")
	s.rehash("Ann")
	ann.isToldToGo(wire.DisconnectKicked)
	s.seen.await(t, "Ann PlayerLeft")
	ann.reconnect().isToldToGo(wire.DisconnectBadSessionKey)
	bob.sync()

	again := s.logIn("Ann")
	s.rehash("Bob")
	bob.isToldToGo(wire.DisconnectKicked) // so a patrol has seen her new login
	equal(t, len(again.list().Characters), 1)
}

func TestAPatrolSparesALoginThatIsMadeWhileItReads(t *testing.T) {
	l := logins{seats: 1, byAccount: map[int64]*login{}}
	issue := func(hash string) { _, _, _ = l.issue(core.Account{ID: 1, PasswordHash: hash}, time.Now()) }
	issue("old")
	listed := l.credentials()
	issue("new")
	l.revokeCredential(listed[0])
	equal(t, len(l.credentials()), 1)
}

func TestAGuestWhoCameByACookieIsNotTakenForOneWithAnOldPassword(t *testing.T) {
	s := start(t, Options{})
	s.play("Ann")
	account := must(s.store.FindAccount(t.Context(), "Ann"))
	account.PasswordHash = ""
	guest := must(s.Admit(t.Context(), account, "", false, func(why error) { t.Error(why) }))
	defer guest.Leave()
	s.kickOldPasswords()
}

func TestANewPasswordEndsALoginOnAnotherNode(t *testing.T) {
	f := startFleet(t, Options{BanInterval: 10 * time.Millisecond})
	ann, bob := f.playOn(2, "Ann"), f.playOn(2, "Bob")
	f.a.rehash("Ann")
	ann.isToldToGo(wire.DisconnectKicked)
	bob.sync()
}
