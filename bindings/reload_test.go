package bindings_test

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"brickyard/bindings"
	"brickyard/bindings/sim"
	"brickyard/net/wire"
)

const costly = "return { bbb = { consume_bricks = true } }\n"

// watched is a scripts folder with an engine that follows it.
type watched struct {
	t        *testing.T
	dir      string
	reloader *bindings.Reloader

	mu  sync.Mutex
	log bytes.Buffer
}

func (w *watched) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.log.Write(line)
}

func watch(t *testing.T, dir string, approve func(bindings.Files) error) *watched {
	w := &watched{t: t, dir: dir}
	folder := bindings.Folder{Path: dir, Optional: true}
	options := bindings.Options{Log: slog.New(slog.NewTextHandler(w, nil))}
	files := must(folder.Read())
	w.reloader = &bindings.Reloader{Engine: bindings.NewEngine(must(bindings.Load(files, options))), Folder: folder, Options: options, Approve: approve}
	w.reloader.Watch(t.Context(), files)
	return w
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

func write(dir, name, text string) {
	path := filepath.Join(dir, name)
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(text), 0o644))
}

func (w *watched) eventually(what string, holds func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.t.Fatalf("never saw %s; the log:\n%s", what, w.logged())
		}
	}
}

func (w *watched) logged() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.log.String()
}

func (w *watched) awaitLog(text string) {
	w.t.Helper()
	w.eventually(text, func() bool { return strings.Contains(w.logged(), text) })
}

func (w *watched) version() string { return w.reloader.Engine.Live().Version }

// after makes a change, and waits until what is live is what a fresh start would load.
func (w *watched) after(what string, change func()) {
	w.t.Helper()
	before := w.version()
	change()
	fresh := must(bindings.Load(must(w.reloader.Folder.Read()), bindings.Options{})).Version
	if fresh == before {
		w.t.Fatalf("%s changed nothing", what)
	}
	w.eventually(what, func() bool { return w.version() == fresh })
}

func TestLiveScriptsFollowTheFolder(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "scripts")
	w := watch(t, dir, nil)
	path := func(name string) string { return filepath.Join(dir, name) }

	w.after("the folder appearing", func() { write(dir, "rules.lua", costly) })
	w.awaitLog("bbb.consume_bricks: false -> true")
	w.after("a mod in a new subfolder", func() { write(dir, "mods/a.lua", "-- one") })
	w.after("a save in place", func() { write(dir, "mods/a.lua", "-- two") })
	w.after("a save by renaming a temporary file", func() {
		write(dir, "mods/.a.lua.swp", "-- three")
		check(os.Rename(path("mods/.a.lua.swp"), path("mods/a.lua")))
	})
	w.after("a save by moving the old file aside", func() {
		check(os.Rename(path("mods/a.lua"), path("mods/a.lua~")))
		write(dir, "mods/a.lua", "-- four")
	})
	w.after("a rename", func() { check(os.Rename(path("mods/a.lua"), path("mods/b.lua"))) })
	w.awaitLog("mods/a.lua removed; mods/b.lua added")
	w.after("a deleted folder", func() { check(os.RemoveAll(path("mods"))) })
	w.after("deleted rules", func() { check(os.Remove(path("rules.lua"))) })
	w.awaitLog("bbb.consume_bricks: true -> false")
}

func TestLiveScriptsFollowLinks(t *testing.T) {
	t.Parallel()
	top := t.TempDir()
	link := func(target, name string) {
		check(os.Symlink(target, filepath.Join(top, "new")))
		check(os.Rename(filepath.Join(top, "new"), filepath.Join(top, name)))
	}
	write(top, "one/rules.lua", "return {}")
	write(top, "two/..v1/rules.lua", costly)
	write(top, "two/..v2/rules.lua", "return { bbb = { max_bricks = 5 } }")
	link("one", "live")
	link("..v1", "two/..data")
	link("..data/rules.lua", "two/rules.lua")
	link(".", "two/itself")
	w := watch(t, filepath.Join(top, "live"), nil)

	w.after("the folder's link being repointed", func() { link("two", "live") })
	w.after("a mounted volume's swap", func() { link("..v2", "two/..data") })
	w.after("an edit of a link's target", func() { write(top, "two/..v2/rules.lua", "return { bbb = { max_bricks = 6 } }") })
}

func TestBrokenScriptsAreRefusedAndTheLastGoodOnesStay(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(dir, "rules.lua", costly)
	w := watch(t, dir, nil)
	good := w.version()

	write(dir, "rules.lua", "return {\n  bbb = { consume_bricks = }\n}")
	w.awaitLog("rules.lua:2:")
	write(dir, "rules.lua", "")
	w.awaitLog("it must return a table")
	if report := w.reloader.Reload(); w.version() != good || !strings.Contains(report, good+" stays live") {
		t.Errorf("version %s is live after %q, want %s", w.version(), report, good)
	}
	w.after("the mended file", func() { write(dir, "rules.lua", "return {}") })
}

func TestAVersionThatIsNotApprovedStaysOut(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	w := watch(t, dir, func(files bindings.Files) error { return sim.Verify(t.Context(), files, nil) })
	first := w.version()
	spec := `it("costs", function()
	  local ann = sim.world():join "Ann"
	  ann:builds(sim.build { bricks = 3 })
	  assert.equal(%d, ann.bags.BRICKS:count(31))
	end)`

	write(dir, "mods/cost_spec.lua", fmt.Sprintf(spec, 100))
	write(dir, "rules.lua", costly)
	w.awaitLog("mods/cost_spec.lua:4")
	if w.version() != first {
		t.Fatal("scripts whose spec fails went live")
	}
	w.after("the mended spec", func() { write(dir, "mods/cost_spec.lua", fmt.Sprintf(spec, 97)) })
}

