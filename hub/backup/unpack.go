package backup

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"errand/hub/store"
)

const maxManifestBytes = 4 << 10

var errNoBackup = errors.New("this is not a file that `errand backup` wrote")

// unpack writes an archive's database and key into a folder, and checks the archive to its end.
func unpack(in io.Reader, dir string) (described manifest, err error) {
	packed, err := gzip.NewReader(in)
	if err != nil {
		return described, errNoBackup
	}
	archive := tar.NewReader(packed)
	header, err := archive.Next()
	if err != nil || header.Name != manifestFile ||
		json.NewDecoder(io.LimitReader(archive, maxManifestBytes)).Decode(&described) != nil || described.Format != formatName {
		return described, errNoBackup
	}
	if described.Version > version {
		return described, fmt.Errorf("the backup has format %d, and this Errand knows only up to %d; update Errand", described.Version, version)
	}
	for err == nil {
		if header, err = archive.Next(); err != nil {
			break
		}
		if header.Name != store.DatabaseFile && header.Name != store.KeyFile {
			return described, errNoBackup
		}
		err = writeNew(filepath.Join(dir, header.Name), archive)
	}
	if errors.Is(err, io.EOF) {
		_, err = io.Copy(io.Discard, packed) // the checksum comes last
	}
	if _, onDisk := errors.AsType[*fs.PathError](err); onDisk {
		return described, fmt.Errorf("unpack the backup: %w", err)
	} else if err != nil {
		return described, fmt.Errorf("the backup is damaged or cut short (%w); nothing was changed", err)
	}
	if !(store.Location{Dir: dir}).Has(store.DatabaseFile) {
		return described, errNoBackup
	}
	return described, nil
}

func writeNew(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Sync(), file.Close())
}
