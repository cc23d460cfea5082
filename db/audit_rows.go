package db

import (
	"database/sql"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"

	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
)

// link is a reference between tables, with the query for the rows where it is broken.
type link struct {
	noun, target string
	broken       statement
}

// linkOf takes a row's name in a finding, its table, and its columns for its id, its holder and the reference.
// A reference of NULL or 0 is none.
func linkOf(noun, table, id, holder, column, target string) link {
	return link{noun, target, prepared(withHolder(`, found.row_id, found.target_id`, fmt.Sprintf(`
		SELECT r.%[2]s AS row_id, r.%[3]s AS holder_id, r.%[4]s AS target_id FROM %[1]s r
		WHERE r.%[4]s <> 0 AND NOT EXISTS (SELECT 1 FROM %[5]s WHERE %[6]s = r.%[4]s)`,
		table, id, holder, column, linkTargets[target].table, linkTargets[target].key)))}
}

var linkTargets = map[string]struct{ table, key string }{
	"account":               {"accounts", "id"},
	"character":             {"characters", "id"},
	"progress of character": {"progress", "character_id"},
	"property":              {"properties", "id"},
	"creation":              {"creations", "id"},
	"blueprint":             {"blueprints", "id"},
	"behavior":              {"behaviors", "id"},
}

var links = []link{
	linkOf("login", "characters", "id", "id", "account_id", "account"),
	linkOf("row", "characters", "id", "id", "id", "progress of character"),
	linkOf("progress", "progress", "character_id", "character_id", "character_id", "character"),
	linkOf("item", "items", "id", "owner_id", "owner_id", "character"),
	linkOf("item", "items", "id", "owner_id", "creation_id", "creation"),
	linkOf("creation", "creations", "id", "creator_id", "blueprint_id", "blueprint"),
	linkOf("claim", "properties", "id", "id", "owner_id", "character"),
	linkOf("friend", "property_friends", "character_id", "property_id", "property_id", "property"),
	linkOf("friend", "property_friends", "character_id", "property_id", "character_id", "character"),
	linkOf("model", "placed_models", "id", "property_id", "property_id", "property"),
	linkOf("model", "placed_models", "id", "property_id", "creation_id", "creation"),
	linkOf("version", "versions", "number", "property_id", "property_id", "property"),
	linkOf("past model", "past_models", "id", "property_id", "property_id", "property"),
	linkOf("past model", "past_models", "id", "property_id", "creation_id", "creation"),
	linkOf("house", "(SELECT DISTINCT property_id FROM house_parts)", "property_id", "property_id", "property_id", "property"),
	linkOf("autosave", "autosaves", "character_id", "character_id", "character_id", "character"),
	linkOf("rescue copy", "rescues", "id", "character_id", "character_id", "character"),
	linkOf("ledger entry", "ledger", "serial", "actor_id", "creation_id", "creation"),
	linkOf("object", "attached_behaviors", "object_id", "object_id", "behavior_id", "behavior"),
	linkOf("import", importsOf(ImportedAccount), "id", "id", "id", "account"),
	linkOf("import", importsOf(ImportedCharacter), "id", "id", "id", "character"),
	linkOf("import", importsOf(ImportedBehavior), "id", "id", "id", "behavior"),
}

func importsOf(kind ImportKind) string {
	return `(SELECT DISTINCT id FROM imported WHERE kind = '` + string(kind) + `')`
}

func (a *auditor) references() error {
	for _, l := range links {
		err := a.stream(func(rows *sql.Rows) error {
			var h holder
			var row, target int64
			err := h.scan(rows, &row, &target)
			if err == nil {
				a.findf(Dangling, h.id, "%s %d of %v needs %s %d, which is not stored", l.noun, row, h, l.target, target)
			}
			return err
		}, l.broken)
		if err != nil {
			return err
		}
	}
	return nil
}

var (
	selectBlueprintIDs = prepared(`SELECT id FROM blueprints WHERE id > ? ORDER BY id LIMIT ?`)
	selectBlueprint    = prepared(`
		SELECT creator_id, created_at, origin, bricks, designs, min_x, min_y, min_z, max_x, max_y, max_z, data_crc32c, data, data
		FROM blueprints WHERE id = ?`)
)

func (a *auditor) blueprints() error {
	for after := int64(math.MinInt64); ; {
		ids, err := all(a.txn, scanValue[int64], selectBlueprintIDs, after, a.span)
		if err != nil || len(ids) == 0 {
			return err
		}
		for _, after = range ids {
			if err := a.blueprint(after); err != nil {
				return about("blueprint", after, err)
			}
		}
	}
}

func (a *auditor) blueprint(id int64) error {
	var (
		row  blueprintRow
		data []byte
	)
	if err := a.stmt(selectBlueprint).QueryRow(id).Scan(append(row.columns(), &data)...); err != nil {
		return err
	}
	fault := row.fault(data)
	if fault == nil {
		return nil
	}
	builder, err := a.holder(row.Creator)
	if err == nil {
		// A parser's message may quote the damaged bytes.
		a.findf(Unreadable, builder.id, "blueprint %d, built by %v: %s", id, builder, printable(fault.Error()))
	}
	return err
}

// fault says why a blueprint cannot be used, if it cannot.
func (b *blueprintRow) fault(data []byte) error {
	switch {
	case b.Damaged:
		return errors.New("its row does not parse")
	case b.sum.Int64 != b.data.sum:
		return core.ErrDamaged
	}
	bricks, err := countBricks(data)
	if err == nil && bricks != b.Bricks {
		return fmt.Errorf("it has %d bricks, and is recorded with %d", bricks, b.Bricks)
	}
	return err
}

func countBricks(data []byte) (int, error) {
	xml, err := sd0.Unpack(data, lxfml.MaxBytes)
	if err != nil {
		return 0, fmt.Errorf("it does not inflate: %w", err)
	}
	bricks, err := lxfml.Bricks(xml)
	if err != nil {
		return 0, fmt.Errorf("it does not parse: %w", err)
	}
	return len(bricks), nil
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
