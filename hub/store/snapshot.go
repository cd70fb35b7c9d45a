package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"

	"gorm.io/gorm"
)

// Snapshot writes the rows, as they stand at one moment, to a new SQLite database in another folder. It changes
// nothing, and holds up no hub that is running on them.
func (l Location) Snapshot(ctx context.Context, dir string) (err error) {
	source, err := l.database()
	if err := errors.Join(err, l.checkFolder()); err != nil {
		return err
	}
	target, err := filepath.Abs(filepath.Join(dir, DatabaseFile))
	if err != nil {
		return err
	}
	switch file, isFile := source.(sqliteFile); {
	case !isFile:
		err = snapshotPostgres(ctx, source, sqliteFile(target))
	case l.Has(DatabaseFile):
		err = file.snapshot(ctx, sqliteFile(target))
	default:
		err = errors.New("there is none; name the hub's folder with --data-dir, and a PostgreSQL database with --database")
	}
	if err != nil {
		return fmt.Errorf("copy the database %s: %w", source, err)
	}
	return nil
}

func (f sqliteFile) snapshot(ctx context.Context, target sqliteFile) error {
	pool, err := sql.Open("sqlite", f.address()) // query_only, as the readers have it, would refuse this
	if err != nil {
		return err
	}
	if err = target.create(); err == nil {
		_, err = pool.ExecContext(ctx, "VACUUM INTO ?", string(target))
	}
	return errors.Join(err, pool.Close())
}

func snapshotPostgres(ctx context.Context, source database, target sqliteFile) (err error) {
	var ends Store
	defer func() { err = errors.Join(err, ends.Close()) }()
	if ends.reader, err = connect(ctx, source, reading); err != nil {
		return err
	}
	if ends.writer, err = connect(ctx, target, writing); err != nil {
		return err
	}
	return ends.reader.WithContext(ctx).Transaction(func(from *gorm.DB) error {
		if !from.Migrator().HasTable("goose_db_version") {
			return errors.New("no hub has run on it")
		}
		var format int64
		if err := from.Raw("SELECT max(version_id) FROM goose_db_version").Scan(&format).Error; err != nil {
			return err
		}
		if err := migrate(ctx, target, ends.writer, format); err != nil {
			return err
		}
		return ends.writer.WithContext(ctx).Transaction(func(to *gorm.DB) error {
			_, err := copyRows(from, to)
			return err
		})
	})
}

// CopyTo copies every row of a SQLite store to an empty PostgreSQL database, all or nothing, and returns their number.
func (s *Store) CopyTo(ctx context.Context, address string) (rows int, err error) {
	target, err := parsePostgres(address)
	if err != nil {
		return 0, err
	}
	var end Store
	defer func() {
		if err = errors.Join(err, end.Close()); err != nil {
			err = fmt.Errorf("copy the rows to %s: %w", target, err)
		}
	}()
	if end.writer, err = connect(ctx, target, writing); err != nil {
		return 0, err
	}
	if err := migrate(ctx, target, end.writer, latestFormat); err != nil {
		return 0, err
	}
	err = end.writer.WithContext(ctx).Transaction(func(to *gorm.DB) error {
		if people, err := all[User](to.Limit(1)); err != nil {
			return err
		} else if len(people) > 0 {
			return errors.New("it already has a hub's rows; make an empty database, and name that")
		}
		return s.reader.WithContext(ctx).Transaction(func(from *gorm.DB) (err error) {
			rows, err = copyRows(from, to)
			return err
		})
	})
	return rows, err
}
