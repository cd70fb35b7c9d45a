package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

// The files of a data folder that the store keeps.
const (
	DatabaseFile = "errand.db"
	KeyFile      = "key"
)

const readers = 4

// Location is where a hub's data is.
type Location struct {
	Dir string // the data folder, which holds the key, and the rows unless there is a URL
	URL string // of a PostgreSQL database
}

// role is what a pool of connections is for.
type role int

const (
	// writing has one connection. Transactions therefore take turns, and events are numbered in the order of their commits.
	writing role = iota
	// reading sees the rows of one moment throughout a transaction.
	reading
)

// database is what differs between SQLite and PostgreSQL.
type database interface {
	fmt.Stringer // without a password
	pool(role) (*sql.DB, error)
	dialector(*sql.DB) gorm.Dialector
	spelling() spelling
}

func (l Location) database() (database, error) {
	if l.URL != "" {
		return parsePostgres(l.URL)
	}
	path, err := filepath.Abs(filepath.Join(l.Dir, DatabaseFile))
	return sqliteFile(path), err
}

// Open opens the SQLite database in a data folder.
func Open(ctx context.Context, dir string) (*Store, error) {
	return Location{Dir: dir}.Open(ctx)
}

// Open opens the database, creating or migrating it as needed.
func (l Location) Open(ctx context.Context) (_ *Store, err error) {
	db, err := l.database()
	if err := cmp.Or(err, l.checkFolder()); err != nil {
		return nil, err
	}
	s := &Store{}
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("open the database %s: %w", db, err), s.Close())
		}
	}()
	if s.writer, err = connect(ctx, db, writing); err != nil {
		return nil, err
	}
	if err := migrate(ctx, db, s.writer, latestFormat); err != nil {
		return nil, err
	}
	if s.reader, err = connect(ctx, db, reading); err != nil {
		return nil, err
	}
	if s.key, err = loadKey(filepath.Join(l.Dir, KeyFile)); err != nil {
		return nil, err
	}
	return s, s.closeLostActions(ctx)
}

func connect(ctx context.Context, db database, purpose role) (*gorm.DB, error) {
	pool, err := db.pool(purpose)
	if err != nil {
		return nil, err
	}
	connections := readers
	if purpose == writing {
		connections = 1
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	if err := pool.PingContext(ctx); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return gorm.Open(db.dialector(pool), &gorm.Config{
		Logger: logger.Discard, SkipDefaultTransaction: true, DisableAutomaticPing: true,
		NowFunc: func() time.Time { return time.Now().UTC() },
	})
}
