package bots

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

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
