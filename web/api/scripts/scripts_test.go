package scripts_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"brickyard/bindings"
	"brickyard/client"
	"brickyard/core"
	"brickyard/internal/server"
	"brickyard/internal/testserver"
	"brickyard/web/api/scripts"
	"brickyard/web/route"
)

const freeBricks = "/api/scripts/rules/bbb.consume_bricks"

type rig struct {
	*testserver.Console
	t      *testing.T
	server *testserver.Server
	dir    string
}

type body = map[string]any

func start(t *testing.T, mode server.ReloadMode, namesAndTexts ...string) *rig {
	t.Parallel()
	r := &rig{t: t, dir: t.TempDir()}
	for file := range slices.Chunk(namesAndTexts, 2) {
		r.write(file[0], file[1])
	}
	r.server = testserver.Start(t, func(config *server.Config) {
		config.Scripts = must(server.LoadScripts(t.Context(), bindings.Folder{Path: r.dir}, mode, bindings.Options{}))
	})
	r.Console = r.server.Console("Opal", core.OperatorLevel)
	return r
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func (r *rig) write(name, text string) {
	path := filepath.Join(r.dir, name)
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(text), 0o644))
}

func get[T any](r *rig, path string) (answer T) {
	r.t.Helper()
	r.Get("/api/scripts"+path, &answer)
	return answer
}

func (r *rig) expectRefusal(request string, in any, code route.Code, text string) {
	r.t.Helper()
	if got := r.Refused(request, in); got.Code != code || !strings.Contains(got.Text, text) {
		r.t.Errorf("%s: got %+v, want %s with %q", request, got, code, text)
	}
}

func (r *rig) play() *client.Client {
	c := must(client.Play(r.t.Context(), r.server.Auth, "Ann", r.server.AddAccount("Ann", 0), "Ann"))
	r.t.Cleanup(func() { _ = c.Close() })
	return c
}

func faultyLine(source *scripts.Source) string {
	if source == nil {
		return "(no source)"
	}
	return source.Lines[source.Line-source.First]
}

func TestChangingAndResettingARule(t *testing.T) {
	r := start(t, server.ReloadAlways, "rules.lua", "return { bbb = { consume_bricks = true } }")
	var changed, reset scripts.ChangedRule
	r.Send("PUT "+freeBricks, body{"value": false}, &changed)
	if rule := changed.Rule; rule.Value != false || rule.Changed || rule.File != "console_rules.lua" ||
		*rule.Reset != (scripts.RuleBase{Lua: "true", File: "rules.lua", Hidden: true}) {
		t.Errorf("got %+v", rule)
	}
	status := get[scripts.Status](r, "")
	if status.Version != changed.Version || status.LastReload.By != "Opal" || len(status.Hidden) != 1 ||
		!slices.Equal(status.LastReload.Changes, []string{"bbb.consume_bricks: true -> false"}) {
		t.Errorf("got %+v after %+v", status, status.LastReload)
	}

	r.Send("DELETE "+freeBricks, nil, &reset)
	if rule := get[scripts.Rules](r, "/rules").Rules[0]; rule != reset.Rule || rule.Value != true || !rule.Changed || rule.File != "rules.lua" {
		t.Errorf("listed %+v, answered %+v", rule, reset.Rule)
	}

	r.Send("PUT /api/scripts/rules/bags.kept", body{"value": []int{1, 2}}, &changed)
	if changed.Rule.Lua != "{ 1, 2 }" || changed.Rule.Type != "list" {
		t.Errorf("got %+v", changed.Rule)
	}
	r.expectRefusal("PUT "+freeBricks, body{"value": "true"}, route.BadRequest, "must be true or false")
	r.expectRefusal("PUT "+freeBricks, body{}, route.BadRequest, "Give the new value")
	r.expectRefusal("PUT "+freeBricks, body{"value": true, "lua": "true"}, route.BadRequest, "Give the new value")
	r.expectRefusal("DELETE /api/scripts/rules/bbb.nothing", nil, route.NotFound, "no such rule")
}

func TestReloadNeverRefusesAChange(t *testing.T) {
	r := start(t, server.ReloadNever)
	r.expectRefusal("PUT "+freeBricks, body{"value": true}, route.Refused, "--reload never")
	if status := get[scripts.Status](r, ""); status.ReloadMode != "never" || status.LastReload != nil {
		t.Errorf("got %+v", status)
	}
}

func TestReloadTestedRunsTheSpecsFirst(t *testing.T) {
	r := start(t, server.ReloadTested, "mods/free_spec.lua", `it("keeps bricks free", function() assert.is_false(require("rules").bbb.consume_bricks) end)`)
	r.expectRefusal("PUT "+freeBricks, body{"value": true}, route.BadRequest, "keeps bricks free")
	if _, err := os.Stat(filepath.Join(r.dir, "console_rules.lua")); err == nil {
		t.Error("it was written")
	}
	r.Send("PUT /api/scripts/rules/bbb.max_opened", body{"lua": "3"}, nil)
}

func TestARefusedReloadIsShownWithItsLine(t *testing.T) {
	r := start(t, server.ReloadAlways)
	r.write("mods/a.lua", "local a = 1\r\nif then\r\n")
	r.server.Reload()
	if last := get[scripts.Status](r, "").LastReload; !strings.HasPrefix(last.Error, "mods/a.lua:2:") || faultyLine(last.Source) != "if then" {
		t.Errorf("got %+v", last)
	}
	r.write("mods/a.lua", "local function f() return nowhere end")
	r.server.Reload()
	if status := get[scripts.Status](r, ""); status.LastReload.Error != "" || len(status.Warnings) != 1 {
		t.Errorf("got %+v after %+v", status, status.LastReload)
	}
}

