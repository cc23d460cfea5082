package db

import (
	"context"
	"database/sql"

	"brickyard/core"
)

var selectPropertyAt = prepared(`
	SELECT ` + listingColumns + ` FROM properties p LEFT JOIN characters o ON o.id = p.owner_id WHERE p.map = ? AND p.clone = ?`)

// PropertiesAt reads the properties of some zones, as far as a listing shows them. One that is not stored is left out.
func (s *Store) PropertiesAt(ctx context.Context, keys []core.ZoneKey) ([]core.Property, error) {
	scan := func(rows *sql.Rows, p *core.Property) error { return scanListed(rows, p) }
	return read(ctx, s, func(t *txn) (properties []core.Property, _ error) {
		for _, key := range keys {
			found, err := all(t, scan, selectPropertyAt, key.Map, key.Clone)
			if err != nil {
				return nil, err
			}
			properties = append(properties, found...)
		}
		return properties, nil
	})
}
