package e2e

import (
	"os/exec"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestAnAssistantRaisesAHouseAcrossARestart(t *testing.T) {
	t.Parallel()
	f, s := serveFor(t, "Ann")
	f.write("password.txt", "\ufeff"+password+"\r\n")
	command := exec.Command(installed, "mcp", "--http="+s.http, "--account=Ann", "--character=Ann", "--password-file=password.txt")
	command.Dir, command.Env = f.path, s.cmd.Env
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(patience(t), &mcp.CommandTransport{Command: command}, nil)
	check(t, err)
	defer session.Close()

	listed, err := session.ListTools(patience(t), nil)
	check(t, err)
	var names []string
	for _, tool := range listed.Tools {
		names = append(names, tool.Name)
	}
	equal(t, "tools", names, []string{"plan_check", "plan_commit", "plan_deliver", "plan_permit", "plan_save", "plan_templates"})

	type arguments = map[string]any
	use := func(tool string, given arguments, fails bool, words ...string) {
		t.Helper()
		result, err := session.CallTool(patience(t), &mcp.CallToolParams{Name: tool, Arguments: given})
		check(t, err)
		text := result.Content[0].(*mcp.TextContent).Text
		contains(t, text, words...)
		equal(t, "is an error: "+text, result.IsError, fails)
	}
	use("plan_permit", nil, false, "the owner of Ann's lot of 16 x 12 tiles", "No house")
	use("plan_templates", nil, false, "- cottage")
	use("plan_save", arguments{"template": arguments{"kind": "cottage"}}, false, "Saved", "Problems: 0")

	s.kill()
	use("plan_commit", nil, true, "no connection to the server")
	s = f.serve("--http-port=" + s.http[len("127.0.0.1:"):])
	ann := s.join("Ann")
	use("plan_commit", nil, false, "Committed", "buy_missing buys them")
	use("plan_deliver", arguments{"buy_missing": true}, false, "Bought", "The house is raised")
	check(t, ann.Sync(patience(t)))
	equal(t, "the game client has the house", len(ann.View().Models()) > 0, true)

	check(t, session.Close())
	equal(t, "exit status", command.ProcessState.ExitCode(), 0)
}
