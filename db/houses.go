package db

import (
	"database/sql"

	"brickyard/core"
)

var (
	upsertCharacterPile = pileUpsert("characters")
	upsertPropertyPile  = pileUpsert("properties")
	deletePile          = prepared(`DELETE FROM piles WHERE holder_id = ? AND bag = ? AND lot = ?`)
	selectPiles         = prepared(`SELECT holder_id, bag, lot, count FROM piles WHERE holder_id = ? ORDER BY bag, lot`)

	upsertHousePart = prepared(insertInto("house_parts", "property_id", "name", "data") + `
		ON CONFLICT (property_id, name) DO UPDATE SET data = excluded.data`)
	deleteHousePart  = prepared(`DELETE FROM house_parts WHERE property_id = ? AND name = ?`)
	selectHouseParts = prepared(`SELECT property_id, name, data FROM house_parts WHERE property_id = ? ORDER BY name`)
)

// pileUpsert changes nothing unless the holder is in that table: no foreign key can point into one of two.
func pileUpsert(holders string) statement {
	return prepared(`
		INSERT INTO piles (bag, lot, count, holder_id)
		SELECT CAST(? AS BIGINT), CAST(? AS BIGINT), CAST(? AS BIGINT), id FROM ` + holders + ` WHERE id = ?
		ON CONFLICT (holder_id, bag, lot) DO UPDATE SET count = excluded.count`)
}

func (t *txn) putPile(p core.Pile) error {
	if p.Count == 0 {
		return t.exec(deletePile, p.Holder, p.Bag, p.LOT)
	}
	upsert := upsertPropertyPile
	if p.Bag == core.FurnitureStock {
		upsert = upsertCharacterPile
	}
	return t.execOr(rejectf("%d is not stored, or cannot have stockpile %d", p.Holder, p.Bag), upsert, p.Bag, p.LOT, p.Count, p.Holder)
}

func scanPile(rows *sql.Rows, p *core.Pile) error {
	return rows.Scan(&p.Holder, &p.Bag, &p.LOT, &p.Count)
}

func (t *txn) putHousePart(p core.HousePart) error {
	if p.Data == "" {
		return t.exec(deleteHousePart, p.Property, p.Name)
	}
	return t.exec(upsertHousePart, p.Property, p.Name, p.Data)
}

func scanHousePart(rows *sql.Rows, p *core.HousePart) error {
	return rows.Scan(&p.Property, &p.Name, &p.Data)
}
