package db

import (
	"context"
	"database/sql"
	"errors"

	"brickyard/core"
	"brickyard/db/internal/canon"
	"brickyard/net/wire"
)

const identityQuery = `
	SELECT c.id, c.account_id, c.name, c.looks, c.clone, a.gm_level
	FROM characters c JOIN accounts a ON a.id = c.account_id
	WHERE NOT c.deleted`

var (
	insertCharacter = prepared(insertInto("characters", "id", "account_id", "name", "name_key", "looks", "clone"))
	renameCharacter = prepared(`UPDATE characters SET name = ?, name_key = ? WHERE id = ?`)
	hideCharacter   = prepared(`UPDATE characters SET deleted = TRUE WHERE id = ? AND account_id = ? AND NOT deleted`)

	selectIdentity       = prepared(identityQuery + ` AND c.id = ?`)
	selectIdentityByName = prepared(identityQuery + ` AND c.name_key = ?`)
	selectIdentities     = prepared(identityQuery + ` AND c.account_id = ? ORDER BY c.clone`)

	upsertProgress = prepared(upsertInto("progress", "character_id", "home_map", "coins", "last_login_at", "bag_sizes", "flags", "script_state"))
	selectProgress = prepared(`SELECT character_id, home_map, coins, last_login_at, bag_sizes, flags, script_state FROM progress WHERE character_id = ?`)
)

// storedLooks gives the looks their stored names.
type storedLooks struct {
	ShirtColor uint32 `json:"shirt_color"`
	ShirtStyle uint32 `json:"shirt_style"`
	PantsColor uint32 `json:"pants_color"`
	HairStyle  uint32 `json:"hair_style"`
	HairColor  uint32 `json:"hair_color"`
	LeftHand   uint32 `json:"left_hand"`
	RightHand  uint32 `json:"right_hand"`
	Eyebrows   uint32 `json:"eyebrows"`
	Eyes       uint32 `json:"eyes"`
	Mouth      uint32 `json:"mouth"`
}

func scanIdentity(rows *sql.Rows, who *core.Identity) error {
	return rows.Scan(&who.ID, &who.Account, &who.Name, jsonColumn{(*storedLooks)(&who.Looks)}, &who.Clone, &who.GMLevel)
}

func scanProgress(rows *sql.Rows, p *core.Progress) error {
	var sizes map[int32]int32
	err := rows.Scan(&p.Character, &p.HomeMap, &p.Coins, timeColumn{&p.LastLogin}, jsonColumn{&sizes}, jsonColumn{&p.Flags}, &p.State)
	if len(sizes) > 0 {
		p.BagSizes = make(map[wire.Bag]int32, len(sizes))
		for bag, size := range sizes {
			p.BagSizes[wire.Bag(bag)] = size
		}
	}
	return err
}

func (t *txn) putProgress(p core.Progress) error {
	sizes := make(map[int32]int32, len(p.BagSizes))
	for bag, size := range p.BagSizes {
		sizes[int32(bag)] = size
	}
	return t.exec(upsertProgress, p.Character, p.HomeMap, p.Coins, millis(p.LastLogin), jsonMap(sizes), jsonList(p.Flags), p.State)
}

// CreateCharacter implements [core.Store].
func (s *Store) CreateCharacter(ctx context.Context, who core.Identity, rows []core.Row) (uint32, error) {
	var clone int64
	err := s.write(ctx, func(t *txn) (err error) {
		if err := t.needAccount(who.Account); err != nil {
			return err
		}
		if err := t.needFreeName(who.Name, 0); err != nil {
			return err
		}
		if clone, err = t.take(cloneCounter, 1, 1); err != nil {
			return err
		}
		if err := t.exec(insertCharacter, who.ID, who.Account, who.Name, canon.Key(who.Name), jsonColumn{storedLooks(who.Looks)}, clone); err != nil {
			return err
		}
		if err := t.putProgress(core.Progress{Character: who.ID}); err != nil {
			return err
		}
		return t.applyAll(rows)
	})
	if err != nil {
		return 0, err
	}
	return uint32(clone), nil
}

// needFreeName lets a character keep its own name in another case.
func (t *txn) needFreeName(name string, self wire.ObjectID) error {
	holder, err := one(t, scanIdentity, selectIdentityByName, canon.Key(name))
	switch {
	case errors.Is(err, core.ErrNotFound):
		return nil
	case err == nil && holder.ID != self:
		return core.ErrNameTaken
	}
	return err
}

// LoadCharacter implements [core.Store].
func (s *Store) LoadCharacter(ctx context.Context, id wire.ObjectID) (*core.StoredCharacter, error) {
	c, err := read(ctx, s, func(t *txn) (c *core.StoredCharacter, err error) {
		c = &core.StoredCharacter{}
		if c.Identity, err = one(t, scanIdentity, selectIdentity, id); err != nil {
			return nil, err
		}
		if c.Progress, err = one(t, scanProgress, selectProgress, id); err != nil {
			return nil, err
		}
		if c.Items, err = t.items(id); err != nil {
			return nil, err
		}
		if c.Piles, err = all(t, scanPile, selectPiles, id); err != nil {
			return nil, err
		}
		c.Autosave, err = t.autosave(id)
		return c, err
	})
	return c, about("character", id, err)
}

// FindCharacter implements [core.Directory].
func (s *Store) FindCharacter(ctx context.Context, name string) (core.Identity, error) {
	return read(ctx, s, func(t *txn) (core.Identity, error) {
		who, err := one(t, scanIdentity, selectIdentityByName, canon.Key(name))
		return who, about("character", name, err)
	})
}

// Characters implements [core.Accounts].
func (s *Store) Characters(ctx context.Context, account int64) ([]core.CharacterSummary, error) {
	return read(ctx, s, func(t *txn) ([]core.CharacterSummary, error) {
		if err := t.needAccount(account); err != nil {
			return nil, err
		}
		identities, err := all(t, scanIdentity, selectIdentities, account)
		if err != nil {
			return nil, err
		}
		var list []core.CharacterSummary
		for _, who := range identities {
			summary, err := t.summary(who)
			if err != nil {
				return nil, about("character", who.ID, err)
			}
			list = append(list, summary)
		}
		return list, nil
	})
}

func (t *txn) summary(who core.Identity) (core.CharacterSummary, error) {
	progress, err := one(t, scanProgress, selectProgress, who.ID)
	if err != nil {
		return core.CharacterSummary{}, err
	}
	equipped, err := all(t, scanValue[wire.LOT], selectEquipped, who.ID)
	return core.CharacterSummary{Identity: who, HomeMap: progress.HomeMap, LastLogin: progress.LastLogin, Equipped: equipped}, err
}

// RenameCharacter implements [core.Accounts].
func (s *Store) RenameCharacter(ctx context.Context, account int64, id wire.ObjectID, name string) error {
	return s.write(ctx, func(t *txn) error {
		who, err := one(t, scanIdentity, selectIdentity, id)
		if err == nil && who.Account != account {
			err = core.ErrNotFound
		}
		if err != nil {
			return about("character", id, err)
		}
		if err := t.needFreeName(name, id); err != nil {
			return err
		}
		return t.exec(renameCharacter, name, canon.Key(name), id)
	})
}

// DeleteCharacter implements [core.Accounts].
func (s *Store) DeleteCharacter(ctx context.Context, account int64, id wire.ObjectID) error {
	return s.write(ctx, func(t *txn) error {
		return about("character", id, t.execOr(core.ErrNotFound, hideCharacter, id, account))
	})
}
