package darkflame

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/core"
	"brickyard/db"
	"brickyard/internal/darkflame/darkflametest"
	"brickyard/internal/testenv/pgtest"
	"brickyard/net/wire"
)

type values = darkflametest.Row

var (
	postgres pgtest.Shared
	bags     = darkflametest.Bags
)

func TestMain(m *testing.M) {
	status := m.Run()
	postgres.Close()
	os.Exit(status)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func mentions(t testing.TB, said any, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(fmt.Sprint(said), phrase) {
			t.Errorf("no %q in:\n%v", phrase, said)
		}
	}
}

// target is the data that a test imports into.
type target struct {
	t      *testing.T
	config db.Config
	store  *db.Store
}

func newTarget(t *testing.T) *target {
	return &target{t: t, config: db.Config{Dir: filepath.Join(t.TempDir(), "data")}}
}

func onBothTargets(t *testing.T, test func(*testing.T, *target)) {
	t.Run("SQLite", func(t *testing.T) { test(t, newTarget(t)) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, &target{t: t, config: db.Config{URL: postgres.NewDatabase(t)}}) })
}

func (to *target) options(from *darkflametest.Source) Options {
	return Options{Source: from.Address, Dir: to.config.Dir, URL: to.config.URL}
}

// take imports, and wants a clean audit.
func (to *target) take(from *darkflametest.Source) *Report {
	to.t.Helper()
	report, err := Import(to.t.Context(), to.options(from))
	check(to.t, err)
	to.audit()
	return report
}

func (to *target) open() *db.Store {
	to.t.Helper()
	if to.store == nil {
		var err error
		to.store, err = db.Open(to.t.Context(), to.config)
		check(to.t, err)
		to.t.Cleanup(func() { check(to.t, to.store.Close()) })
	}
	return to.store
}

func (to *target) audit() db.Audited {
	to.t.Helper()
	counts, err := to.open().Audit(to.t.Context(), func(f db.Finding) { to.t.Error(f) })
	check(to.t, err)
	return counts
}

func (to *target) account(name string) core.Account {
	to.t.Helper()
	account, err := to.open().FindAccount(to.t.Context(), name)
	check(to.t, err)
	return account
}

func (to *target) character(name string) *core.StoredCharacter {
	to.t.Helper()
	who, err := to.open().FindCharacter(to.t.Context(), name)
	check(to.t, err)
	character, err := to.open().LoadCharacter(to.t.Context(), who.ID)
	check(to.t, err)
	return character
}

func (to *target) home(name string) *core.StoredZone {
	to.t.Helper()
	c := to.character(name)
	zone, err := to.open().OpenZone(to.t.Context(), core.ZoneKey{Map: c.Progress.HomeMap, Clone: c.Identity.Clone}, 99)
	check(to.t, err)
	same(to.t, "the owner", zone.Property.Owner, c.Identity.ID)
	return zone
}

// stacks lists a character's items, but for the hat, as "bag/slot LOTxCOUNT" and what they are made of.
func (to *target) stacks(name string) (lines []string) {
	to.t.Helper()
	for _, item := range to.character(name).Items {
		line := fmt.Sprintf("%d/%d %dx%d", int(item.Bag), item.Slot, item.LOT, item.Count)
		if c := item.Creation; c != nil && c.Blueprint != nil {
			line += fmt.Sprintf(" %d bricks", c.Blueprint.Bricks)
		} else if c != nil {
			line += fmt.Sprint(" ", c.Parts)
		}
		if item.Equipped {
			line += " worn"
		}
		if item.LOT != 6086 {
			lines = append(lines, line)
		}
	}
	return lines
}

func allDifferent(ids []wire.ObjectID) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(ids)))) == len(ids)
}
