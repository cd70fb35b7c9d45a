package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"errand/config"
	"errand/hub/autostart"
)

type autostartCommand struct {
	config.Folder
	State string `arg:"" enum:"on,off" help:"on or off."`
}

func (c autostartCommand) Run(all *commands) error {
	homeDir, homeErr := os.UserHomeDir()
	configDir, configErr := os.UserConfigDir()
	entry, err := autostart.For(runtime.GOOS, homeDir, configDir)
	if err := cmp.Or(homeErr, configErr, err); err != nil {
		return err
	}
	if c.State == "off" {
		if err := entry.Remove(); err != nil {
			return err
		}
		fmt.Printf("The hub no longer starts at login. To stop one that runs: %s\n", entry.Stop)
		return nil
	}
	program, programErr := os.Executable()
	dir, err := c.Path()
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err := cmp.Or(programErr, err); err != nil {
		return err
	}
	if strings.Contains(program, "go-build") {
		return errors.New("`go run` does not keep its program; install one with `go install ./cmd/errand`, and run that")
	}
	command := []string{program, "serve", "--data-dir", dir}
	if all.Config != "" {
		command = append(command, "--config", all.Config)
	}
	if err := entry.Write(command); err != nil {
		return err
	}
	fmt.Printf("The hub starts at login, through %s\nIts flags go in %s\nTo start it now: %s\n",
		entry.Path, cmp.Or(all.Config, filepath.Join(dir, config.FileName)), entry.Start)
	if entry.Note != "" {
		fmt.Println(entry.Note)
	}
	return nil
}
