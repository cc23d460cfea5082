package memory

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"brickyard/core"
	"brickyard/db/internal/canon"
)

// CreateAccount implements [core.Accounts].
func (s *Store) CreateAccount(ctx context.Context, account core.Account) (id int64, err error) {
	err = s.write(ctx, func() error {
		key := canon.Key(account.Name)
		if has(s.accountNames, key) {
			return core.ErrNameTaken
		}
		id = int64(len(s.accounts) + 1)
		account.ID, account.Created = id, canon.Time(account.Created)
		put(&s.journal, &s.accounts, id, account)
		put(&s.journal, &s.accountNames, key, id)
		return nil
	})
	return id, err
}

// FindAccount implements [core.Accounts].
func (s *Store) FindAccount(ctx context.Context, name string) (core.Account, error) {
	return read(ctx, s, func() (core.Account, error) {
		id, ok := s.accountNames[canon.Key(name)]
		if !ok {
			return core.Account{}, fmt.Errorf("account %q: %w", name, core.ErrNotFound)
		}
		return s.accounts[id], nil
	})
}

// ListAccounts implements [core.Accounts].
func (s *Store) ListAccounts(ctx context.Context) ([]core.Account, error) {
	return read(ctx, s, func() ([]core.Account, error) {
		var list []core.Account
		for _, key := range slices.Sorted(maps.Keys(s.accountNames)) {
			list = append(list, s.accounts[s.accountNames[key]])
		}
		return list, nil
	})
}

// BannedAccounts implements [core.Accounts].
func (s *Store) BannedAccounts(ctx context.Context) ([]int64, error) {
	return read(ctx, s, func() ([]int64, error) {
		var banned []int64
		for id, account := range s.accounts {
			if account.Banned {
				banned = append(banned, id)
			}
		}
		slices.Sort(banned)
		return banned, nil
	})
}

// PasswordHashes implements [core.Accounts].
func (s *Store) PasswordHashes(ctx context.Context, accounts []int64) (map[int64]string, error) {
	return read(ctx, s, func() (map[int64]string, error) {
		hashes := map[int64]string{}
		for _, id := range accounts {
			if account, ok := s.accounts[id]; ok {
				hashes[id] = account.PasswordHash
			}
		}
		return hashes, nil
	})
}

// UpdateAccount implements [core.Accounts].
func (s *Store) UpdateAccount(ctx context.Context, id int64, change core.AccountChange) error {
	return s.write(ctx, func() error {
		stored, ok := s.accounts[id]
		if !ok {
			return fmt.Errorf("account %d: %w", id, core.ErrNotFound)
		}
		stored.PasswordHash = *cmp.Or(change.PasswordHash, &stored.PasswordHash)
		stored.GMLevel = *cmp.Or(change.GMLevel, &stored.GMLevel)
		stored.Banned = *cmp.Or(change.Banned, &stored.Banned)
		put(&s.journal, &s.accounts, id, stored)
		return nil
	})
}
