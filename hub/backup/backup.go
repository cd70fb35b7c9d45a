// Package backup writes a hub's data to one archive, and restores it. The archive is a gzipped tar of a manifest, a
// SQLite database and the key, whichever database the hub runs on.
package backup

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"errand/hub/store"
)

const (
	manifestFile = "manifest.json"
	formatName   = "errand-backup"
	version      = 1
)

type manifest struct {
	Format    string    `json:"format"`
	Version   int       `json:"version"`
	CreatedAt time.Time `json:"created_at"`
}

// Write writes an archive of the data as it stands at one moment. A hub may be running on it.
func Write(ctx context.Context, from store.Location, out io.Writer, withKey bool) (err error) {
	scratch, err := os.MkdirTemp(from.Dir, "scratch-")
	if err != nil {
		return fmt.Errorf("use the data folder: %w; name it with --data-dir", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	described, err := json.Marshal(manifest{formatName, version, time.Now().UTC().Truncate(time.Second)})
	if err != nil {
		return err
	}
	if err := from.Snapshot(ctx, scratch); err != nil {
		return err
	}
	paths := []string{filepath.Join(scratch, manifestFile), filepath.Join(scratch, store.DatabaseFile)}
	if withKey {
		if !from.Has(store.KeyFile) {
			return fmt.Errorf("%s has no key; name the hub's folder with --data-dir, or give --without-key", from.Dir)
		}
		paths = append(paths, filepath.Join(from.Dir, store.KeyFile))
	}
	if err := os.WriteFile(paths[0], described, 0o600); err != nil {
		return err
	}
	packed := gzip.NewWriter(out)
	archive := tar.NewWriter(packed)
	for _, path := range paths {
		if err := add(ctx, archive, path); err != nil {
			return fmt.Errorf("write the backup: %w", err)
		}
	}
	return errors.Join(archive.Close(), packed.Close())
}

func add(ctx context.Context, archive *tar.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if err := archive.WriteHeader(&tar.Header{Name: filepath.Base(path), Mode: 0o600, Size: info.Size(), ModTime: info.ModTime()}); err != nil {
		return err
	}
	_, err = io.Copy(archive, interruptible{ctx, file})
	return err
}

// interruptible ends a long copy with its context.
type interruptible struct {
	ctx context.Context
	io.Reader
}

func (r interruptible) Read(buffer []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(buffer)
}
