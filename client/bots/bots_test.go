package bots

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"brickyard/client"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
)

func configFor(server *testserver.Server, actions int, names ...string) Config {
	config := Config{Address: server.Auth, Pace: time.Nanosecond, Actions: actions, Seed: 1}
	for _, name := range names {
		config.Logins = append(config.Logins, Login{User: name, Password: server.AddAccount(name, 0), Character: name})
	}
	return config
}

func run(t *testing.T, config Config) (Report, string) {
	t.Helper()
	var log bytes.Buffer
	config.Log = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}}))
	report, err := Run(t.Context(), config)
	if err != nil {
		t.Fatalf("%v\n%s", err, &log)
	}
	return report, log.String()
}

func playAs(t *testing.T, config Config) *client.Client {
	t.Helper()
	login := config.Logins[0]
	c, err := client.Play(t.Context(), config.Address, login.User, login.Password, login.Character)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func TestBotsLogEachAction(t *testing.T) {
	t.Parallel()
	report, log := run(t, configFor(testserver.Start(t), 30, "Ada", "Ben", "Cleo"))
	if want := (Report{Actions: 90, Saves: 45, Bricks: report.Bricks}); report != want || report.Bricks < 45*fewestBricks {
		t.Errorf("got %+v, want %+v", report, want)
	}
	if lines := strings.Count(log, "\n"); lines != 3+90 {
		t.Errorf("%d lines for 3 arrivals and 90 actions:\n%s", lines, log)
	}
	for _, want := range []string{`"saved a build" bot=Ada bricks=`, "cost=0 left=100", "walked", "said", "placed a model", "picked up a model"} {
		if !strings.Contains(log, want) {
			t.Errorf("the log lacks %q:\n%s", want, log)
		}
	}
}

func TestTheSeedDecidesWhatBotsDo(t *testing.T) {
	t.Parallel()
	logFor := func(seed uint64) string {
		config := configFor(testserver.Start(t), 10, "Ada")
		config.Seed = seed
		_, log := run(t, config)
		return log
	}
	if first, again, other := logFor(1), logFor(1), logFor(2); first != again || first == other {
		t.Errorf("seed 1:\n%s\nseed 1 again:\n%s\nseed 2:\n%s", first, again, other)
	}
}

func TestWhatBotsBuildStaysBoundedAcrossRuns(t *testing.T) {
	t.Parallel()
	config := configFor(testserver.Start(t), 20, "Ada")
	run(t, config)
	run(t, config)

	view, built := playAs(t, config).View(), 0
	for _, model := range view.Models() {
		if model.LOT == wire.BrickModelLOT {
			built++
		}
	}
	if inBag := view.Count(wire.BagModels, wire.BrickModelItemLOT); built != spotsInRow || inBag != 0 {
		t.Errorf("%d builds stand and %d are in the bag, want %d and 0", built, inBag, spotsInRow)
	}
}

func TestBotsGoOnWithoutBricks(t *testing.T) {
	t.Parallel()
	config := configFor(testserver.Start(t), 4, "Ada")
	ada := playAs(t, config)
	for _, item := range ada.View().Items(wire.BagBricks) {
		if err := ada.ThrowAway(t.Context(), item.ID, item.Count); err != nil {
			t.Fatal(err)
		}
	}
	if report, log := run(t, config); report != (Report{Actions: 4}) || !strings.Contains(log, "has no bricks") {
		t.Errorf("got %+v\n%s", report, log)
	}
}

// onSave is a log that calls a function at each save.
type onSave func()

func (f onSave) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("saved a build")) {
		f()
	}
	return len(line), nil
}

func TestBotsEndQuietlyWithTheContext(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	config := configFor(testserver.Start(t), 0, "Ada", "Ben")
	config.Log = slog.New(slog.NewTextHandler(onSave(cancel), nil))
	if report, err := Run(ctx, config); err != nil || report.Saves == 0 {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestBotsEndQuietlyWithTheServer(t *testing.T) {
	t.Parallel()
	server := testserver.Start(t)
	config := configFor(server, 0, "Ada")
	config.Log = slog.New(slog.NewTextHandler(onSave(server.Close), nil))
	if report, err := Run(t.Context(), config); err != nil || report.Saves != 1 {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestBotsSeeWhatASaveCosts(t *testing.T) {
	t.Parallel()
	for _, rule := range []string{"consume_bricks", "exact_accounting"} {
		server := testserver.Start(t)
		if err := os.WriteFile(filepath.Join(server.Scripts, "rules.lua"), []byte("return { bbb = { "+rule+" = true } }"), 0o600); err != nil {
			t.Fatal(err)
		}
		server.Reload()
		// Enough saves to use up the first design.
		report, log := run(t, configFor(server, 30, "Ada"))
		if report.Saves != 15 || report.Cost != report.Bricks || rule == "consume_bricks" && !strings.Contains(log, "left=0") {
			t.Errorf("%s: got %+v\n%s", rule, report, log)
		}
	}
}

func TestOneBotsFailureStopsThemAll(t *testing.T) {
	t.Parallel()
	config := configFor(testserver.Start(t), 0, "Ada", "Ben")
	config.Logins[1].Password = "wrong"
	_, err := Run(t.Context(), config)
	if _, ok := errors.AsType[*client.LoginError](err); !ok || !strings.HasPrefix(fmt.Sprint(err), "bot Ben: ") {
		t.Errorf("got %v", err)
	}
}

func TestRunRefusesABadConfig(t *testing.T) {
	for _, config := range []Config{{}, {Logins: []Login{{}}, Pace: -1}, {Logins: []Login{{}}, Actions: -1}} {
		if _, err := Run(t.Context(), config); err == nil || strings.HasPrefix(err.Error(), "bot ") {
			t.Errorf("%+v: got %v", config, err)
		}
	}
}
