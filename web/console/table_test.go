package console_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"brickyard/client"
	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/internal/server"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
)

// callers are the columns of the table. Ann is the owner of what the paths name, and her property is private.
// The stranger is one level short of an operator. The outsider is an operator who is out of the console's reach.
var callers = [...]string{"nobody", "link", "stranger", "owner", "operator", "outsider"}

type statuses [len(callers)]int

var (
	public      = statuses{200, 200, 200, 200, 200, 200}
	anyone      = statuses{200, 200, 200, 200, 200, 403}
	viewers     = statuses{401, 200, 200, 200, 200, 403}
	players     = statuses{401, 401, 200, 200, 200, 403}
	visitors    = statuses{401, 404, 404, 200, 200, 403}
	ownerOrOp   = statuses{401, 401, 404, 200, 200, 403}
	ownerAlone  = statuses{401, 401, 404, 200, 404, 403}
	operators   = statuses{401, 401, 403, 403, 200, 403}
	linkHolders = statuses{403, 200, 403, 403, 403, 403}
)

// table has a row for every route, in the order they are called.
var table = []struct {
	request, body string
	want          statuses
}{
	{"GET /healthz", "", public},
	{"GET /ugc/BrickModels/UserMade/000/{blueprint}.lxfml.sd0", "", public}, // to any caller at the address that Ann plays from
	{"GET /metrics", "", anyone},
	{"GET /debug/pprof/", "", anyone},
	{"GET /debug/pprof/profile?seconds=1", "", statuses{outsider: 403}}, // the others would have to wait for it
	{"GET /api/socket", "", statuses{101, 101, 101, 101, 101, 101}},
	{"GET /", "", anyone},
	{"GET /static/index.html", "", anyone},
	{"GET /api/openapi.json", "", players},
	{"GET /api/overview", "", operators},

	{"GET /api/palette", "", viewers},
	{"GET /api/shapes?designs=3001,3003", "", viewers},
	{"GET /api/properties", "", viewers},
	{"GET /api/properties/{property}", "", visitors},
	{"GET /api/properties/{property}/models", "", visitors},
	{"GET /api/properties/{property}/models/{model}", "", visitors},
	{"POST /api/properties/{property}/bricks", `{"blueprints": ["{blueprint}"]}`, visitors},
	{"GET /api/properties/{property}/picture", "", visitors},
	{"GET /api/properties/{property}/lxfml", "", ownerOrOp},
	{"GET /api/properties/{property}/models/{model}/lxfml", "", ownerOrOp},
	{"GET /api/properties/{property}/versions", "", ownerOrOp},

	{"POST /api/plans/draw", `{"plan": {"version": 1, "w": 9, "h": 9}, "view": {}, "keep": true,
		"stroke": {"tool": "room", "from": {"x": 1, "y": 1}, "to": {"x": 4, "y": 4}, "set": "stone", "floor": "plank", "footing": "stone"}}`, players},
	{"POST /api/plans/eyedropper", `{"plan": {"version": 1, "w": 9, "h": 9, "footing": "stone", "foundation": [{"x": 0, "y": 0}]}, "stroke": {}}`, players},

	{"GET /api/items?search=brick", "", players},
	{"GET /api/items/{lot}/icon", "", players},
	{"GET /api/players", "", operators},
	{"GET /api/players/{ann}", "", ownerOrOp},
	{"GET /api/players/{ann}/ledger", "", ownerOrOp},
	{"GET /api/players/{ann}/messages", "", operators},
	{"GET /api/players/{ann}/models/{held}/icon", "", ownerOrOp},
	{"GET /api/players/{ann}/models/{held}/lxfml", "", ownerOrOp},
	{"GET /api/players/{ann}/lost-work", "", ownerOrOp},
	{"GET /api/players/{ann}/lost-work/{work}/icon", "", ownerOrOp},
	{"POST /api/players/{ann}/lost-work/{work}/recover", "", ownerOrOp},
	{"POST /api/players/{ann}/models?name=Tower", tower, statuses{401, 401, 404, 200, 403, 403}},
	{"POST /api/properties/{property}/rollback", `{"version": 0}`, ownerOrOp},
	{"POST /api/players/{ann}/give", `{"lot": 0, "count": 5}`, operators},
	{"POST /api/players/{ann}/kick", "", operators},
	{"POST /api/players/{ann}/ban", "", operators},
	{"DELETE /api/players/{ann}/ban", "", operators},

	{"GET /api/plans/catalog", "", players},
	{"GET /api/plans/pictures/floor?size=16", "", players},
	{"GET /api/plans/templates/cottage/picture?style=town&w=16&h=12&size=16", "", players},
	{"GET /api/plans/library", "", players},
	{"POST /api/plans/library", `{"name": "Another", "plan": ` + slab + `}`, players},
	{"GET /api/plans/library/{saved}", "", ownerAlone},
	{"GET /api/plans/library/{saved}/picture?size=16", "", ownerAlone},
	{"DELETE /api/plans/library/{saved}", "", ownerAlone},

	{"GET /api/scripts", "", operators},
	{"GET /api/scripts/rules", "", operators},
	{"PUT /api/scripts/rules/{rule}", `{"value": false}`, operators},
	{"DELETE /api/scripts/rules/{rule}", "", operators},
	{"GET /api/scripts/changes", "", operators},
	{"GET /api/scripts/errors", "", operators},
	{"GET /api/scripts/specs", "", operators},
	{"POST /api/scripts/specs", "", operators},
	{"POST /api/scripts/prompt", `{"source": "1 + 1", "commit": true}`, operators},

	{"GET /api/session", "", anyone},
	{"PUT /api/session/character", `{"name": "Second", "create": true}`, players},
	{"POST /api/setup", `{"token": "{token}", "account": "first", "password": "x", "character": "First"}`, linkHolders},
	{"POST /api/session", `{"account": "Ann", "password": "{password}"}`, anyone},
	{"DELETE /api/session", "", anyone},
}

