package gateway

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

func TestHandshakeChecksTheVersionAndNamesTheService(t *testing.T) {
	s := start(t, Options{})
	for address, service := range map[string]wire.Service{s.auth: wire.ServiceAuth, s.games: wire.ServiceWorld} {
		for _, version := range []uint32{171022, 171023} {
			p := s.dial(address)
			p.send(&wire.ClientHandshake{Version: version})
			equal(t, *next[*wire.ServerHandshake](p), wire.ServerHandshake{Version: version, Service: service})
		}
		p := s.dial(address)
		p.send(&wire.ClientHandshake{Version: 130529})
		equal(t, *next[*wire.DisconnectNotify](p), wire.DisconnectNotify{Reason: wire.DisconnectWrongGameVersion, ExpectedVersion: 171022})
		p.isHungUpOn()
	}
}

func TestEachPortRefusesTheOthersPacket(t *testing.T) {
	s := start(t, Options{})
	auth, world := s.greet(s.auth), s.greet(s.games)
	auth.send(&wire.Validation{})
	world.send(&wire.LoginRequest{})
	auth.isToldToGo(wire.DisconnectWrongPort)
	world.isToldToGo(wire.DisconnectWrongPort)
}

func TestLoginRefusals(t *testing.T) {
	s := start(t, Options{})
	s.addAccount("ann")
	s.addAccount("bob")
	s.ban("bob")
	for _, c := range []struct {
		name, password string
		want           wire.LoginResult
	}{
		{"ann", "wrong", wire.LoginWrongCredentials},
		{"nobody", password, wire.LoginWrongCredentials},
		{"", "", wire.LoginWrongCredentials},
		{"bob", "wrong", wire.LoginWrongCredentials},
		{"bob", password, wire.LoginBanned},
		{"fails", password, wire.LoginFailed},
	} {
		if got := s.tryLogin(c.name, c.password); got.Result != c.want || got.SessionKey != "" || got.WorldHost != "" {
			t.Errorf("%q with %q got %+v, want only result %d", c.name, c.password, got, c.want)
		}
	}
	equal(t, s.tryLogin("ANN", password).Result, wire.LoginOK)
	equal(t, s.log.count(password)+s.log.count("nobody"), 0)
}

func TestPlayersAreHandedOnlyThePublicAddress(t *testing.T) {
	s := start(t, Options{PublicHost: "bricks.example", PublicPort: 4242})
	s.addAccount("ann")
	answer := s.tryLogin("ann", password)
	equal(t, fmt.Sprint(answer.WorldHost, ":", answer.WorldPort), "bricks.example:4242")
	p := s.validate("ann", answer.SessionKey)
	p.send(&wire.CharacterSelect{CharacterID: p.create("Ann")})
	equal(t, *next[*wire.TransferToWorld](p), wire.TransferToWorld{Host: "bricks.example", Port: 4242})
}

func TestCheckPublicHost(t *testing.T) {
	for host, good := range map[string]bool{
		"": true, "192.0.2.1": true, "bricks.example": true,
		"bricks.example:2005": false, "bricks example": false, strings.Repeat("x", 33): false,
	} {
		if err := CheckPublicHost(host); (err == nil) != good {
			t.Errorf("%q: %v", host, err)
		}
	}
}

func TestFailedLoginsAreLimitedAndGoodOnesAreNot(t *testing.T) {
	s := start(t, Options{})
	s.addAccount("ann")
	s.addAccount("bob")
	for _, name := range []string{"ann", "nobody"} {
		for range 5 {
			equal(t, s.tryLogin(name, "wrong").Result, wire.LoginWrongCredentials)
		}
		if got := s.tryLogin(strings.ToUpper(name), password); got.Result != wire.LoginShowMessage || !strings.Contains(got.Message, "Too many") {
			t.Errorf("the sixth try at %s got %+v", name, got)
		}
	}
	keys := map[string]bool{}
	for range 60 {
		keys[s.tryLogin("bob", password).SessionKey] = true
	}
	equal(t, len(keys), 60)
}

func TestStrangersCannotLockTheOwnerOut(t *testing.T) {
	from := func(host byte) attempt { return attempt{"ann", netip.AddrFrom4([4]byte{192, 0, 2, host})} }
	g, now := newGuesses(), time.Now()
	guess := func(a attempt) (allowed int) {
		for ; g.exceeded(a, now) == ""; allowed++ {
			g.failed(a, now)
		}
		return allowed
	}

	guessed := 0
	for range 3600 {
		now = now.Add(time.Second)
		guessed += guess(from(1))
		equal(t, g.exceeded(from(2), now), "")
	}
	equal(t, guessed, 5+59)

	g.succeeded(from(2))
	for host := range byte(20) {
		guess(from(100 + host))
	}
	equal(t, g.exceeded(from(3), now), "failed logins to one account")
	equal(t, g.exceeded(from(2), now), "")
	equal(t, g.exceeded(from(3), now.Add(time.Minute)), "")
}

