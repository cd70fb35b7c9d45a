// Package chromium finds and starts a Chromium with the extension loaded.
package chromium

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// Program is a browser on this machine.
type Program struct {
	Path string
	// Branded is set for Google Chrome, which ignores --load-extension, so the user has to load the extension once.
	Branded bool
	// Snap is the name of the snap that confines it, as on Ubuntu.
	Snap string
}

func candidates() []string {
	names := []string{"chromium", "chromium-browser"}
	switch runtime.GOOS {
	case "darwin":
		for _, app := range []string{"Chromium", "Google Chrome for Testing", "Google Chrome"} {
			names = append(names, "/Applications/"+app+".app/Contents/MacOS/"+app)
		}
	case "windows":
		for _, vendor := range []string{"Chromium", `Google\Chrome`} {
			for _, base := range []string{"LocalAppData", "ProgramFiles", "ProgramFiles(x86)"} {
				names = append(names, filepath.Join(os.Getenv(base), vendor, "Application", "chrome.exe"))
			}
		}
	}
	return append(names, "google-chrome", "google-chrome-stable")
}

// Find returns the named program, or else the one that CHROMIUM names, or else the first that is installed, Chromium
// before Chrome.
func Find(ctx context.Context, named string) (Program, error) {
	if named == "" {
		named = os.Getenv("CHROMIUM")
	}
	names := candidates()
	if named != "" {
		names = []string{named}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return describe(ctx, path), nil
		}
	}
	if named != "" {
		return Program{}, fmt.Errorf("there is no program %q", named)
	}
	return Program{}, errors.New("found no Chromium or Chrome; install one, or name it with --chromium")
}

func describe(ctx context.Context, path string) Program {
	if runtime.GOOS == "windows" { // there, --version opens a window
		return Program{Path: path, Branded: strings.Contains(path, `\Google\Chrome\`)}
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	printed, _ := exec.CommandContext(ctx, path, "--version").Output() // one that cannot say is tried as Chromium
	version := strings.TrimSpace(string(printed))
	program := Program{Path: path, Branded: strings.Contains(version, "Google Chrome") && !strings.Contains(version, "for Testing")}
	switch {
	case filepath.Dir(path) == "/snap/bin":
		program.Snap = filepath.Base(path)
	case strings.HasSuffix(version, " snap"): // Ubuntu's chromium-browser is a script that starts the snap
		program.Snap = "chromium"
	}
	return program
}

// Folder is where the program keeps the profile and the extension that belong to a data folder. A snap may not open the
// home's hidden folders, and most others outside it.
func (p Program) Folder(dataDir string) (string, error) {
	if p.Snap == "" {
		return filepath.Join(dataDir, "browser"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, "snap", p.Snap, "common", fmt.Sprintf("errand-%.4x", sha256.Sum256([]byte(dataDir)))), err
}

// HasDisplay reports whether a window can be shown.
func HasDisplay() bool {
	return runtime.GOOS == "darwin" || runtime.GOOS == "windows" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != ""
}

// Options say how to start a browser.
type Options struct {
	Profile   string
	Extension string
	Headless  bool
	// Loopback keeps the browser from every host but this machine, for tests and evaluations. Names under .test and
	// .localhost lead to it.
	Loopback bool
	Args     []string
	URL      string
	Log      io.Writer
}

// LoopbackArgs are the switches of Options.Loopback.
var LoopbackArgs = []string{
	"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic", "--no-proxy-server",
	"--host-resolver-rules=MAP *.test 127.0.0.1, MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
}

func (o Options) args() []string {
	args := []string{
		"--user-data-dir=" + o.Profile, "--load-extension=" + o.Extension,
		"--no-first-run", "--no-default-browser-check", "--hide-crash-restore-bubble",
	}
	if o.Headless {
		// The address bar's popups would be loaded ahead, in a process of their own, for nobody to see.
		args = append(args, "--headless", "--disable-gpu", "--window-size=1280,860", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup")
	}
	if o.Loopback {
		args = append(args, LoopbackArgs...)
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium will not start as root with it
	}
	if o.URL == "" {
		o.URL = "about:blank"
	}
	return append(append(args, o.Args...), o.URL)
}

// dropStaleWorker makes a lasting profile run the extension's present worker. Chromium goes on with the script that it
// has stored, even under a new version number, until its registrations are gone. Sites make theirs again by themselves.
func (o Options) dropStaleWorker() error {
	worker, err := os.ReadFile(filepath.Join(o.Extension, "worker.js"))
	if err != nil {
		return err
	}
	stamp, sum := filepath.Join(o.Profile, "errand-worker.sha256"), fmt.Sprintf("%x", sha256.Sum256(worker))
	if stored, _ := os.ReadFile(stamp); string(stored) == sum {
		return nil
	}
	workers := filepath.Join(o.Profile, "Default", "Service Worker")
	err = errors.Join(os.RemoveAll(filepath.Join(workers, "Database")), os.RemoveAll(filepath.Join(workers, "ScriptCache")), os.MkdirAll(o.Profile, 0o700))
	if err != nil {
		return err
	}
	return os.WriteFile(stamp, []byte(sum), 0o600)
}

// Browser is a running browser.
type Browser struct {
	// Exited receives how the browser ended, and is then closed.
	Exited <-chan error
	stop   context.CancelFunc
}

// Start starts the browser. It ends with ctx, or at Close.
func (p Program) Start(ctx context.Context, options Options) (*Browser, error) {
	if err := options.dropStaleWorker(); err != nil {
		return nil, fmt.Errorf("prepare the profile: %w", err)
	}
	ctx, stop := context.WithCancel(ctx)
	command := exec.CommandContext(ctx, p.Path, options.args()...)
	said := &lastWords{}
	var log io.Writer = said // a pipe, so that Wait also waits for the browser's own processes
	if options.Log != nil {
		log = io.MultiWriter(said, options.Log)
	}
	command.Stdout, command.Stderr, command.WaitDelay = log, log, 10*time.Second
	if runtime.GOOS != "windows" {
		command.Cancel = func() error { return command.Process.Signal(os.Interrupt) } // lets it save its cookies
	}
	if err := command.Start(); err != nil {
		stop()
		return nil, fmt.Errorf("start %s: %w", p.Path, err)
	}
	exited := make(chan error, 1)
	go func() {
		defer close(exited)
		defer stop()
		exited <- said.explain(command.Wait())
	}()
	return &Browser{Exited: exited, stop: stop}, nil
}

// Close ends the browser and waits for it.
func (b *Browser) Close() {
	b.stop()
	for range b.Exited { //nolint:revive // drains until closed
	}
}