const slab = `{"version": 1, "w": 1, "h": 1, "footing": "stone", "foundation": [{"x": 0, "y": 0}]}`

const outsider = len(callers) - 1

var tower = string(lxfml.Towers(lxfml.TowerSpec{Bricks: 3}))

func TestTheTableHasEveryRoute(t *testing.T) {
	running := start(t, func(c *server.Config) { c.Pprof = true }).Running()
	missing, mux := running.Patterns(), http.NewServeMux()
	for _, r := range running.Routes() {
		missing = append(missing, r.Method+" "+r.Path)
	}
	for _, pattern := range missing {
		mux.Handle(pattern, http.NotFoundHandler())
	}
	for _, row := range table {
		_, pattern := mux.Handler(newRequest(row.request, ""))
		missing = slices.DeleteFunc(missing, func(other string) bool { return other == pattern })
	}
	equal(t, "routes without a row", missing, []string{})
}

func TestEveryRouteAsEveryCaller(t *testing.T) {
	for column, caller := range callers {
		t.Run(caller, func(t *testing.T) {
			s := start(t, func(c *server.Config) { c.Pprof = true })
			ann, values := furnish(t, s)
			c, headers := s.Nobody(), []string(nil)
			switch caller {
			case "link":
				values = append(values, "{token}", setupToken(t, s))
				headers = []string{"Authorization: Bearer " + setupToken(t, s)}
			case "stranger":
				c = s.Console("Bob", core.OperatorLevel-1)
			case "owner":
				c = ann
			case "operator":
				c = s.Console("Olive", core.OperatorLevel)
			case "outsider":
				c, headers = s.Console("Olive", core.OperatorLevel), []string{"X-Forwarded-For: 192.0.2.1"}
			}
			fill, contract := strings.NewReplacer(values...), contractOf(t, s)
			for _, row := range table {
				if row.want[column] == 0 {
					continue
				}
				request, body, headers := fill.Replace(row.request), fill.Replace(row.body), headers
				if request == "GET /api/socket" {
					headers = append(slices.Clone(headers), handshake...)
				}
				if caller == "operator" {
					refusesForeignPages(t, c, request, body)
				}
				isRecorded := row.want[column] == http.StatusOK && !strings.HasPrefix(request, "GET ") && !offLedger.MatchString(request)
				var entries int
				if isRecorded {
					entries = entriesBy(t, s, c)
				}
				got := ask(t, c, request, body, headers...)
				if isRecorded && entriesBy(t, s, c) == entries {
					t.Errorf("%s is not on the ledger under the caller's name", row.request)
				}
				if got.status != row.want[column] {
					t.Errorf("%s: got %d, want %d: %.200q", row.request, got.status, row.want[column], got.body)
				}
				contract.check(t, request, body, got)
			}
		})
	}
}

