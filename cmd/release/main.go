// Command release builds what is published: an archive for each system, the extension for the Chrome Web Store, and
// their checksums. Run it in the repository's root. The same commit and the same Go give the same bytes.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"errand/hub/api"
)

const everyTarget = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	out := flag.String("out", "dist", "the folder to write to")
	targets := flag.String("targets", everyTarget, "the systems to build for")
	flag.Parse()
	if err := release(*out, strings.Split(*targets, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(out string, targets []string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums strings.Builder
	publish := func(name string, data []byte) error {
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(filepath.Join(out, name))
		return os.WriteFile(filepath.Join(out, name), data, 0o644)
	}
	for _, written := range targets {
		system, processor, _ := strings.Cut(written, "/")
		name, data, err := target{system, processor}.archive()
		if err == nil {
			err = publish(name, data)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", written, err)
		}
	}
	data, err := storeExtension()
	if err == nil {
		err = publish("errand-extension_"+api.Version+".zip", data)
	}
	if err != nil {
		return fmt.Errorf("the extension: %w", err)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

type target struct{ system, processor string }

func (t target) goTool(args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.system, "GOARCH="+t.processor), os.Stderr
	return command.Output()
}

func (t target) program() ([]byte, error) {
	scratch, err := os.MkdirTemp("", "errand-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "errand")
	if _, err := t.goTool("build", "-trimpath", "-ldflags=-s -w", "-o", path, "./cmd/errand"); err != nil {
		return nil, fmt.Errorf("go build: %w", err)
	}
	return os.ReadFile(path)
}

// archive holds one folder, with the program, the licences and the manual.
func (t target) archive() (name string, data []byte, err error) {
	program, err := t.program()
	if err != nil {
		return "", nil, err
	}
	notices, err := t.notices()
	if err != nil {
		return "", nil, err
	}
	folder := strings.Join([]string{"errand", api.Version, t.system, t.processor}, "_")
	files := []file{{folder + "/errand", 0o755, program}, {folder + "/NOTICES.txt", 0o644, notices}}
	for _, root := range []string{"LICENSE", "README.md", "docs"} {
		found, err := filesOf(os.DirFS("."), root, folder)
		if err != nil {
			return "", nil, err
		}
		files = append(files, found...)
	}
	if t.system == "windows" {
		files[0].name += ".exe"
		data, err = zipped(files)
		return folder + ".zip", data, err
	}
	data, err = tarred(files)
	return folder + ".tar.gz", data, err
}
