// Package autostart has the system start the hub when its user logs in. It only writes files in the user's own folders.
package autostart

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

const launchdLabel = "errand.hub"

// Entry is where a system looks for programs to start.
type Entry struct {
	Path string
	// Start and Stop say how to do either now, without logging in again.
	Start, Stop string
	// Note is what else the user has to know on this system.
	Note string

	link    string // systemd starts only what is linked to a target
	content func(command []string) string
}

// For returns the entry on a system, named as runtime.GOOS names it. The folders are the user's.
func For(system, homeDir, configDir string) (Entry, error) {
	switch system {
	case "linux":
		units := filepath.Join(configDir, "systemd", "user")
		return Entry{
			Path: filepath.Join(units, "errand.service"), link: filepath.Join(units, "default.target.wants", "errand.service"),
			Start: "systemctl --user daemon-reload && systemctl --user start errand", Stop: "systemctl --user stop errand", content: systemdUnit,
		}, nil
	case "darwin":
		log := filepath.Join(homeDir, "Library", "Logs", "errand.log")
		return Entry{
			Path:  filepath.Join(homeDir, "Library", "LaunchAgents", launchdLabel+".plist"),
			Start: "launchctl bootstrap gui/$UID ~/Library/LaunchAgents/" + launchdLabel + ".plist", Stop: "launchctl bootout gui/$UID/" + launchdLabel,
			Note: "To reach a model on another machine, macOS 15 and later need you to allow errand under System Settings > " +
				"Privacy & Security > Local Network.",
			content: func(command []string) string { return launchAgent(command, log) },
		}, nil
	case "windows":
		return Entry{
			Path:  filepath.Join(configDir, "Microsoft", "Windows", "Start Menu", "Programs", "Startup", "errand.cmd"),
			Start: "open that file", Stop: "press Ctrl+C in the window called Errand", content: batchFile,
		}, nil
	}
	return Entry{}, fmt.Errorf("on %s, have the system's service manager run `errand serve`", system)
}

// Write makes or replaces the entry.
func (e Entry) Write(command []string) error {
	if slices.ContainsFunc(command, func(word string) bool { return strings.ContainsFunc(word, unicode.IsControl) }) {
		return fmt.Errorf("%q holds a control character; choose another folder", command)
	}
	if err := os.MkdirAll(filepath.Dir(cmp.Or(e.link, e.Path)), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(e.Path, []byte(e.content(command)), 0o644); err != nil || e.link == "" {
		return err
	}
	if err := os.Symlink(e.Path, e.link); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// Remove takes the entry away, if it is there.
func (e Entry) Remove() error {
	return errors.Join(os.RemoveAll(e.link), os.RemoveAll(e.Path))
}

func joined(words []string, before string, escape func(string) string, after, between string) string {
	written := make([]string, len(words))
	for i, word := range words {
		written[i] = before + escape(word) + after
	}
	return strings.Join(written, between)
}

// In ExecStart, the colon keeps a $ from naming a variable.
func systemdUnit(command []string) string {
	return `[Unit]
Description=Errand

[Service]
ExecStart=:` + joined(command, `"`, strings.NewReplacer(`\`, `\\`, `"`, `\"`, `%`, `%%`).Replace, `"`, " ") + `
Restart=on-failure
RestartSec=5

[Install]
WantedBy=default.target
`
}

func launchAgent(command []string, log string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key><string>` + launchdLabel + `</string>
  <key>ProgramArguments</key><array>` + joined(command, "<string>", html.EscapeString, "</string>", "") + `</array>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>StandardOutPath</key><string>` + html.EscapeString(log) + `</string>
  <key>StandardErrorPath</key><string>` + html.EscapeString(log) + `</string>
</dict>
</plist>
`
}

// The code page makes the file UTF-8. No path on Windows holds a quote, and a backslash before one would escape it.
func batchFile(command []string) string {
	escape := func(word string) string {
		if strings.HasSuffix(word, `\`) {
			word += "."
		}
		return strings.ReplaceAll(word, "%", "%%")
	}
	return "@chcp 65001 >nul\r\n@start \"Errand\" /min " + joined(command, `"`, escape, `"`, " ") + "\r\n"
}
