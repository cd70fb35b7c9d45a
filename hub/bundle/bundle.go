// Package bundle packs the extension together with a pairing code, so that it connects by itself once loaded.
package bundle

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"errand/extension"
)

const pairingFile = "pairing.json"

type pairing struct {
	Code string `json:"code"`
}

// Unpaired returns the extension as an archive with no pairing. It is made once, since compressing is most of a
// download's work.
var Unpaired = sync.OnceValues(func() ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	err := errors.Join(writer.AddFS(extension.Chrome()), writer.Close())
	return archive.Bytes(), err
})

// Zip returns the extension as an archive that pairs with a code.
func Zip(code string) ([]byte, error) {
	unpaired, err := Unpaired()
	if err != nil {
		return nil, err
	}
	shared, err := zip.NewReader(bytes.NewReader(unpaired), int64(len(unpaired)))
	if err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, file := range shared.File {
		if err := writer.Copy(file); err != nil {
			return nil, err
		}
	}
	file, err := writer.Create(pairingFile)
	if err != nil {
		return nil, err
	}
	err = errors.Join(json.NewEncoder(file).Encode(pairing{code}), writer.Close())
	return archive.Bytes(), err
}

// Unpack writes such an archive into a folder that is empty or holds an earlier copy of the extension.
func Unpack(archive []byte, dir string) error {
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return fmt.Errorf("read the extension: %w", err)
	}
	if present, _ := os.ReadDir(dir); len(present) > 0 && !holdsExtension(dir, files) {
		return fmt.Errorf("%s holds other files; name an empty or a new folder", dir)
	}
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		path := filepath.Join(dir, filepath.FromSlash(name))
		if entry.IsDir() {
			return os.MkdirAll(path, 0o700)
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return os.WriteFile(path, data, 0o600)
	})
}

// Readdress makes the pairing of an unpacked extension lead to another address of its hub.
func Readdress(dir, hubURL string) error {
	var held pairing
	path := filepath.Join(dir, pairingFile)
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &held)
	}
	if err != nil {
		return fmt.Errorf("read the extension's pairing: %w", err)
	}
	_, secret, _ := strings.Cut(held.Code, "#")
	if data, err = json.Marshal(pairing{hubURL + "/#" + secret}); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

func holdsExtension(dir string, files fs.FS) bool {
	key := func(folder fs.FS) string {
		var manifest struct{ Key string }
		data, _ := fs.ReadFile(folder, "manifest.json")
		_ = json.Unmarshal(data, &manifest) // no manifest, no key
		return manifest.Key
	}
	return key(os.DirFS(dir)) == key(files)
}
