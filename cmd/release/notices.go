package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"errand/extension"
)

var licenceFile = regexp.MustCompile(`(?i)^(.*licen[cs]e.*|notice.*|copying.*|patents)$`)

// notices holds the licences of all that is in the program: the extension's libraries, Go's own, and each linked module's.
func (t target) notices() ([]byte, error) {
	bundled, err := fs.ReadFile(extension.Chrome(), "NOTICES.txt")
	if err != nil {
		return nil, err
	}
	// Go's licence is found by one of its packages: those that it vendors may name another root.
	const licensed = `{{if eq .ImportPath "runtime"}}Go{{"\t"}}{{.Root}}` +
		`{{else if not (or .Standard .Module.Main)}}{{.Module.Path}} {{.Module.Version}}{{"\t"}}{{.Module.Dir}}{{end}}`
	listed, err := t.goTool("list", "-deps", "-f", licensed, "./cmd/errand")
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	text := bytes.NewBuffer(bundled)
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(listed)))) {
		name, dir, _ := strings.Cut(strings.TrimSpace(line), "\t")
		licences, err := licencesIn(dir)
		if err != nil {
			return nil, fmt.Errorf("the licence of %s: %w", name, err)
		}
		fmt.Fprintf(text, "\n%s\n%s\n\n%s", strings.Repeat("-", 80), name, licences)
	}
	return text.Bytes(), nil
}

func licencesIn(dir string) ([]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var texts [][]byte
	for _, entry := range entries {
		if entry.IsDir() || !licenceFile.MatchString(entry.Name()) || filepath.Ext(entry.Name()) == ".go" {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		texts = append(texts, text)
	}
	if len(texts) == 0 {
		return nil, fmt.Errorf("%s has no such file", dir)
	}
	return bytes.Join(texts, []byte("\n")), nil
}