func TestASpecThatAloneChangesIsRun(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	w := watch(t, dir, func(files bindings.Files) error { return sim.Verify(t.Context(), files, nil) })
	write(dir, "mods/a_spec.lua", `it("adds", function() assert.equal(3, 1 + 1) end)`)
	w.awaitLog(`level=ERROR msg="the running scripts stay, but a fresh start would refuse them" error="a spec fails: adds`)
	write(dir, "mods/a_spec.lua", `it("adds", function() assert.equal(2, 1 + 1) end)`)
	w.awaitLog("matches what is live")
}

func TestFilesThatOnlyLookLikeScriptsAreWarnedOf(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(dir, "mods/c.lua", "-- one")
	w := watch(t, dir, nil)
	before := w.version()
	write(dir, "mods/a.lua.txt", "error 'loaded'")
	w.awaitLog("mods/a.lua.txt is ignored, because its name ends in .txt; rename it to mods/a.lua")
	if _, err := os.Stat(filepath.Join(dir, "mods/c.LUA")); err != nil { // or the disk takes them for one file
		write(dir, "mods/c.LUA", "error 'loaded'")
		w.awaitLog("mods/c.LUA is ignored, because there is also mods/c.lua")
	}
	if w.version() != before {
		t.Error("an ignored file changed the version")
	}
}

func TestFilesSavedOnWindowsLoadTheSame(t *testing.T) {
	asUTF16 := func(text string) (data []byte) {
		for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
			data = append(data, byte(unit), byte(unit>>8))
		}
		return data
	}
	const mod = "on.Hello(print)\r\ncommand('hi', function(player) post(player, 'Hello', require 'lib.text') end)\r\n"
	for name, save := range map[string]func(string) []byte{
		"CRLF":   func(text string) []byte { return []byte(text) },
		"BOM":    func(text string) []byte { return []byte("\ufeff" + text) },
		"UTF-16": asUTF16,
	} {
		files := bindings.Files{"rules.lua": save("-- é\r\n" + costly), "mods/a.lua": save(mod), "lib/text.lua": save("return 'é'")}
		set, err := bindings.Load(files, bindings.Options{})
		if err != nil || len(set.Changes()) != 1 || len(set.Warnings) > 0 {
			t.Errorf("%s: %v, %+v", name, err, set)
		}
	}
}

func TestAnOperatorsFileTakesThePlaceOfTheBuiltInOne(t *testing.T) {
	set := must(bindings.Load(bindings.Files{
		"chat/help.lua":     []byte(`command("help", function(player) player:tell "Ask around." end)`),
		"mods/a_spec.lua":   []byte("this is never loaded"),
		"mods/misspelt.lua": []byte("on.SetFlag(function(p) refuze(1 - require 'lib.a') post(p, 'Gfit') end)"),
		"lib/a.lua":         []byte("return function() return require 'lib.b' end"),
		"lib/b.lua":         []byte("return 1"),
		"bbb/save_old.lua":  []byte("error 'never run'"),
	}, bindings.Options{}))
	want := `mods/misspelt.lua:1: nothing listens to the post "Gfit"` + "\n" +
		"bbb/save_old.lua is never loaded; move it to mods/, or require it from a file there\n" +
		`mods/misspelt.lua:1: there is no global "refuze"; did you mean "refuse"?`
	if got := strings.Join(set.Warnings, "\n"); got != want {
		t.Errorf("warnings:\n%s\nwant:\n%s", got, want)
	}

	world := must(sim.NewWorld(sim.Options{Scripts: set}))
	ann := must(world.Add("Ann", 0))
	ann.Connect(ann.Home())
	check(ann.Send(&wire.ParseChatMessage{Text: "/help"}))
	if chat := ann.View.Chat(); len(chat) != 1 || chat[0].Text != "Ask around." {
		t.Errorf("/help gave %v", chat)
	}
}

func TestManyReloadsLeaveOneOfEachAndNoOldVersions(t *testing.T) {
	load := func(version int) *bindings.Set {
		mod := fmt.Sprintf(`after.SetFlag(function(player) player:tell "handler %d" end)
			every("beat", 10, function(zone) zone:tell "timer %[1]d" end)`, version)
		return must(bindings.Load(bindings.Files{"mods/a.lua": []byte(mod)}, bindings.Options{}))
	}
	world := must(sim.NewWorld(sim.Options{Scripts: load(0)}))
	ann := must(world.Add("Ann", 0))
	ann.Connect(ann.Home())

	const reloads = 50
	var freed sync.WaitGroup
	for version := 1; version <= reloads; version++ {
		set := load(version)
		if version < reloads {
			freed.Add(1)
			runtime.AddCleanup(set, func(struct{}) { freed.Done() }, struct{}{})
		}
		world.Reload(set)
		check(ann.Send(&wire.SetFlag{}))
		world.Advance(time.Second)
	}
	before := len(ann.View.Chat())
	check(ann.Send(&wire.SetFlag{}))
	world.Advance(10 * time.Second)
	if lines := ann.View.Chat()[before:]; len(lines) != 2 || lines[0].Text != "handler 50" || lines[1].Text != "timer 50" {
		t.Errorf("heard %v", lines)
	}
	check(errors.Join(world.TakeFailures()...))

	allFreed := make(chan struct{})
	go func() { freed.Wait(); close(allFreed) }()
	for range 200 {
		runtime.GC()
		select {
		case <-allFreed:
			runtime.KeepAlive(world)
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
	t.Error("an old version of the scripts is still held")
}
