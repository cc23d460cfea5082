package socket

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"brickyard/client"
	"brickyard/core"
	"brickyard/gateway"
	"brickyard/net/wire"
)

func TestANewCharacterIsTakenHomeFirst(t *testing.T) {
	r := newRig(t, Limits{})
	r.zones.answerBy(func(e errand) { e.done(core.Reply{Answer: &wire.House{}, Lines: []string{"Welcome <home>"}}) })
	c := r.stranger()
	c.write(annsLogin)
	equal(t, "answer", c.read(), `{"id":0,"name":"LoggedIn","fields":{"character":"Ann","map":1150,"created":true},"lines":["Welcome <home>"]}`)
	first := r.zones.errands()[0]
	equal(t, "first request", first.request, wire.Message(&wire.GetHouse{}))
	equal(t, "its property", first.where, core.ZoneKey{Map: 1150, Clone: must(r.store.FindCharacter(r.ctx, "Ann")).Clone})

	for _, name := range []string{"", "aNN"} {
		equal(t, "character", must(r.open(client.SocketLogin{Account: "ANN", Password: password, Character: name})).Character(), "Ann")
	}
	c.write(annsLogin)
	contains(t, c.expectFault("0", "Error", "bad_frame").Text, "logged in already")
}

func TestARefusedLoginSaysWhy(t *testing.T) {
	r := newRig(t, Limits{})
	r.as("Ann")
	for _, c := range []struct {
		login      client.SocketLogin
		code, text string
	}{
		{client.SocketLogin{Account: "ann", Password: "wrong"}, "wrong_login", "Wrong"},
		{client.SocketLogin{Account: "nobody", Password: password}, "wrong_login", "Wrong"},
		{client.SocketLogin{Account: "ann\x00", Password: password}, "wrong_login", "Wrong"},
		{client.SocketLogin{Account: "bob", Password: password}, "no_character", "no character yet"},
		{client.SocketLogin{Account: "bob", Password: password, Character: "Ann"}, "no_character", "no character yet"},
		{client.SocketLogin{Account: "ann", Password: password, Character: "Anne"}, "no_character", "It has Ann."},
		{client.SocketLogin{Account: "bob", Password: password, Character: "ann", Create: true}, "cannot_create", "taken"},
		{client.SocketLogin{Account: "bob", Password: password, Character: "<b>", Create: true}, "cannot_create", "starts with a letter"},
		{client.SocketLogin{Account: "bob", Password: password, Character: strings.Repeat("b", 33), Create: true}, "cannot_create", "up to 32"},
	} {
		_, err := r.open(c.login)
		wantCode(t, err, c.code, c.text)
	}
}

func TestSocketsThatRaceMakeNoFifthCharacter(t *testing.T) {
	r := newRig(t, Limits{})
	var racing sync.WaitGroup
	for i := range 8 {
		racing.Go(func() {
			_, _ = r.open(client.SocketLogin{Account: "ann", Password: password, Character: fmt.Sprint("Ann", i), Create: true})
		})
	}
	racing.Wait()
	equal(t, "characters", len(must(r.store.Characters(r.ctx, must(r.store.FindAccount(r.ctx, "ann")).ID))), gateway.MaxCharacters)
	_, err := r.open(client.SocketLogin{Account: "ann", Password: password, Character: "More", Create: true})
	wantCode(t, err, "cannot_create", "4 characters")
}

func TestWrongPasswordsCountAgainstTheGamesLoginToo(t *testing.T) {
	r := newRig(t, Limits{})
	for range 5 {
		_, err := r.open(client.SocketLogin{Account: "ann", Password: "wrong"})
		wantCode(t, err, "wrong_login")
	}
	_, err := r.open(client.SocketLogin{Account: "ann", Password: password})
	wantCode(t, err, "too_many_tries")
	_, err = client.Login(r.ctx, r.auth, "ann", password)
	contains(t, fmt.Sprint(err), "Too many failed logins")
}

func TestABanEndsASocketAndRefusesTheNext(t *testing.T) {
	r := newRig(t, Limits{})
	ann, bob := r.rawAnn(), r.as("Bob")
	check(t, r.store.UpdateAccount(r.ctx, must(r.store.FindAccount(r.ctx, "ann")).ID, core.AccountChange{Banned: new(true)}))
	ann.expectGoodbye("banned", websocket.StatusPolicyViolation)
	_, err := r.open(client.SocketLogin{Account: "ann", Password: password})
	wantCode(t, err, "banned")
	must(bob.Request(r.ctx, &wire.GetHouse{}))
}

func TestANewPasswordEndsASocket(t *testing.T) {
	r := newRig(t, Limits{})
	ann, bob := r.rawAnn(), r.as("Bob")
	check(t, r.store.UpdateAccount(r.ctx, must(r.store.FindAccount(r.ctx, "ann")).ID, core.AccountChange{PasswordHash: new("another")}))
	ann.expectGoodbye("not_logged_in", websocket.StatusPolicyViolation)
	must(bob.Request(r.ctx, &wire.GetHouse{}))
}

func TestTheGameClientStaysAndCanDeleteTheSocketsCharacter(t *testing.T) {
	r := newRig(t, Limits{})
	game := must(client.Login(r.ctx, r.auth, "ann", password))
	defer game.Close()
	ann := r.as("Ann")
	other := must(r.open(client.SocketLogin{Account: "ann", Password: password, Character: "Other", Create: true}))
	check(t, game.DeleteCharacter(r.ctx, must(game.Characters(r.ctx))[0].ID))
	_, err := ann.NextChange(r.ctx)
	wantCode(t, err, "no_character", "deleted")
	equal(t, "the connection is lost", errors.Is(ann.Err(), client.ErrConnectionLost), true)
	must(other.Request(r.ctx, &wire.GetHouse{}))
}

func TestAStrangerHasLittleTime(t *testing.T) {
	newRig(t, Limits{Login: 20 * time.Millisecond}).stranger().expectGoodbye("not_logged_in", websocket.StatusPolicyViolation)
}

func TestAStrangerHasFewAndSmallFrames(t *testing.T) {
	r := newRig(t, Limits{Login: time.Hour})
	c := r.stranger()
	for range strangerFrames {
		c.write(`{"id":1,"name":"GetHouse"}`)
		c.expectFault("1", "Error", "not_logged_in")
	}
	c.expectGoodbye("not_logged_in", websocket.StatusPolicyViolation)

	c = r.stranger()
	c.write(annsLogin + strings.Repeat(" ", strangerFrame))
	c.expectGoodbye("too_large", websocket.StatusPolicyViolation)
	equal(t, "requests that reached a zone", len(r.zones.errands()), 0)
}