func TestErrorsAreGroupedAndQuoteTheVersionThatRaisedThem(t *testing.T) {
	mod := func(word string) string { return "command('boom', function()\n  error '" + word + "'\nend)" }
	r := start(t, server.ReloadAlways, "mods/a.lua", mod("old"))
	ann := r.play()
	must(ann.Command(t.Context(), "/boom"))
	must(ann.Command(t.Context(), "/boom"))
	r.write("mods/a.lua", mod("new"))
	r.server.Reload()
	must(ann.Command(t.Context(), "/boom"))

	found := get[scripts.ScriptErrors](r, "/errors")
	if found.Total != 3 || len(found.Errors) != 2 || faultyLine(found.Errors[0].Source) != "  error 'new'" {
		t.Fatalf("got %+v", found)
	}
	if old := found.Errors[1]; old.Count != 2 || faultyLine(old.Source) != "  error 'old'" || old.Source.BuiltIn || old.Player != "Ann" ||
		old.Message != "mods/a.lua:2: old" || old.Property == 0 || !strings.Contains(old.Traceback, "mods/a.lua:2") {
		t.Errorf("got %+v", old)
	}
}

func TestOnlyTheLatestErrorsAreKept(t *testing.T) {
	const kinds = core.MaxFailuresKept + 5
	r := start(t, server.ReloadAlways, "mods/a.lua", strings.Repeat("on.PlayerJoined(function() error(('x'):rep(1e5)) end)\n", kinds))
	check(r.play().Sync(t.Context()))
	found := get[scripts.ScriptErrors](r, "/errors")
	if found.Total != kinds || len(found.Errors) != core.MaxFailuresKept {
		t.Fatalf("kept %d of %d", len(found.Errors), found.Total)
	}
	if newest := found.Errors[0]; newest.Source.Line != kinds || len(newest.Message) > 5000 {
		t.Errorf("the newest is at line %d, with %d bytes", newest.Source.Line, len(newest.Message))
	}
}

func (r *rig) awaitSpecs() scripts.SpecRun {
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		if run := get[scripts.SpecRun](r, "/specs"); run.State != "running" {
			return run
		}
	}
	panic("the specs never ended")
}

func TestRunningTheSpecs(t *testing.T) {
	r := start(t, server.ReloadNever)
	if run := r.awaitSpecs(); run.State != "idle" {
		t.Errorf("at first: %+v", run)
	}
	r.Send("POST /api/scripts/specs", nil, nil)
	if run := r.awaitSpecs(); run.State != "empty" {
		t.Errorf("with no specs: %+v", run)
	}

	r.write("console_rules.lua", "return { bbb = { max_opened = 3 } }")
	r.write("mods/a_spec.lua", `it("sees the disk", function() assert.equal(3, require("rules").bbb.max_opened) end)
it("is wrong", function() assert.equal(1, 2) end)
it("is greedy", function() local s = "x" for _ = 1, 26 do s = s .. s end end)
pending "is to do"`)
	r.Send("POST /api/scripts/specs", nil, nil)
	run := r.awaitSpecs()
	var results []string
	for _, result := range run.Results {
		results = append(results, result.Name+": "+result.Status)
	}
	if got := fmt.Sprint(run.State, run.Failed, run.Passed, results); got != "failed2 1 [is wrong: failure is greedy: error sees the disk: success is to do: pending]" {
		t.Fatal(got)
	}
	if line := faultyLine(run.Results[0].Source); !strings.Contains(line, "is wrong") {
		t.Errorf("blamed %q", line)
	}
}

func TestThereIsOneRunAtATime(t *testing.T) {
	r := start(t, server.ReloadNever, "mods/a_spec.lua", `it("never ends", function() while true do end end)`)
	var first, second scripts.SpecRun
	r.Send("POST /api/scripts/specs", nil, &first)
	r.Send("POST /api/scripts/specs", nil, &second)
	if second.State != "running" || !second.Started.Equal(*first.Started) {
		t.Errorf("got %+v and then %+v", first, second)
	}
}

func TestThePromptChangesNothingUntilItCommits(t *testing.T) {
	r := start(t, server.ReloadAlways)
	run := func(in body) (result scripts.PromptResult) {
		r.Send("POST /api/scripts/prompt", in, &result)
		return result
	}
	const count = "world.state.n = (world.state.n or 0) + 1 print 'hi' return world.state.n"
	for i, want := range []string{"1", "1", "2"} {
		got := run(body{"source": count, "commit": i == 1})
		if !slices.Equal(got.Values, []string{want}) || got.Committed != (i == 1) || len(got.Changes) != 1 || !slices.Equal(got.Output, []string{"hi"}) {
			t.Errorf("run %d: %+v", i, got)
		}
	}
	if got := run(body{"source": "local a\nerror 'no'"}); got.Line != 2 || !strings.Contains(got.Error, "no") {
		t.Errorf("got %+v", got)
	}

	r.play()
	var found struct{ Properties []struct{ ID route.ID } }
	r.Get("/api/properties?search=Ann", &found)
	if got := run(body{"source": "players.Ann.name", "property": found.Properties[0].ID}); !slices.Equal(got.Values, []string{`"Ann"`}) {
		t.Errorf("got %+v", got)
	}
	r.expectRefusal("POST /api/scripts/prompt", body{"source": "1", "property": "5"}, route.NotFound, "no such property")
	r.expectRefusal("POST /api/scripts/prompt", body{"source": strings.Repeat(" ", 70_000)}, route.TooLarge, "64 KiB")
}
