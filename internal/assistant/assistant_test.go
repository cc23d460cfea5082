package assistant

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"brickyard/client"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
)

// conversation is an assistant with a real server behind its tools.
type conversation struct {
	t       *testing.T
	session *mcp.ClientSession
}

func annsServer(t *testing.T, rules string) (*testserver.Server, client.SocketLogin) {
	t.Parallel()
	server := testserver.Start(t)
	check(t, os.WriteFile(filepath.Join(server.Scripts, "rules.lua"), []byte(rules), 0o644))
	server.Reload()
	return server, client.SocketLogin{Account: "ann", Password: server.AddAccount("ann", 0), Character: "Ann", Create: true}
}

func converse(t *testing.T, server *testserver.Server, login client.SocketLogin) conversation {
	link := &Link{Address: server.HTTP, Login: login}
	t.Cleanup(link.Close)
	near, far := mcp.NewInMemoryTransports()
	_, err := NewServer(link, "test").Connect(t.Context(), far, nil)
	check(t, err)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	check(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return conversation{t, session}
}

func (c conversation) use(tool, arguments string, fails bool, words ...string) string {
	c.t.Helper()
	const longestAnswer = 2500
	result, err := c.session.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	check(c.t, err)
	text := result.Content[0].(*mcp.TextContent).Text
	c.t.Logf("%s %.80s\n%.2500s", tool, arguments, text)
	if result.IsError != fails || len(text) > longestAnswer && !strings.Contains(arguments, "show_plan") {
		c.t.Fatalf("is an error: %v; has %d bytes", result.IsError, len(text))
	}
	for _, word := range words {
		if !strings.Contains(text, word) {
			c.t.Fatalf("the answer lacks %q", word)
		}
	}
	return text
}

func (c conversation) does(tool, arguments string, words ...string) string {
	c.t.Helper()
	return c.use(tool, arguments, false, words...)
}

func (c conversation) fails(tool, arguments string, words ...string) {
	c.t.Helper()
	c.use(tool, arguments, true, words...)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const (
	cottage     = `{"template": {"kind": "cottage"}}`
	floatingBit = `{"version": 1, "w": 16, "h": 12, "storeys": [{"floors": [{"x": 2, "y": 3, "set": "plank"}]}]}`
)

func TestCoinsAreSpentOnlyWhenAsked(t *testing.T) {
	server, login := annsServer(t, "return { plan = { permit = { needed = true } } }")
	c := converse(t, server, login)
	c.does("plan_permit", `{}`, "you hold none", "bed")
	if saved := c.does("plan_save", cottage, "would wait", "bed (1)"); strings.Contains(saved, "Warning") {
		t.Error("the missing furniture is told twice")
	}
	c.fails("plan_commit", `{}`, "permit")
	c.does("plan_permit", `{"buy": true}`, "Bought a permit")
	if again := c.does("plan_permit", `{"buy": true}`, "you hold 1"); strings.Contains(again, "Bought") {
		t.Error("a second permit was bought")
	}
	c.does("plan_commit", `{}`, "Bricks due", "You lack")
	c.does("plan_deliver", `{}`, "A project waits", "You lack")
	c.does("plan_deliver", `{"buy_missing": true}`, "Bought", "The house is raised", "Furniture that waits")
	c.does("plan_permit", `{}`, "A house stands")
	c.does("plan_save", `{"plan": {"version": 1, "w": 16, "h": 12}}`, "takes down")
	c.does("plan_commit", `{}`, "No house stands there now")
	c.does("plan_permit", `{"map": 1250}`, "has not been claimed")
}

func TestAPlanIsCheckedBeforeItIsSaved(t *testing.T) {
	server, login := annsServer(t, "return {}")
	c := converse(t, server, login)
	c.fails("plan_save", `{"plan": `+floatingBit+`}`, "not saved", "(2,3) on storey 0")
	c.fails("plan_save", `{"plan": `+strings.Replace(floatingBit, "plank", "plonk", 1)+`}`, "storeys[0].floors[0].set")
	c.fails("plan_save", `{"template": {"kind": "cotage"}}`, "cottage")
	c.fails("plan_save", `{}`, "either plan or template")
	c.fails("plan_save", `{"templet": {}}`, "templet")
	c.does("plan_check", `{}`, "revision 0")
	c.does("plan_save", `{"allow_problems": true, "plan": `+floatingBit+`}`, "revision 1")

	c.does("plan_templates", `{"style": "town"}`, "in style town", "- cottage")
	_, plan, _ := strings.Cut(c.does("plan_check", `{"template": {"kind": "cottage"}, "show_plan": true}`), "The plan:\n")
	c.does("plan_save", `{"plan": `+plan+`}`, "revision 2", "Problems: 0")
}

func TestADraftThatWasNotSeenIsNotReplaced(t *testing.T) {
	server, login := annsServer(t, "return {}")
	first, second := converse(t, server, login), converse(t, server, login)
	first.does("plan_save", cottage)
	second.fails("plan_save", cottage, "not seen")
	second.does("plan_check", `{"owner": "ANN"}`, "revision 1")
	second.does("plan_save", `{"template": {"kind": "house"}}`, "revision 2")
	first.fails("plan_commit", `{}`, "not seen")
	converse(t, server, login).does("plan_commit", `{}`, "Committed")
}

func TestManyIssuesOfOneKindHideNoOther(t *testing.T) {
	var issues []wire.PlanIssue
	for x := range int32(100) {
		issues = append(issues, wire.PlanIssue{Code: "floating", Text: "Nothing holds this up.", X: x})
	}
	var a answer
	a.describeIssues("Problem", append(issues, wire.PlanIssue{Code: "door", Text: "There is no door.", Storey: 1}))
	want := "- Problem floating: Nothing holds this up. At: (0,0) on storey 0, (1,0) on storey 0, (2,0) on storey 0, (3,0) on storey 0, and 96 more.\n" +
		"- Problem door: There is no door. At: (0,0) on storey 1."
	if got := a.text(); got != want {
		t.Errorf("got\n%s", got)
	}
}
