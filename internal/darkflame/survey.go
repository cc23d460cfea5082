package darkflame

import (
	"fmt"

	"brickyard/core/catalog"
	"brickyard/net/wire"
)

// survey settles what depends on the whole source, so that a character comes the same whichever others came before.
func (r *run) survey() {
	r.relink()
	r.surveyBags()
	r.listLeftovers()
	ran := func(name string) bool {
		return r.old.first(`SELECT 1 FROM migration_history WHERE instr(CAST(name AS TEXT), ?)`, name) != nil
	}
	r.halfMoved = ran("_normalize_model_positions.sql") && !ran("_after_first_part.sql")
}

func (r *run) relink() {
	// Old versions set bit 32 in some references to characters, and not in the characters' own ids.
	for _, link := range [][2]string{
		{"properties", "owner_id"}, {"ugc", "character_id"}, {"behaviors", "character_id"},
		{"mail", "receiver_id"}, {"friends", "player_id"}, {"friends", "friend_id"},
	} {
		r.old.exec(fmt.Sprintf(`UPDATE %[1]s SET %[2]s = %[2]s & ~(1 << 32) WHERE %[2]s & (1 << 32) AND %[2]s NOT IN (SELECT id FROM charinfo)`, link[0], link[1]))
	}
	r.old.exec(`UPDATE behaviors SET behavior_id = id | ? WHERE behavior_id = 0 AND id > 0`, int64(storedBit))
	r.old.exec(`
		INSERT INTO accounts (id, name, password) SELECT DISTINCT account_id, 'lost-account-' || account_id, ''
		FROM charinfo WHERE account_id NOT IN (SELECT id FROM accounts)`)

	// strays are the brick builds on no property of any character, with their builders.
	r.old.exec(`
		CREATE TABLE strays AS SELECT m.rowid AS model, coalesce(u.character_id, 0) AS builder
		FROM properties_contents m LEFT JOIN ugc u ON u.id = m.ugc_id
		WHERE m.property_id NOT IN (SELECT p.id FROM properties p JOIN charinfo c ON c.id = p.owner_id)`)
	r.old.exec(`CREATE INDEX strays_by_builder ON strays (builder)`)
	r.old.exec(`CREATE TABLE arrivals (old INTEGER PRIMARY KEY, new INTEGER)`)
	r.old.exec(`CREATE TABLE converted (ugc_id INTEGER PRIMARY KEY, blueprint INTEGER, x REAL, y REAL, z REAL)`)
}

// surveyBags finds the item ids that clash, the builds that are held as items, and the bag that each LOT is kept in.
func (r *run) surveyBags() {
	r.old.exec(`CREATE TABLE item_ids (id INTEGER PRIMARY KEY)`)
	r.old.exec(`CREATE TABLE clashes (owner INTEGER, id INTEGER, PRIMARY KEY (owner, id))`)
	r.old.exec(`CREATE TABLE held (ugc_id INTEGER PRIMARY KEY)`)
	r.old.exec(`INSERT OR IGNORE INTO held SELECT attachment_subkey FROM mail JOIN charinfo c ON c.id = receiver_id WHERE attachment_lot = ?`, catalog.BrickModel)
	r.old.each(func(c row) {
		saved, _ := readSave(c.bytes("xml_data")) // the damage is reported with the character
		for _, item := range saved.items {
			if item.id != 0 && !r.old.exec(`INSERT OR IGNORE INTO item_ids VALUES (?)`, item.id) {
				r.old.exec(`INSERT OR IGNORE INTO clashes VALUES (?, ?)`, c.number("id"), item.id)
			}
			if item.isBrickBuild() {
				r.old.exec(`INSERT OR IGNORE INTO held VALUES (?)`, item.blueprint)
			}
			if bag := homeBag(item.bag); bag == wire.BagBricks || bag == wire.BagModels || bag == wire.BagBehaviors {
				r.usualBags[item.lot] = bag
			}
		}
	}, `SELECT x.id, x.xml_data FROM charxml x JOIN charinfo c ON c.id = x.id`)
	r.old.each(func(m row) { r.usualBags[m.number("lot")] = wire.BagModels }, `SELECT DISTINCT lot FROM properties_contents`)
}

// listLeftovers reports the rows that no character leads to.
func (r *run) listLeftovers() {
	const nobodys = ` NOT IN (SELECT id FROM charinfo)`
	for _, kind := range []struct{ why, noun, query string }{
		{"properties whose owner is gone", "property", `SELECT id FROM properties WHERE owner_id` + nobodys},
		{"models with no property, owner or builder", "model", `SELECT m.id FROM strays JOIN properties_contents m ON m.rowid = model WHERE builder` + nobodys},
		{"mail attachments whose receiver is gone", "mail", `SELECT id FROM mail WHERE attachment_lot > 0 AND attachment_count > 0 AND receiver_id` + nobodys},
		{"saves of characters that are gone", "charxml", `SELECT id FROM charxml WHERE id` + nobodys},
		{"builds that nobody has and whose builder is gone", "ugc", `SELECT id FROM ugc WHERE character_id` + nobodys + ` AND ` + isUnusedBuild},
		{"friendships with a character that is gone", "character", `
			SELECT player_id AS id FROM friends WHERE player_id` + nobodys + ` UNION ALL SELECT friend_id FROM friends WHERE friend_id` + nobodys},
	} {
		r.old.each(func(left row) { r.report.leave(kind.why, "%s %d", kind.noun, left.number("id")) }, kind.query)
	}
}
