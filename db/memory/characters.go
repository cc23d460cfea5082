package memory

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"brickyard/core"
	"brickyard/db/internal/canon"
	"brickyard/net/wire"
)

// CreateCharacter implements [core.Store].
func (s *Store) CreateCharacter(ctx context.Context, who core.Identity, rows []core.Row) (uint32, error) {
	err := s.write(ctx, func() error {
		key := canon.Key(who.Name)
		switch {
		case !has(s.accounts, who.Account):
			return fmt.Errorf("account %d: %w", who.Account, core.ErrNotFound)
		case has(s.characterNames, key):
			return core.ErrNameTaken
		case has(s.characters, who.ID):
			return rejectf("character %d exists already", who.ID)
		}
		who.Clone = s.lastClone + 1
		set(&s.journal, &s.lastClone, who.Clone)
		put(&s.journal, &s.characters, who.ID, character{Identity: who})
		put(&s.journal, &s.characterNames, key, who.ID)
		put(&s.journal, &s.progress, who.ID, core.Progress{Character: who.ID})
		return s.applyAll(rows)
	})
	if err != nil {
		return 0, err
	}
	return who.Clone, nil
}

// LoadCharacter implements [core.Store].
func (s *Store) LoadCharacter(ctx context.Context, id wire.ObjectID) (*core.StoredCharacter, error) {
	return read(ctx, s, func() (*core.StoredCharacter, error) {
		if !s.visible(id) {
			return nil, fmt.Errorf("character %d: %w", id, core.ErrNotFound)
		}
		stored := &core.StoredCharacter{
			Identity: s.identity(id),
			Progress: copyProgress(s.progress[id]),
			Items:    s.itemsOf(id),
			Piles:    s.pilesOf(id),
			Autosave: s.autosaves[id],
		}
		stored.Autosave.Character, stored.Autosave.Data = id, clone(stored.Autosave.Data)
		return stored, nil
	})
}

func (s *Store) visible(id wire.ObjectID) bool {
	c, ok := s.characters[id]
	return ok && !c.deleted
}

func (s *Store) identity(id wire.ObjectID) core.Identity {
	who := s.characters[id].Identity
	who.GMLevel = s.accounts[who.Account].GMLevel
	return who
}

func (s *Store) itemsOf(owner wire.ObjectID) []core.Item {
	var items []core.Item
	for _, stored := range s.items.byOwner[owner] {
		items = append(items, s.loadItem(stored))
	}
	slices.SortFunc(items, func(a, b core.Item) int {
		return cmp.Or(cmp.Compare(a.Bag, b.Bag), cmp.Compare(a.Slot, b.Slot), cmp.Compare(a.ID, b.ID))
	})
	return items
}

// FindCharacter implements [core.Directory].
func (s *Store) FindCharacter(ctx context.Context, name string) (core.Identity, error) {
	return read(ctx, s, func() (core.Identity, error) {
		id, ok := s.characterNames[canon.Key(name)]
		if !ok {
			return core.Identity{}, fmt.Errorf("character %q: %w", name, core.ErrNotFound)
		}
		return s.identity(id), nil
	})
}

// AddRescue implements [core.Store].
func (s *Store) AddRescue(ctx context.Context, rescue core.Rescue, notice core.Post) error {
	return s.write(ctx, func() error {
		isAlike := func(p core.Post) bool { return p.Name == notice.Name && p.Data == notice.Data }
		if !slices.ContainsFunc(inOrder(s.posts.byOwner[notice.Target]), isAlike) {
			if err := s.apply(notice); err != nil {
				return err
			}
		}
		return s.putRescue(rescue)
	})
}

// Rescues implements [core.Store].
func (s *Store) Rescues(ctx context.Context, character wire.ObjectID) ([]core.Rescue, error) {
	return read(ctx, s, func() ([]core.Rescue, error) {
		rescues := inOrder(s.rescues.byOwner[character])
		slices.Reverse(rescues)
		for i := range rescues {
			rescues[i].Data = clone(rescues[i].Data)
		}
		return rescues, nil
	})
}

// Characters implements [core.Accounts].
func (s *Store) Characters(ctx context.Context, account int64) ([]core.CharacterSummary, error) {
	return read(ctx, s, func() ([]core.CharacterSummary, error) {
		if !has(s.accounts, account) {
			return nil, fmt.Errorf("account %d: %w", account, core.ErrNotFound)
		}
		var list []core.CharacterSummary
		for id, c := range s.characters {
			if c.Account == account && !c.deleted {
				list = append(list, s.summary(id))
			}
		}
		slices.SortFunc(list, func(a, b core.CharacterSummary) int { return cmp.Compare(a.Clone, b.Clone) })
		return list, nil
	})
}

func (s *Store) summary(id wire.ObjectID) core.CharacterSummary {
	summary := core.CharacterSummary{Identity: s.identity(id), HomeMap: s.progress[id].HomeMap, LastLogin: s.progress[id].LastLogin}
	for _, item := range s.itemsOf(id) {
		if item.Equipped {
			summary.Equipped = append(summary.Equipped, item.LOT)
		}
	}
	return summary
}

// RenameCharacter implements [core.Accounts].
func (s *Store) RenameCharacter(ctx context.Context, account int64, id wire.ObjectID, name string) error {
	return s.write(ctx, func() error {
		c, err := s.freeName(account, id)
		if err != nil {
			return err
		}
		if has(s.characterNames, canon.Key(name)) {
			return core.ErrNameTaken
		}
		c.Name = name
		put(&s.journal, &s.characters, id, c)
		put(&s.journal, &s.characterNames, canon.Key(name), id)
		return nil
	})
}

// DeleteCharacter implements [core.Accounts].
func (s *Store) DeleteCharacter(ctx context.Context, account int64, id wire.ObjectID) error {
	return s.write(ctx, func() error {
		c, err := s.freeName(account, id)
		if err != nil {
			return err
		}
		c.deleted = true
		put(&s.journal, &s.characters, id, c)
		return nil
	})
}

// freeName gives up the name of one of the account's characters.
func (s *Store) freeName(account int64, id wire.ObjectID) (character, error) {
	c := s.characters[id]
	if !s.visible(id) || c.Account != account {
		return c, fmt.Errorf("character %d: %w", id, core.ErrNotFound)
	}
	remove(&s.journal, s.characterNames, canon.Key(c.Name))
	return c, nil
}
