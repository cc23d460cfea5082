package bots

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"brickyard/internal/testserver"
)

func builderWith(t *testing.T, rules string, houses int) Config {
	t.Helper()
	server := testserver.Start(t)
	if err := os.WriteFile(filepath.Join(server.Scripts, "rules.lua"), []byte(rules), 0o644); err != nil {
		t.Fatal(err)
	}
	server.Reload()
	config := configFor(server, houses, "Mason")
	config.HTTPAddress, config.Logins[0].Builder = server.HTTP, true
	return config
}

func wantInOrder(t *testing.T, log string, steps ...string) {
	t.Helper()
	rest := log
	for _, step := range steps {
		var found bool
		if _, rest, found = strings.Cut(rest, step); !found {
			t.Fatalf("the log lacks %q in its place:\n%s", step, log)
		}
	}
}

func TestABuilderRaisesFurnishesAndRebuilds(t *testing.T) {
	t.Parallel()
	config := builderWith(t, "return {}", 2)
	report, log := run(t, config)
	if want := (Report{Actions: 2, Houses: 2}); report != want {
		t.Errorf("got %+v, want %+v", report, want)
	}
	wantInOrder(t, log, "planned a house", "bought the missing bricks", "delivered bricks", "raised a house", "furnished the house",
		"planned a house", "raised a house")
	if len(playAs(t, config).View().Models()) == 0 {
		t.Error("nothing stands on the property")
	}
}

func TestABuilderBuysAPermit(t *testing.T) {
	t.Parallel()
	_, log := run(t, builderWith(t, "return { plan = { permit = { needed = true } } }", 1))
	wantInOrder(t, log, "bought a building permit", "raised a house")
}

func TestABuilderWithoutCoinsSaysSo(t *testing.T) {
	t.Parallel()
	report, log := run(t, builderWith(t, "return { plan = { grant = 0 } }", 1))
	wantInOrder(t, log, "cannot pay for a new house")
	if want := (Report{Actions: 1}); report != want {
		t.Errorf("got %+v, want %+v", report, want)
	}
}

// onLine is a log that acts on each line with some words in it.
type onLine struct {
	words string
	act   func()
}

func (o onLine) Write(line []byte) (int, error) {
	if strings.Contains(string(line), o.words) {
		o.act()
	}
	return len(line), nil
}

func TestABuilderOutlastsItsSocketsServerButNotTheGame(t *testing.T) {
	t.Parallel()
	game, sockets := testserver.Start(t), testserver.Start(t)
	if err := os.WriteFile(filepath.Join(sockets.Scripts, "rules.lua"), []byte("return { plan = { grant = 0 } }"), 0o644); err != nil {
		t.Fatal(err)
	}
	sockets.Reload()
	config := configFor(game, 4, "Mason")
	account, err := game.Store.FindAccount(t.Context(), "Mason")
	if err == nil {
		_, err = sockets.Store.CreateAccount(t.Context(), account)
	}
	if err != nil {
		t.Fatal(err)
	}
	_ = playAs(t, Config{Address: sockets.Auth, Logins: config.Logins}).Close()
	config.HTTPAddress, config.Logins[0].Builder, config.Pace = sockets.HTTP, true, 10*time.Millisecond
	steps := []func(){sockets.Restart, func() { sockets.Close(); game.Close() }}
	config.Log = slog.New(slog.NewTextHandler(onLine{"cannot pay", func() {
		steps[0]()
		steps = steps[1:]
	}}, nil))
	if report, err := Run(t.Context(), config); err != nil || report.Actions != 2 {
		t.Errorf("got %+v and %v, want an action before the restart and one after", report, err)
	}
}
