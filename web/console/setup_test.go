package console_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"testing"

	"brickyard/core"
	"brickyard/gateway/accounts"
	"brickyard/internal/server"
	"brickyard/web/console"
	"brickyard/web/route"
)

func TestTheLinkMakesOneOperatorAfterAnyMistakes(t *testing.T) {
	s := start(t)
	s.Console("Taken", core.OperatorLevel-1)
	c := s.Nobody()
	right := object{"token": setupToken(t, s), "account": "ann", "password": "correct horse", "character": "Ann"}
	for _, wrong := range []struct{ member, value, says string }{
		{"token", "", "link"}, {"token", setupToken(t, s)[1:], "link"},
		{"account", " ann", "space"}, {"account", "taken", "already"}, {"password", "", "password is empty"},
		{"character", "<Ann>", "character cannot"}, {"character", "", "character cannot"}, {"character", "TAKEN", "taken"},
	} {
		body := maps.Clone(right)
		body[wrong.member] = wrong.value
		contains(t, c.Refused("POST /api/setup", body).Text, wrong.says)
	}
	equal(t, "accounts", len(must(s.Store.ListAccounts(t.Context()))), 1)

	var session console.Session
	c.Send("POST /api/setup", right, &session)
	equal(t, "the session", []any{*session.Account, session.Character.Name, session.NeedsOperator},
		[]any{console.SessionAccount{Name: "ann", GMLevel: 9, Operator: true}, "Ann", false})
	c.Get("/api/players", nil)
	s.Nobody().Send("POST /api/session", object{"account": "ann", "password": "correct horse"}, nil)

	change(t, s, "ann", core.AccountChange{GMLevel: new(uint8(0))})
	right["account"], right["character"] = "bob", "Bob"
	equal(t, "a second use", c.Refused("POST /api/setup", right).Code, route.Forbidden)
}

func TestTheLinkDiesWithAnOperatorMadeElsewhere(t *testing.T) {
	s := start(t)
	c, token := s.Nobody(), setupToken(t, s)
	look := func(token string) int {
		return ask(t, c, "GET /api/palette", "", "Authorization: Bearer "+token).status
	}
	equal(t, "looks", []int{look(token), look(token + "A"), look("")}, []int{http.StatusOK, http.StatusUnauthorized, http.StatusUnauthorized})
	s.AddAccount("ann", core.OperatorLevel)
	equal(t, "looks afterwards", []int{look(token), look("")}, []int{http.StatusUnauthorized, http.StatusUnauthorized})
	for _, token := range []string{token, ""} {
		equal(t, "setup", c.Refused("POST /api/setup", object{"token": token, "account": "bob", "password": "x", "character": "Bob"}).Code, route.Forbidden)
	}
	link, oneTime, err := s.Running().Console(t.Context())
	equal(t, "the link", []any{link, oneTime, err}, []any{c.URL + "/", false, nil})
}

func TestRacingSetupsMakeOneOperator(t *testing.T) {
	s := start(t, func(c *server.Config) { c.PasswordCost = accounts.DefaultCost }) // so that all get past the first look at the token
	token, statuses := setupToken(t, s), make([]int, 4)
	var racers sync.WaitGroup
	for i := range statuses {
		body := fmt.Sprintf(`{"token": %q, "account": "op%d", "password": "x", "character": "Op%[2]d"}`, token, i)
		racers.Go(func() { statuses[i] = ask(t, s.Nobody(), "POST /api/setup", body).status })
	}
	racers.Wait()
	slices.Sort(statuses)
	equal(t, "statuses", statuses, []int{http.StatusOK, http.StatusForbidden, http.StatusForbidden, http.StatusForbidden})
	equal(t, "accounts", len(must(s.Store.ListAccounts(t.Context()))), 1)
}
