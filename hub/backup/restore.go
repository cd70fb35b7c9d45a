package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"errand/hub/store"
)

// Options are the choices of a restore.
type Options struct {
	Replace    bool   // set aside a database that the data folder has
	KeyFile    string // for a backup without its key; the default is the data folder's own
	WithoutKey bool   // go on even if no key opens the encrypted values
}

// Restored says what a restore did.
type Restored struct {
	CreatedAt  time.Time // of the backup
	Halted     store.Halted
	Unreadable int    // encrypted values that the key does not open
	SetAside   string // the folder that holds what was there before, if anything was
}

// Restore makes an archive the data of a hub that is not running. It checks all of it before it changes anything, and
// deletes nothing.
func Restore(ctx context.Context, in io.Reader, to store.Location, options Options) (restored Restored, err error) {
	unlock, err := to.Lock()
	if err != nil {
		return restored, err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	if !options.Replace && to.Has(store.DatabaseFile) {
		return restored, fmt.Errorf("%s already has a hub's data; give --replace to set that aside, or name another folder with --data-dir", to.Dir)
	}
	scratch, err := os.MkdirTemp(to.Dir, "scratch-")
	if err != nil {
		return restored, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	described, err := unpack(interruptible{ctx, in}, scratch)
	if err != nil {
		return restored, err
	}
	restored.CreatedAt = described.CreatedAt
	if err := restored.ready(ctx, store.Location{Dir: scratch}, to, options); err != nil {
		return restored, err
	}
	if restored.SetAside, err = setAside(to); err != nil {
		return restored, err
	}
	err = os.Rename(filepath.Join(scratch, store.KeyFile), filepath.Join(to.Dir, store.KeyFile))
	if err != nil || to.URL != "" {
		return restored, err
	}
	return restored, os.Rename(filepath.Join(scratch, store.DatabaseFile), filepath.Join(to.Dir, store.DatabaseFile))
}

// ready brings the unpacked data up to date, and copies its rows if they are for PostgreSQL.
func (r *Restored) ready(ctx context.Context, unpacked, to store.Location, options Options) (err error) {
	hasKey := unpacked.Has(store.KeyFile)
	if !hasKey {
		if err := borrowKey(unpacked, to, options.KeyFile); err != nil {
			return err
		}
	}
	rows, err := unpacked.Open(ctx)
	if err != nil {
		return fmt.Errorf("the backup cannot be used: %w", err)
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	if people, err := rows.Users(ctx); len(people) == 0 {
		return cmp.Or(err, errors.New("the backup holds no hub's rows"))
	}
	sealed, unreadable, err := rows.SealedValues(ctx)
	if err != nil {
		return err
	}
	r.Unreadable = unreadable
	if !hasKey && !options.WithoutKey && sealed > 0 && unreadable == sealed {
		return errors.New("the backup was made without its key, and no key here opens its encrypted values; " +
			"name the hub's key with --key-file, or give --without-key and enter model keys, secrets and webhooks again")
	}
	if r.Halted, err = rows.HaltWork(ctx); err == nil && to.URL != "" {
		_, err = rows.CopyTo(ctx, to.URL)
	}
	return err
}

func borrowKey(unpacked, to store.Location, path string) error {
	if path == "" {
		if !to.Has(store.KeyFile) {
			return nil
		}
		path = filepath.Join(to.Dir, store.KeyFile)
	}
	key, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("read the key: %w", err)
	}
	defer key.Close()
	if err := writeNew(filepath.Join(unpacked.Dir, store.KeyFile), io.LimitReader(key, maxManifestBytes)); err != nil {
		return fmt.Errorf("read the key: %w", err)
	}
	return nil
}

// setAside takes SQLite's own files along with the database, since it would apply them to the next one. The indexes
// are rebuilt.
func setAside(folder store.Location) (string, error) {
	names := slices.DeleteFunc(
		[]string{store.DatabaseFile + "-wal", store.DatabaseFile + "-shm", store.DatabaseFile, store.MovedFile, store.KeyFile, "index", "history-index"},
		func(name string) bool { return !folder.Has(name) })
	if len(names) == 0 {
		return "", nil
	}
	aside, err := os.MkdirTemp(folder.Dir, "replaced-"+time.Now().Format(time.DateOnly)+"-")
	for i := 0; i < len(names) && err == nil; i++ {
		err = os.Rename(filepath.Join(folder.Dir, names[i]), filepath.Join(aside, names[i]))
	}
	return aside, err
}
