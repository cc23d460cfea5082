package gateway

import (
	"context"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"brickyard/client"
	"brickyard/core"
	"brickyard/gateway/trace"
	"brickyard/net/wire"
)

func TestATransferGoesToTheZonesNodeEvenIfItIsFull(t *testing.T) {
	f := startFleet(t, Options{MaxPlayers: 1, BanInterval: 10 * time.Millisecond})
	f.b.addAccount("Bob")
	bob := f.b.logIn("Bob")
	bob.create("Bob")
	ann := f.playOn(1, "Ann")

	f.place.Store(2)
	ann.say("/visit Bob")
	visiting := ann.follows(f.b)
	equal(t, visiting.enter().Clone, bob.list().Characters[0].LastZone.Clone)
	ann.isHungUpOn() // and is not told of a duplicate login
}

func TestASecondLoginPutsOffTheFirstOnAnotherNode(t *testing.T) {
	for name, lost := range map[string]bool{"by letter": false, "when letters are lost": true} {
		t.Run(name, func(t *testing.T) {
			opts := Options{BanInterval: time.Hour}
			if lost {
				opts.BanInterval = 10 * time.Millisecond
			}
			f := startFleet(t, opts)
			f.lettersLost.Store(lost)
			playing := f.playOn(2, "Ann")
			key := f.a.tryLogin("Ann", password).SessionKey
			playing.isToldToGo(wire.DisconnectDuplicateLogin)
			f.b.validate("Ann", playing.key).isToldToGo(wire.DisconnectBadSessionKey)

			selecting := f.a.validate("Ann", key)
			selecting.list()
			f.b.validate("Ann", key).list()
			selecting.isToldToGo(wire.DisconnectDuplicateLogin)
		})
	}
}

func TestAKeyLastsWhileItsConnectionDoes(t *testing.T) {
	f := startFleet(t, Options{KeyLifetime: 200 * time.Millisecond, BanInterval: 10 * time.Millisecond})
	ann := f.playOn(1, "Ann")
	outside := must(pgx.Connect(t.Context(), f.url))
	defer outside.Close(t.Context())
	expiry := func() (at int64) {
		equal(t, outside.QueryRow(t.Context(), `SELECT expires_at FROM session_keys`).Scan(&at), nil)
		return at
	}
	for range 2 {
		before := expiry()
		eventually(t, "the key is renewed", func() bool { return expiry() > before })
	}
	f.b.validate("Ann", ann.key).list()
}

func TestATransferOutlastsAnOutageOfSomeLength(t *testing.T) {
	f := startFleet(t, Options{})
	ann := f.playOn(1, "Ann")
	f.place.Store(2)
	f.failures.Store(2)
	ann.say("/visit Ann")
	skipTo[*wire.TransferToWorld](ann)
	f.failures.Store(2)
	ann = f.b.validate("Ann", ann.key)
	ann.enter()

	c := f.b.online.find("Ann").connection
	c.handling.Lock()
	f.b.opts.TravelDeadline = 200 * time.Millisecond // only now, since a slow machine may need longer for any step
	c.handling.Unlock()
	ann.sync()
	f.failures.Store(1000)
	ann.say("/visit Ann")
	equal(t, skipTo[*wire.DisconnectNotify](ann).Reason, wire.DisconnectMapLoadFailed)
}

func TestAClientWhoseZoneHasMovedIsSentOnBeforeItLoads(t *testing.T) {
	f := startFleet(t, Options{})
	ann := f.a.choose("Ann")
	f.place.Store(2)
	ann.reconnect().follows(f.b).enter()
}

func TestACharacterWhoPlaysOnAnotherNodeIsLeftAlone(t *testing.T) {
	for name, changes := range map[string]func(*peer) bool{
		"delete": func(p *peer) bool {
			p.send(&wire.CharacterDeleteRequest{CharacterID: p.id})
			return next[*wire.CharacterDeleteResponse](p).Success
		},
		"rename": func(p *peer) bool {
			p.send(&wire.CharacterRenameRequest{CharacterID: p.id, Name: "Anna"})
			return next[*wire.CharacterRenameResponse](p).Result == wire.RenameOK
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := startFleet(t, Options{})
			f.a.addAccount("Ann")
			ann := f.a.logIn("Ann")
			ann.id = ann.create("Ann")
			f.held.Store(&core.HeldElsewhere{Playing: true})
			equal(t, changes(ann), false)
			f.held.Store(nil)
			equal(t, changes(ann), true)
		})
	}
}

