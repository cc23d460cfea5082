package db

import (
	"context"
	"database/sql"
	"fmt"
	"io"
	"time"

	"brickyard/db/archive"
)

// Progress is told how many rows are done, after each one.
type Progress func(done, total int64)

// Backup writes one snapshot of the data to a file. It works beside a server, and neither migrates
// nor changes the data. The file appears whole or not at all, and replaces nothing but another backup.
func Backup(ctx context.Context, source Config, path string, progress Progress) (header archive.Header, err error) {
	site, err := siteOf(source)
	if err != nil {
		return header, err
	}
	err = writeBackupFile(path, func(file io.Writer) error {
		opened := false
		taken := time.Now() // before the snapshot, so that the time since is never too short
		err := site.view(ctx, func(tx *sql.Tx) error {
			var tables []tableShape
			if header, tables, err = describe(ctx, tx, site.dialect(), taken); err != nil {
				return err
			}
			opened = true
			return dump(tx, header, tables, file, progress)
		})
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return fmt.Errorf("no backup was made: %w", context.Cause(ctx))
		case !opened:
			return site.explain(err)
		}
		return fmt.Errorf("no backup was made: %w", err)
	})
	return header, err
}

func describe(ctx context.Context, tx *sql.Tx, d dialect, taken time.Time) (header archive.Header, tables []tableShape, err error) {
	header.Taken = taken.UTC().Truncate(time.Second)
	if header.Schema, err = d.storedSchema(tx); err != nil {
		return header, nil, err
	}
	if header.Schema == 0 {
		return header, nil, ErrNoData
	}
	if tables, err = backedUpAt(ctx, header.Schema); err != nil {
		return header, nil, err
	}
	for _, table := range tables {
		entry := archive.Table{Name: table.name, Columns: table.columns}
		if err := tx.QueryRow(`SELECT COUNT(*) FROM ` + table.name).Scan(&entry.Rows); err != nil {
			return header, nil, err
		}
		header.Tables = append(header.Tables, entry)
	}
	return header, tables, tx.QueryRow(`SELECT next_value FROM counters WHERE name = ?`, objectIDCounter).Scan(&header.NextID)
}

func dump(tx *sql.Tx, header archive.Header, tables []tableShape, file io.Writer, progress Progress) error {
	writer, err := archive.NewWriter(file, header)
	if err != nil {
		return err
	}
	done, total := int64(0), header.Rows()
	for _, table := range tables {
		err := eachRow(tx, table, func(row []any) error {
			done++
			defer progress(done, total)
			return writer.Write(row)
		})
		if err != nil {
			return about("table", table.name, err)
		}
	}
	return writer.Finish()
}

func eachRow(tx *sql.Tx, table tableShape, visit func(row []any) error) error {
	rows, err := tx.Query(fmt.Sprintf(`SELECT %s FROM %s ORDER BY %s`, commaList(table.columns), table.name, commaList(table.key)))
	if err != nil {
		return err
	}
	defer rows.Close()
	row, into := make([]any, len(table.columns)), make([]any, len(table.columns))
	for i := range row {
		into[i] = &row[i]
	}
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		for i, value := range row {
			switch value {
			case false:
				row[i] = int64(0)
			case true:
				row[i] = int64(1)
			}
		}
		if err := visit(row); err != nil {
			return err
		}
	}
	return rows.Err()
}
