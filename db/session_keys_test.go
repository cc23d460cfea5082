package db

import (
	"errors"
	"testing"
	"time"

	"brickyard/core"
)

func TestSessionKeys(t *testing.T) {
	ctx, config := t.Context(), Config{URL: postgres.NewDatabase(t)}
	store := open(t, config)
	account, err := store.CreateAccount(ctx, core.Account{Name: "ann"})
	check(t, err)
	ann := core.Account{ID: account}
	key := func(hash string, n int64) core.HeldKey {
		return core.HeldKey{Account: account, Hash: hash, Holder: core.KeyHolder{Node: n, Connection: n << 40}}
	}
	claims := func(what string, k core.HeldKey, wantEarlier int64, wantVisit string) {
		t.Helper()
		earlier, visit, err := store.ClaimKey(ctx, k, time.Hour)
		check(t, err)
		same(t, what, []any{earlier, visit}, []any{key("", wantEarlier).Holder, wantVisit})
	}
	refuses := func(what string, k core.HeldKey) {
		t.Helper()
		_, _, err := store.ClaimKey(ctx, k, time.Hour)
		same(t, what+" is refused", errors.Is(err, core.ErrNotFound), true)
	}

	_, err = store.IssueKey(ctx, ann, "a", time.Hour)
	check(t, err)
	refuses("a wrong key", key("b", 1))
	claims("the first claim", key("a", 1), 0, "")
	check(t, store.DirectKey(ctx, key("a", 1), "home"))
	claims("after a transfer", key("a", 2), 1, "home")
	claims("the same again", key("a", 2), 1, "home")
	same(t, "an earlier holder is refused", errors.Is(store.DirectKey(ctx, key("a", 1), "away"), core.ErrNotFound), true)
	claims("without a transfer", key("a", 3), 2, "")

	check(t, store.DirectKey(ctx, key("a", 3), "home"))
	earlier, err := store.IssueKey(ctx, ann, "b", -time.Second)
	check(t, err)
	same(t, "who is put off", earlier, key("a", 3).Holder)
	refuses("a replaced key", key("a", 4))
	refuses("an expired key", key("b", 4))
	check(t, store.RenewKeys(ctx, []int64{account, 99}, time.Hour))
	claims("after a new login", key("b", 4), 3, "")
	found, err := store.FindKeys(ctx, []int64{99, account})
	check(t, err)
	same(t, "the keys", found, []core.HeldKey{key("b", 4)})

	restored := Config{Dir: t.TempDir()}
	_, err = Restore(ctx, restored, backedUp(t, config), unwatched)
	check(t, err)
	same(t, "keys restored", len(everyRow(t, restored)[sessionKeysTable]), 0)

	check(t, store.UpdateAccount(ctx, account, core.AccountChange{Banned: new(true)}))
	refuses("a banned account's key", key("b", 5))
	_, err = store.IssueKey(ctx, ann, "c", time.Hour)
	same(t, "a login under way at a ban gets no key", errors.Is(err, core.ErrNotFound), true)

	check(t, store.UpdateAccount(ctx, account, core.AccountChange{Banned: new(false)}))
	_, err = store.IssueKey(ctx, ann, key("c", 6).Hash, time.Hour)
	check(t, err)
	check(t, store.UpdateAccount(ctx, account, core.AccountChange{PasswordHash: new("another")}))
	refuses("a key from before a new password", key("c", 6))
	_, err = store.IssueKey(ctx, ann, "d", time.Hour)
	same(t, "a login under way at a new password gets no key", errors.Is(err, core.ErrNotFound), true)
}

func TestANewPasswordRevokesAKeyThatIsBeingStored(t *testing.T) {
	ctx, config := t.Context(), Config{URL: postgres.NewDatabase(t)}
	store, otherNode := open(t, config), open(t, config)
	account, err := store.CreateAccount(ctx, core.Account{Name: "ann"})
	check(t, err)

	changed := make(chan error, 1)
	check(t, store.writeWith(ctx, besideAll, func(t *txn) error {
		_, err := t.tx.Exec(issueKey, "a", time.Hour.Milliseconds(), account, "")
		go func() {
			changed <- otherNode.UpdateAccount(ctx, account, core.AccountChange{PasswordHash: new("another")})
		}()
		for waits := false; err == nil && !waits && len(changed) == 0; time.Sleep(time.Millisecond) {
			err = t.tx.QueryRow(`SELECT count(*) > 0 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))`).Scan(&waits)
		}
		return err
	}))
	check(t, <-changed)

	keys, err := store.FindKeys(ctx, []int64{account})
	check(t, err)
	same(t, "keys left", len(keys), 0)
}