func TestHandOverSendsOnThoseInNoZone(t *testing.T) {
	f := startFleet(t, Options{})
	loading := f.a.choose("Ann").reconnect()
	zone := next[*wire.LoadStaticZone](loading).Zone
	f.a.addAccount("Bob")
	selecting := f.a.logIn("Bob")
	selecting.create("Bob")

	f.place.Store(2)
	f.a.StopAccepting()
	f.a.HandOver(t.Context())
	equal(t, loading.follows(f.b).enter(), zone)
	equal(t, next[*wire.CharacterListResponse](selecting.follows(f.b)).Characters[0].Name, "Bob")

	answer := f.a.tryLogin("Bob", password)
	equal(t, answer.WorldPort, f.b.opts.PublicPort)
	f.a.validate("Bob", answer.SessionKey).follows(f.b)
}

func TestNobodyIsHandedToANodeThatTakesNoPlayers(t *testing.T) {
	f := startFleet(t, Options{})
	f.a.addAccount("Ann")
	f.closed.Store(true)
	f.a.HandOver(t.Context())
	answer := f.a.tryLogin("Ann", password)
	equal(t, answer.WorldPort, f.a.opts.PublicPort)

	waiting := f.a.validate("Ann", answer.SessionKey)
	f.closed.Store(false)
	waiting.follows(f.b)
}

func TestTheGoClientFollowsAHandOverThatItReadsLate(t *testing.T) {
	f := startFleet(t, Options{})
	f.a.addAccount("Ann")
	ann := must(client.Login(t.Context(), f.a.auth, "Ann", password))
	defer ann.Close()
	id := must(ann.CreateCharacter(t.Context(), "Ann", plainLooks)).ID

	f.a.HandOver(t.Context())
	f.a.shutDown()
	if err := ann.RenameCharacter(t.Context(), id, "Anna"); err != nil {
		t.Fatal(err)
	}
	equal(t, f.b.log.count("character renamed"), 1)
}

func TestWhispersCrossNodes(t *testing.T) {
	f := startFleet(t, Options{})
	ann, bob := f.playOn(1, "Ann"), f.playOn(2, "Bob")
	ann.send(&wire.PrivateChat{Recipient: "bOB", Text: "psst"})
	heard, echo := next[*wire.PrivateChatMessage](bob), next[*wire.PrivateChatMessage](ann)
	equal(t, heard.SenderName+heard.Text+echo.Recipient, "AnnpsstBob")
	equal(t, heard.Result, wire.WhisperReceived)
	equal(t, echo.Result, wire.WhisperSent)

	f.lettersLost.Store(true)
	ann.send(&wire.PrivateChat{Recipient: "Bob", Text: "psst"})
	equal(t, next[*wire.PrivateChatMessage](ann).Result, wire.WhisperOffline)
}

func TestAPlayerOnAnotherNodeCanBeWatched(t *testing.T) {
	f := startFleet(t, Options{})
	ann := f.playOn(2, "Ann")
	poll := trace.Poll{Account: must(f.a.store.FindAccount(t.Context(), "Ann")).ID}
	poll.After = must(f.a.Watches().Poll(poll)).Cursor
	ann.sync()
	seen := must(f.a.Watches().Poll(poll)).Messages
	equal(t, slices.ContainsFunc(seen, func(m trace.Message) bool {
		return m.Name == "FriendsListResponse" && m.From == wire.FromServer
	}), true)
}

func TestDownloadsAskTheOtherNodesSparingly(t *testing.T) {
	f := startFleet(t, Options{})
	const shown, hidden = 7, 8
	player, stranger := netip.MustParseAddr("127.0.0.1"), netip.MustParseAddr("127.0.0.2")
	f.playOn(2, "Ann")
	equal(t, f.b.showsForOther(t.Context(), showsLetter{player, hidden}), showsAnswer{Present: true})
	answer(f.b.Gateway, subjectShows, func(_ context.Context, asked showsLetter) showsAnswer {
		return showsAnswer{Present: asked.Address == player, Shows: asked == showsLetter{player, shown}}
	})
	for i := range 100 {
		equal(t, f.a.Shows(t.Context(), player, hidden), false)
		equal(t, f.a.Shows(t.Context(), player, shown), true)
		equal(t, f.a.Shows(t.Context(), stranger, wire.ObjectID(shown+i)), false)
	}
	if asked := f.asked.Load(); asked > 20 {
		t.Errorf("300 requests took %d letters", asked)
	}
}
