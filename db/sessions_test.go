package db

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"brickyard/core"
)

func TestSessions(t *testing.T) {
	onBackupKinds(t, func(t *testing.T, config Config) {
		store, ctx, now := open(t, config), t.Context(), time.UnixMilli(1e12)
		settle(t, store)
		account, err := store.FindAccount(ctx, "family")
		check(t, err)
		start := func(hash string, at time.Time) error {
			return store.StartSession(ctx, hash, account, 0, at, at.Add(time.Hour))
		}
		holds := func(hash string, at time.Time) bool {
			_, err := store.FindSession(ctx, hash, at)
			if !errors.Is(err, core.ErrNotFound) {
				check(t, err)
			}
			return err == nil
		}
		for i := range MaxSessions + 1 {
			check(t, start(strconv.Itoa(i), now.Add(time.Duration(i)*time.Second)))
		}
		same(t, "the oldest two", []bool{holds("0", now), holds("1", now)}, []bool{false, true})
		same(t, "expired", holds("1", now.Add(time.Hour+time.Second)), false)

		check(t, store.ChooseInSession(ctx, "1", ann))
		session, err := store.FindSession(ctx, "1", now)
		check(t, err)
		characters, err := store.Characters(ctx, account.ID)
		check(t, err)
		same(t, "the session", session, Session{Account: account, Characters: characters, Chosen: ann})
		check(t, store.EndSession(ctx, "1"))
		same(t, "after its end", []bool{holds("1", now), holds("2", now)}, []bool{false, true})

		check(t, start("later", now.Add(2*time.Hour)))
		same(t, "sessions kept", len(everyRow(t, config)[sessionsTable]), 1)
		restored := Config{Dir: t.TempDir()}
		_, err = Restore(ctx, restored, backedUp(t, config), unwatched)
		check(t, err)
		same(t, "sessions restored", len(everyRow(t, restored)[sessionsTable]), 0)

		check(t, store.UpdateAccount(ctx, account.ID, core.AccountChange{Banned: new(false), GMLevel: new(uint8(1))}))
		same(t, "after a harmless change", holds("later", now), true)
		check(t, store.UpdateAccount(ctx, account.ID, core.AccountChange{PasswordHash: new("another")}))
		same(t, "after a new password", holds("later", now), false)
		same(t, "a login that the change overtook is refused", errors.Is(start("overtaken", now), core.ErrNotFound), true)
	})
}

func TestThereIsOneFirstOperator(t *testing.T) {
	onBackupKinds(t, func(t *testing.T, config Config) {
		stores, results := []*Store{open(t, config), open(t, config)}, make(chan error)
		for i, store := range stores {
			go func() {
				_, err := store.CreateFirstOperator(t.Context(), core.Account{Name: strconv.Itoa(i)})
				results <- err
			}()
		}
		same(t, "one is refused", errors.Is(errors.Join(<-results, <-results), ErrOperatorExists), true)
		accounts, err := stores[0].ListAccounts(t.Context())
		check(t, err)
		same(t, "accounts", len(accounts), 1)
		same(t, "its level", accounts[0].GMLevel, core.OperatorLevel)
	})
}