// offLedger is the routes that are no GET and yet change nothing in the world: questions that have a body,
// the specs, logins, and an account's own library of plans.
var offLedger = regexp.MustCompile(` /api/(properties/\d+/bricks$|plans/(draw$|eyedropper$|library)|scripts/specs$|session|setup$)`)

func entriesBy(t *testing.T, s *testserver.Server, c *testserver.Console) (count int) {
	check(t, s.Store.Ledger(t.Context(), func(entry core.LedgerEntry) error {
		if entry.Actor == c.Character.Object() && strings.HasPrefix(entry.Action, "Console") {
			count++
		}
		return nil
	}))
	return count
}

var handshake = []string{"Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13", "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="}

func refusesForeignPages(t *testing.T, c *testserver.Console, request, body string) {
	t.Helper()
	isSocket := request == "GET /api/socket"
	if isSocket || !strings.HasPrefix(request, "GET ") {
		equal(t, request+" from another port", ask(t, c, request, body, "Origin: http://127.0.0.1:1").status, http.StatusForbidden)
	}
	if strings.Contains(request, " /api/") {
		got := ask(t, c, request, body, "Host: rebound.example", "Origin: http://rebound.example")
		equal(t, request+" under a stranger's name", got.status, http.StatusForbidden)
	}
}

// furnish has Ann play, with a model on her private property, another in her bag, and a third thrown away.
// It gives what stands for each name in the table's braces.
func furnish(t *testing.T, s *testserver.Server) (ann *testserver.Console, values []string) {
	ann = s.Console("Ann", 0)
	ctx, path := t.Context(), fmt.Sprint("/api/players/", ann.Character)
	for range 3 {
		ann.Send("POST "+path+"/models", []byte(tower), nil)
	}
	game, err := client.Play(ctx, s.Auth, ann.Name, ann.Password, ann.Name)
	check(t, err)
	t.Cleanup(func() { _ = game.Close() })
	built := slices.DeleteFunc(game.View().Items(wire.BagModels), func(item client.Item) bool { return item.Subkey == 0 })
	check(t, game.SetPrivacy(ctx, client.Private))
	check(t, game.ThrowAway(ctx, built[0].ID, 1))
	check(t, game.StartEditing(ctx))
	must(game.Place(ctx, built[1].ID, game.View().Spawn(), wire.Quat{W: 1}))
	check(t, game.StopEditing(ctx))

	type thing struct{ ID, Blueprint string }
	var found struct {
		Properties, Added, Work []thing
		Bags                    []struct{ Stacks []thing }
	}
	ann.Get("/api/properties?filter=mine", &found)
	ann.Get("/api/properties/"+found.Properties[0].ID+"/models", &found)
	ann.Get(path+"/lost-work", &found)
	ann.Get(path, &found)
	for _, bag := range found.Bags {
		for _, stack := range bag.Stacks {
			if len(stack.Blueprint) > 1 {
				values = append(values, "{held}", stack.Blueprint)
			}
		}
	}
	var saved thing
	ann.Send("POST /api/plans/library", map[string]any{"name": "Slab", "plan": json.RawMessage(slab)}, &saved)
	values = append(values, "{saved}", saved.ID)
	return ann, append(values, "{ann}", fmt.Sprint(ann.Character), "{password}", ann.Password, "{property}", found.Properties[0].ID,
		"{model}", found.Added[0].ID, "{blueprint}", found.Added[0].Blueprint, "{work}", found.Work[0].ID, "{lot}", "31", "{rule}", "upload.allowed")
}
