package db

import (
	"cmp"
	"database/sql"
	"slices"

	"brickyard/core"
	"brickyard/net/wire"
)

// Items and placed models are the two places where a creation can be. Both are "holder" in a query.
var (
	upsertItem  = prepared(upsertInto("items", "id", "owner_id", "bag", "slot", "lot", "count", "equipped", "creation_id"))
	deleteItem  = prepared(`DELETE FROM items WHERE id = ?`)
	selectItems = prepared(`
		SELECT holder.id, holder.owner_id, holder.bag, holder.slot, holder.lot, holder.count, holder.equipped, ` + creationColumns + `
		FROM items holder ` + creationJoins + `
		WHERE holder.owner_id = ? ORDER BY holder.id`)
	selectEquipped = prepared(`SELECT lot FROM items WHERE owner_id = ? AND equipped ORDER BY bag, slot, id`)

	modelColumns = []string{
		"property_id", "lot", "position_x", "position_y", "position_z",
		"rotation_x", "rotation_y", "rotation_z", "rotation_w", "placer_id", "since_version", "creation_id",
	}
	upsertModel  = prepared(upsertInto("placed_models", "id", modelColumns...))
	deleteModel  = prepared(`DELETE FROM placed_models WHERE id = ?`)
	selectModels = prepared(modelQuery("placed_models") + ` ORDER BY holder.id`)
)

// modelQuery selects a property's placed or past models, for scanModel.
func modelQuery(table string) string {
	return `
		SELECT holder.id, holder.property_id, holder.lot, holder.position_x, holder.position_y, holder.position_z,
			holder.rotation_x, holder.rotation_y, holder.rotation_z, holder.rotation_w, holder.placer_id, holder.since_version, ` + creationColumns + `
		FROM ` + table + ` holder ` + creationJoins + `
		WHERE holder.property_id = ?`
}

func (t *txn) putItem(i core.Item) error {
	return t.exec(upsertItem, i.ID, i.Owner, i.Bag, i.Slot, i.LOT, i.Count, i.Equipped, creationReference(i.Creation))
}

// items sorts here, because an ORDER BY would carry every blueprint's data through the sorter.
func (t *txn) items(owner wire.ObjectID) ([]core.Item, error) {
	items, err := all(t, scanItem, selectItems, owner)
	slices.SortStableFunc(items, func(a, b core.Item) int { return cmp.Or(cmp.Compare(a.Bag, b.Bag), cmp.Compare(a.Slot, b.Slot)) })
	return items, err
}

func scanItem(rows *sql.Rows, i *core.Item) (err error) {
	i.Creation, err = scanWithCreation(rows, &i.ID, &i.Owner, &i.Bag, &i.Slot, &i.LOT, &i.Count, &i.Equipped)
	return err
}

func (t *txn) putModel(m core.Model) error {
	return t.exec(upsertModel, append([]any{m.ID}, modelValues(m)...)...)
}

// modelValues go with modelColumns.
func modelValues(m core.Model) []any {
	p, r := m.Position, m.Rotation
	return []any{m.Property, m.LOT, p.X, p.Y, p.Z, r.X, r.Y, r.Z, r.W, m.PlacedBy, m.Since, creationReference(m.Creation)}
}

func scanModel(rows *sql.Rows, m *core.Model) (err error) {
	p, r := &m.Position, &m.Rotation
	m.Creation, err = scanWithCreation(rows, &m.ID, &m.Property, &m.LOT,
		floatColumn{&p.X}, floatColumn{&p.Y}, floatColumn{&p.Z},
		floatColumn{&r.X}, floatColumn{&r.Y}, floatColumn{&r.Z}, floatColumn{&r.W}, &m.PlacedBy, &m.Since)
	return err
}

func creationReference(c *core.Creation) any {
	if c == nil {
		return nil
	}
	return int64(c.ID)
}
