package darkflame

import (
	"database/sql"
	"fmt"
	"strings"
)

// tableShape names the columns that an import reads, by how they are read. A version that lacks one gives zeros.
type tableShape struct {
	name                                   string
	ids, numbers, times, coordinates, text string
	unique                                 string // a column in which a second row with the same value is left
	indexes                                string
}

var shapes = []tableShape{
	{name: "accounts", numbers: "id gm_level locked banned play_key_id", times: "created_at", text: "name password", unique: "id", indexes: "lower(name)"},
	{name: "play_keys", numbers: "id active", indexes: "id"},
	{name: "charinfo", ids: "id", numbers: "account_id prop_clone_id last_login", text: "name", unique: "id", indexes: "account_id prop_clone_id lower(name)"},
	{name: "charxml", ids: "id", text: "xml_data", unique: "id"},
	{
		name: "properties", ids: "owner_id", numbers: "id clone_id zone_id privacy_option last_updated time_claimed",
		text: "name description rejection_reason", unique: "id", indexes: "owner_id",
	},
	{
		name: "properties_contents", ids: "id ugc_id behavior_1 behavior_2 behavior_3 behavior_4 behavior_5", numbers: "property_id lot",
		coordinates: "x y z rx ry rz rw", text: "model_name model_description", indexes: "property_id ugc_id",
	},
	{name: "ugc", ids: "id character_id", text: "lxfml", unique: "id", indexes: "character_id"},
	{name: "ugc_modular_build", ids: "ugc_id", text: "ldf_config", indexes: "ugc_id"},
	{name: "behaviors", ids: "behavior_id character_id", numbers: "id", text: "behavior_info", indexes: "behavior_id"},
	{name: "mail", ids: "receiver_id attachment_subkey", numbers: "id attachment_lot attachment_count", indexes: "receiver_id"},
	{name: "friends", ids: "player_id friend_id", indexes: "player_id friend_id"},
	{name: "migration_history", text: "name"},
}

// columns lists them with their types in the copy, and gives a source row's values in that order.
func (t tableShape) columns() (definitions []string, values func(row) []any) {
	var readers []func(row) any
	add := func(names, kind string, read func(r row, column string) any) {
		for column := range strings.FieldsSeq(names) {
			definitions = append(definitions, column+" "+kind)
			readers = append(readers, func(r row) any { return read(r, column) })
		}
	}
	add(t.ids, "INTEGER", func(r row, column string) any { return presentID(r.number(column)) })
	add(t.numbers, "INTEGER", func(r row, column string) any { return r.number(column) })
	add(t.times, "INTEGER", func(r row, column string) any { return r.seconds(column) })
	add(t.coordinates, "REAL", func(r row, column string) any { return r.coordinate(column) })
	add(t.text, "BLOB", func(r row, column string) any { return r.bytes(column) })
	return definitions, func(r row) []any {
		list := make([]any, len(readers))
		for i, read := range readers {
			list[i] = read(r)
		}
		return list
	}
}

// copySource fills the scratch database from one snapshot of the source.
func (r *run) copySource(from *source) error {
	options := &sql.TxOptions{ReadOnly: true}
	if !from.isSQLite {
		options.Isolation = sql.LevelRepeatableRead
	}
	tx, err := from.db.BeginTx(r.ctx, options)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // nothing was written
	tables, err := from.tables(r.ctx, tx)
	if err != nil {
		return err
	}
	for _, needed := range []string{"accounts", "charinfo"} {
		if tables[needed] == "" {
			return fmt.Errorf("it has no table %q, so it is not DarkflameServer's player database (dlu.sqlite, not CDServer.sqlite)", needed)
		}
	}
	for i, shape := range shapes {
		r.progress(Reading, int64(i), int64(len(shapes)))
		if err := r.copyTable(from, tx, shape, tables[shape.name]); err != nil {
			return fmt.Errorf("table %s: %w", shape.name, err)
		}
	}
	return from.unchanged()
}

// copyTable makes an empty table of one that the source lacks.
func (r *run) copyTable(from *source, tx *sql.Tx, shape tableShape, spelling string) error {
	definitions, values := shape.columns()
	if shape.unique != "" {
		definitions = append(definitions, "UNIQUE ("+shape.unique+")")
	}
	r.old.exec(fmt.Sprintf(`CREATE TABLE %s (%s)`, shape.name, strings.Join(definitions, ", ")))
	if spelling != "" {
		insert := fmt.Sprintf(`INSERT OR IGNORE INTO %s VALUES (?%s)`, shape.name, strings.Repeat(", ?", len(values(nil))-1))
		whole, err := from.readTable(r.ctx, tx, spelling, func(source row) error {
			if !r.old.exec(insert, values(source)...) && r.old.err == nil {
				r.report.leave("rows with the id of an earlier row", "%s %d", shape.name, source.number(shape.unique))
			}
			return r.old.err
		})
		if err != nil {
			return err
		}
		if !whole {
			r.report.leave("tables with rows on damaged pages of the file", "%s", shape.name)
		}
	}
	for i, key := range strings.Fields(shape.indexes) {
		r.old.exec(fmt.Sprintf(`CREATE INDEX %[1]s_%[2]d ON %[1]s (%[3]s)`, shape.name, i, key))
	}
	return r.old.err
}
