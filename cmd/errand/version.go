package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"errand/hub/api"
)

type build struct {
	Version  string `json:"version"`
	Commit   string `json:"commit,omitempty"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

func thisBuild() build {
	this := build{Version: api.Version, Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				this.Commit = setting.Value
			}
		}
	}
	return this
}

func (b build) String() string {
	details := b.Go + ", " + b.Platform
	if b.Commit != "" {
		details = fmt.Sprintf("commit %.12s, %s", b.Commit, details)
	}
	return fmt.Sprintf("errand %s (%s)", b.Version, details)
}

type versionCommand struct{ Output }

func (c versionCommand) Run() error { return c.print(thisBuild(), "%s", thisBuild()) }
