package db

import (
	"context"
	"database/sql"
	"hash/crc32"
	"slices"

	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

const (
	creationColumns = `
		c.id, c.lot, c.creator_id, c.name, c.description, c.behaviors, c.parts, c.blueprint_id,
		b.creator_id, b.created_at, b.origin, b.bricks, b.designs,
		b.min_x, b.min_y, b.min_z, b.max_x, b.max_y, b.max_z, b.data_crc32c, b.data`
	creationJoins = `
		LEFT JOIN creations c ON c.id = holder.creation_id
		LEFT JOIN blueprints b ON b.id = c.blueprint_id`
)

var (
	upsertCreation  = prepared(upsertInto("creations", "id", "lot", "creator_id", "name", "description", "behaviors", "parts", "blueprint_id"))
	insertBlueprint = prepared(insertInto("blueprints", "id", "creator_id", "created_at", "origin", "bricks", "designs",
		"min_x", "min_y", "min_z", "max_x", "max_y", "max_z", "data_crc32c", "data"))
	selectBlueprintData = prepared(`SELECT data_crc32c, data FROM blueprints WHERE id = ?`)
)

func (t *txn) putCreation(c core.Creation) error {
	var blueprint any
	if c.Blueprint != nil {
		blueprint = int64(c.Blueprint.ID)
	}
	if err := t.exec(deleteExpiry, c.ID); err != nil {
		return err
	}
	return t.exec(upsertCreation, c.ID, c.LOT, c.Creator, c.Name, c.Description,
		jsonList(converted[int64](c.Behaviors[:])), jsonList(converted[int64](c.Parts)), blueprint)
}

func (t *txn) addBlueprint(b core.NewBlueprint) error {
	designs := make([][2]int64, len(b.Designs))
	for i, d := range b.Designs {
		designs[i] = [2]int64{int64(d.Design), int64(d.Count)}
	}
	return t.exec(insertBlueprint, b.ID, b.Creator, millis(b.Created), string(b.Origin), b.Bricks, jsonList(designs),
		b.Min.X, b.Min.Y, b.Min.Z, b.Max.X, b.Max.Y, b.Max.Z, checksum(b.Data), blob(b.Data))
}

// scanWithCreation reads a row of the holder's own columns followed by creationColumns.
func scanWithCreation(rows *sql.Rows, holder ...any) (*core.Creation, error) {
	var (
		c                core.Creation
		behaviors, parts []int64
		b                blueprintRow
	)
	columns := slices.Concat(holder, []any{
		nullable(&c.ID), nullable(&c.LOT), nullable(&c.Creator), nullable(&c.Name), nullable(&c.Description),
		jsonColumn{&behaviors}, jsonColumn{&parts}, nullable(&b.ID),
	}, b.columns())
	if err := rows.Scan(columns...); err != nil || c.ID == 0 {
		return nil, err
	}
	copy(c.Behaviors[:], converted[wire.ObjectID](behaviors))
	c.Parts = converted[wire.LOT](parts)
	if b.ID != 0 {
		c.Blueprint = b.blueprint()
	}
	return &c, nil
}

// blueprintRow is a blueprint as it is read. No column of it fails a load: one bad blueprint must not
// keep a player from their bags or their property.
type blueprintRow struct {
	core.Blueprint
	designs [][2]int64
	sum     sql.NullInt64
	data    dataColumn
}

func (b *blueprintRow) columns() []any {
	columns := []any{
		nullable(&b.Creator), timeColumn{&b.Created}, nullable(&b.Origin), nullable(&b.Bricks), jsonColumn{&b.designs},
		floatColumn{&b.Min.X}, floatColumn{&b.Min.Y}, floatColumn{&b.Min.Z},
		floatColumn{&b.Max.X}, floatColumn{&b.Max.Y}, floatColumn{&b.Max.Z}, &b.sum, &b.data,
	}
	for i, column := range columns {
		columns[i] = tolerant{column.(sql.Scanner), &b.Damaged}
	}
	return columns
}

func (b *blueprintRow) blueprint() *core.Blueprint {
	blueprint := b.Blueprint
	blueprint.Damaged = b.Damaged || !b.sum.Valid || b.sum.Int64 != b.data.sum
	for _, d := range b.designs {
		blueprint.Designs = append(blueprint.Designs, lxfml.DesignCount{Design: int32(d[0]), Count: int(d[1])})
	}
	return &blueprint
}

// tolerant notes that a column did not parse, and goes on.
type tolerant struct {
	column sql.Scanner
	failed *bool
}

func (c tolerant) Scan(value any) error {
	if c.column.Scan(value) != nil {
		*c.failed = true
	}
	return nil
}

// dataColumn keeps only the checksum of a blueprint's data.
type dataColumn struct{ sum int64 }

func (c *dataColumn) Scan(value any) error {
	data, ok := value.([]byte)
	if !ok && value != nil {
		return core.ErrDamaged
	}
	c.sum = checksum(data)
	return nil
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) int64 { return int64(crc32.Checksum(data, castagnoli)) }

// BlueprintData implements [core.Store].
func (s *Store) BlueprintData(ctx context.Context, id wire.ObjectID) ([]byte, error) {
	return read(ctx, s, func(t *txn) ([]byte, error) {
		data, err := one(t, scanBlueprintData, selectBlueprintData, id)
		return data, about("blueprint", id, err)
	})
}

func scanBlueprintData(rows *sql.Rows, data *[]byte) error {
	var sum int64
	if err := rows.Scan(&sum, data); err != nil {
		return err
	}
	if sum != checksum(*data) {
		return core.ErrDamaged
	}
	return nil
}
