// Package darkflametest makes databases in the shape of DarkflameServer's, for tests.
//
// This package is not offered to other programs.
package darkflametest

import (
	"database/sql"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	_ "modernc.org/sqlite" // the driver

	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/gateway/accounts"
)

// Stored is the bit that present versions set in most ids.
const Stored = 1 << 60

// The tables have no keys, so that tests can damage them, and their columns are in no particular order.
var firstTables = []string{
	`CREATE TABLE accounts (password TEXT, name TEXT, id BIGINT, email TEXT, banned INT, locked INT, gm_level INT, created_at DATETIME)`,
	`CREATE TABLE charinfo (name TEXT, id BIGINT, last_login BIGINT, prop_clone_id BIGINT UNSIGNED, account_id BIGINT)`,
	`CREATE TABLE charxml (xml_data LONGTEXT, id BIGINT)`,
	`CREATE TABLE properties (zone_id INT, clone_id BIGINT, owner_id BIGINT, id BIGINT, name TEXT, description TEXT,
		rejection_reason TEXT, privacy_option INT, time_claimed BIGINT, last_updated BIGINT)`,
	`CREATE TABLE properties_contents (rw FLOAT, rx FLOAT, ry FLOAT, rz FLOAT, x FLOAT, y FLOAT, z FLOAT, lot INT, ugc_id BIGINT, id BIGINT, property_id BIGINT)`,
	`CREATE TABLE ugc (lxfml LONGBLOB, character_id BIGINT, id BIGINT)`,
	`CREATE TABLE mail (attachment_count INT, attachment_subkey BIGINT, attachment_lot INT, receiver_id BIGINT, id INT)`,
	`CREATE TABLE friends (best_friend INT, friend_id BIGINT, player_id BIGINT)`,
}

// Row is values by column.
type Row map[string]any

// Source is a database that is being filled. It starts in the shape of the first version.
type Source struct {
	Address string // for the import
	DB      *sql.DB
	t       testing.TB
}

// SQLite makes one in a file with a write-ahead log. It is complete without the log after Close.
func SQLite(t testing.TB) *Source {
	t.Helper()
	path := filepath.Join(t.TempDir(), "dlu.sqlite")
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { _ = db.Close() })
	s := &Source{DB: db, t: t}
	s.Exec(`PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL`)
	return In(t, db, path)
}

// In makes one in an empty database.
func In(t testing.TB, db *sql.DB, address string) *Source {
	t.Helper()
	s := &Source{Address: address, DB: db, t: t}
	for _, table := range firstTables {
		s.Exec(table)
	}
	return s
}

// Upgraded adds the tables and columns of later versions.
func (s *Source) Upgraded() *Source {
	s.t.Helper()
	s.Exec(`CREATE TABLE migration_history (name TEXT)`)
	s.Exec(`CREATE TABLE behaviors (character_id BIGINT, behavior_info TEXT, behavior_id BIGINT)`)
	s.Exec(`CREATE TABLE ugc_modular_build (ldf_config TEXT, character_id BIGINT, ugc_id BIGINT)`)
	for _, column := range []string{"model_name TEXT", "model_description TEXT", "behavior_1 BIGINT", "behavior_2 BIGINT", "behavior_5 BIGINT"} {
		s.Exec(`ALTER TABLE properties_contents ADD COLUMN ` + column)
	}
	return s
}

// Close ends the filling.
func (s *Source) Close() {
	s.t.Helper()
	if err := s.DB.Close(); err != nil {
		s.t.Fatal(err)
	}
}

// Exec runs a statement.
func (s *Source) Exec(query string, args ...any) {
	s.t.Helper()
	if _, err := s.DB.Exec(query, args...); err != nil {
		s.t.Fatal(query, ": ", err)
	}
}

// Add inserts a row, made of several where later ones win.
func (s *Source) Add(table string, parts ...Row) {
	s.t.Helper()
	row := Row{}
	for _, part := range parts {
		maps.Copy(row, part)
	}
	columns := slices.Sorted(maps.Keys(row))
	var values []any
	for _, column := range columns {
		values = append(values, row[column])
	}
	s.Exec(fmt.Sprintf(`INSERT INTO %s (%s) VALUES (?%s)`, table, strings.Join(columns, ", "), strings.Repeat(", ?", len(columns)-1)), values...)
}

// Hash is a quick bcrypt hash.
func (s *Source) Hash(password string) string {
	s.t.Helper()
	hash, err := accounts.HashPasswordAt(password, accounts.MinCost)
	if err != nil {
		s.t.Fatal(err)
	}
	return hash
}

// Player adds an account, and a character of that name with the XML inside its obj. The character's id without
// its flag is also that of the account, its clone, and its public property on Block Yard.
func (s *Source) Player(id int64, name, password, xml string) {
	s.t.Helper()
	plain := id &^ Stored
	s.Add("accounts", Row{"id": plain, "name": name, "password": s.Hash(password), "created_at": "2022-03-04 05:06:07"})
	s.Add("charinfo", Row{"id": id, "account_id": plain, "name": name, "prop_clone_id": plain, "last_login": 1_700_000_000})
	s.Add("charxml", Row{"id": id, "xml_data": `<obj v="1">` + xml + `</obj>`})
	s.Add("properties", Row{"id": plain, "owner_id": id, "clone_id": plain, "zone_id": 1150, "name": name + "'s yard", "privacy_option": 2})
}

// Model places an unturned model at 0, 0, 0, unless the row says otherwise.
func (s *Source) Model(id, property, lot int64, row Row) {
	s.t.Helper()
	s.Add("properties_contents", Row{"id": id, "property_id": property, "lot": lot, "x": 0, "y": 0, "z": 0, "rx": 0, "ry": 0, "rz": 0, "rw": 1}, row)
}

// Build adds a tower of bricks at the origin to ugc.
func (s *Source) Build(id, character int64, bricks int) {
	s.t.Helper()
	s.Add("ugc", Row{"id": id, "character_id": character, "lxfml": sd0.Pack(lxfml.Towers(lxfml.TowerSpec{Bricks: bricks}))})
}

// Bags is the XML of items by bag. The first bag ends with a thinking hat.
func Bags(items map[int]string) string {
	xml := `<inv><items><in t="0">` + items[0] + `<i l="6086" s="19" c="1"/></in>`
	for _, bag := range slices.Sorted(maps.Keys(items)) {
		if bag != 0 {
			xml += fmt.Sprintf(`<in t="%d">%s</in>`, bag, items[bag])
		}
	}
	return xml + `</items></inv>`
}