func TestOneAddressCannotTryManyAccounts(t *testing.T) {
	g, now, address := newGuesses(), time.Now(), netip.MustParseAddr("192.0.2.1")
	for i := range 30 {
		a := attempt{fmt.Sprint(i), address}
		equal(t, g.exceeded(a, now), "")
		g.failed(a, now)
	}
	equal(t, g.exceeded(attempt{"ann", address}, now), "failed logins from one address")
}

func TestAFullTallyStaysBoundedAndKeepsWhoIsLocked(t *testing.T) {
	failures, now := newTally[int](2, time.Minute), time.Now()
	failures.add(-1, now)
	failures.add(-1, now)
	for key := range 2 * maxTallies {
		failures.add(key, now)
	}
	equal(t, len(failures.clearAt), maxTallies)
	equal(t, failures.isSpent(-1, now), true)
}

func TestOnlyTheAccountsLatestKeyValidates(t *testing.T) {
	s := start(t, Options{})
	s.addAccount("ann")
	s.addAccount("bob")
	old, key := s.tryLogin("ann", password).SessionKey, s.tryLogin("ann", password).SessionKey
	ann := s.validate("ann", key)
	ann.sync()
	for _, c := range [][2]string{{"ann", old}, {"ann", ""}, {"ann", key[:31]}, {"bob", key}, {"bob", ""}, {"nobody", key}} {
		s.validate(c[0], c[1]).isToldToGo(wire.DisconnectBadSessionKey)
	}
	ann.sync()
}

func TestAKeyExpiresOnlyWhileUnused(t *testing.T) {
	l, now, c := logins{lifetime: time.Hour, seats: 1, byAccount: map[int64]*login{}}, time.Now(), &connection{}
	key, _, _ := l.issue(core.Account{ID: 1}, now)
	isGood := func() bool {
		_, _, err := l.claim(core.Account{ID: 1}, key, c, now)
		return err == nil
	}
	equal(t, isGood(), true)
	now = now.Add(5 * time.Hour)
	equal(t, l.sweep(now), 1)
	l.release(ticket{1, key}, c, now)
	equal(t, l.sweep(now.Add(59*time.Minute)), 1)
	now = now.Add(61 * time.Minute)
	equal(t, isGood(), false)
	equal(t, l.sweep(now), 0)
}

func TestAConnectionWithoutASessionHasADeadline(t *testing.T) {
	s := start(t, Options{LoginDeadline: time.Second})
	s.addAccount("ann")
	ann := s.logIn("ann")
	silent, unvalidated := s.dial(s.auth), s.greet(s.games)
	unvalidated.send(&wire.CharacterListRequest{}, &wire.CharacterCreateRequest{Name: "Eve"}, &wire.LevelLoadComplete{})
	silent.isHungUpOn()
	unvalidated.isHungUpOn()
	ann.sync()
}

func TestLargeMessagesNeedASession(t *testing.T) {
	s := start(t, Options{})
	large := &wire.SetBBBAutosave{Model: make([]byte, 100<<10)}
	stranger := s.greet(s.games)
	stranger.send(large)
	stranger.isHungUpOn()
	s.play("Ann").send(large)
	s.log.await(t, "refused a build that cannot be read")
}

func TestABanKicksAConnectedAccount(t *testing.T) {
	s := start(t, Options{BanInterval: 10 * time.Millisecond})
	ann, bob := s.play("Ann"), s.play("Bob")
	s.ban("Ann")
	ann.isToldToGo(wire.DisconnectKicked)
	s.seen.await(t, "Ann PlayerLeft")
	ann.reconnect().isToldToGo(wire.DisconnectBadSessionKey)
	bob.sync()
}

func TestABanStopsAKeyThatIsAlreadyOut(t *testing.T) {
	s := start(t, Options{BanInterval: time.Hour})
	ann := s.choose("Ann")
	s.ban("Ann")
	ann.reconnect().isToldToGo(wire.DisconnectKicked)
}

func TestASecondLoginTakesOver(t *testing.T) {
	s := start(t, Options{})
	first := s.play("Ann")
	second := s.logIn("Ann")
	first.isToldToGo(wire.DisconnectDuplicateLogin)
	second.send(&wire.CharacterSelect{CharacterID: second.list().Characters[0].ID})
	equal(t, s.seen.count("Ann PlayerLeft"), 1)
	next[*wire.TransferToWorld](second)
	third := second.reconnect()
	third.enter()

	fourth := third.reconnect()
	third.isToldToGo(wire.DisconnectDuplicateLogin)
	equal(t, len(fourth.list().Characters), 1)
}

func TestALoginForgetsWhereTheLastOneWasSent(t *testing.T) {
	s := start(t, Options{})
	s.choose("Ann")
	equal(t, len(s.logIn("Ann").list().Characters), 1)
}
