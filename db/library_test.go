package db

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"brickyard/core"
)

func TestALibraryIsItsAccountsAlone(t *testing.T) {
	onBackupKinds(t, func(t *testing.T, config Config) {
		store, ctx := open(t, config), t.Context()
		fillFirstTables(t, store)
		const mine, theirs = 1, 2
		hut := LibraryPlan{Name: "Straße'; --", W: 4, H: 3, Saved: time.UnixMilli(1e12).UTC(), JSON: "{}"}
		first, err := store.SaveLibraryPlan(ctx, mine, hut, false)
		check(t, err)
		hut.Name, hut.JSON = "STRASSE'; --", "[]"
		_, err = store.SaveLibraryPlan(ctx, mine, hut, false)
		same(t, "a taken name is refused", errors.Is(err, ErrPlanNameTaken), true)
		_, err = store.SaveLibraryPlan(ctx, theirs, hut, true)
		check(t, err)
		_, err = store.LibraryPlan(ctx, theirs, first.ID)
		same(t, "another cannot read it", errors.Is(err, core.ErrNotFound), true)
		same(t, "or delete it", errors.Is(store.DeleteLibraryPlan(ctx, theirs, first.ID), core.ErrNotFound), true)
		_, err = store.SaveLibraryPlan(ctx, mine, LibraryPlan{Name: hut.Name, JSON: strings.Repeat(" ", MaxLibraryBytes+1)}, true)
		same(t, "too large a replacement is refused", errors.Is(err, ErrLibraryTooLarge), true)
		stored, err := store.LibraryPlan(ctx, mine, first.ID)
		check(t, err)
		same(t, "after all that", stored, first)

		second, err := store.SaveLibraryPlan(ctx, mine, hut, true)
		check(t, err)
		listed, err := store.Library(ctx, mine)
		check(t, err)
		second.JSON = ""
		same(t, "replaced", listed, []LibraryPlan{second})
		same(t, "under a new id", second.ID > first.ID, true)
	})
}

func TestALibrarysLimitsHoldWhenTwoProcessesSaveAtOnce(t *testing.T) {
	onBackupKinds(t, func(t *testing.T, config Config) {
		stores := []*Store{open(t, config), open(t, config)}
		for _, c := range []struct {
			tries, names, bytes, want int
			refusal                   error
		}{
			{MaxLibraryPlans + 10, 1000, 2, MaxLibraryPlans, ErrTooManyPlans},
			{6, 1000, MaxLibraryBytes / 4, 4, ErrLibraryTooLarge},
			{6, 3, 2, 3, ErrPlanNameTaken},
		} {
			account, err := stores[0].CreateAccount(t.Context(), core.Account{Name: c.refusal.Error()})
			check(t, err)
			results := make(chan error, c.tries)
			for i := range c.tries {
				go func() {
					p := LibraryPlan{Name: strconv.Itoa(i % c.names), JSON: strings.Repeat(" ", c.bytes)}
					_, err := stores[i%2].SaveLibraryPlan(t.Context(), account, p, false)
					results <- err
				}()
			}
			for range c.tries {
				if err := <-results; !errors.Is(err, c.refusal) {
					check(t, err)
				}
			}
			listed, err := stores[0].Library(t.Context(), account)
			check(t, err)
			same(t, c.refusal.Error(), len(listed), c.want)
		}
	})
}
