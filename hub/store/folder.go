package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// MovedFile is what a SQLite database is called once its rows have moved to PostgreSQL.
const MovedFile = DatabaseFile + ".moved"

// Lock makes the data folder if it is missing, and keeps every hub and restore out of it until unlock.
func (l Location) Lock() (unlock func() error, err error) {
	if err := os.MkdirAll(l.Dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w; name another with --data-dir", err)
	}
	lock := flock.New(filepath.Join(l.Dir, "lock"))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("lock the data folder: %w", err)
	case !locked:
		return nil, fmt.Errorf("another hub is running on %s; stop it, or name another folder with --data-dir", l.Dir)
	}
	return lock.Unlock, nil
}

// Has reports whether the data folder has a file.
func (l Location) Has(name string) bool {
	_, err := os.Stat(filepath.Join(l.Dir, name))
	return err == nil
}

// checkFolder catches a --database that was forgotten, or added too early. Either would start a hub that is empty or
// outdated, and look like a loss of data.
func (l Location) checkFolder() error {
	switch {
	case l.URL != "" && l.Has(DatabaseFile):
		return fmt.Errorf("%s has a SQLite database; move its rows with `errand move-data`, or name another folder with --data-dir", l.Dir)
	case l.URL == "" && l.Has(MovedFile) && !l.Has(DatabaseFile):
		return fmt.Errorf("the rows of %s have moved to PostgreSQL; name that database with --database", l.Dir)
	}
	return nil
}

// Move copies the rows of the folder's SQLite database to the empty PostgreSQL one, and then renames the SQLite file.
// It returns the number of rows.
func (l Location) Move(ctx context.Context) (rows int, err error) {
	if !l.Has(DatabaseFile) {
		return 0, fmt.Errorf("%s has no SQLite database to move; name its folder with --data-dir", l.Dir)
	}
	unlock, err := l.Lock()
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	source, err := Open(ctx, l.Dir)
	if err != nil {
		return 0, err
	}
	rows, err = source.CopyTo(ctx, l.URL)
	if err = errors.Join(err, source.Close()); err != nil {
		return 0, err
	}
	return rows, os.Rename(filepath.Join(l.Dir, DatabaseFile), filepath.Join(l.Dir, MovedFile))
}
