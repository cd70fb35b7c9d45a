package main

import (
	"encoding/json"
	"fmt"

	"errand/extension"
	"errand/hub/api"
)

// storeExtension is the extension with no pairing, and without the key that fixes its id: the store gives it one.
func storeExtension() ([]byte, error) {
	files, err := filesOf(extension.Chrome(), ".", "")
	if err != nil {
		return nil, err
	}
	for i := range files {
		if files[i].name != "manifest.json" {
			continue
		}
		var manifest map[string]any
		if err := json.Unmarshal(files[i].data, &manifest); err != nil {
			return nil, err
		}
		if manifest["version"] != api.Version {
			return nil, fmt.Errorf("its version is %v and the hub's %s; change the manifest, and run `make bundle`", manifest["version"], api.Version)
		}
		delete(manifest, "key")
		if files[i].data, err = json.MarshalIndent(manifest, "", "  "); err != nil {
			return nil, err
		}
	}
	return zipped(files)
}
