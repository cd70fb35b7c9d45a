//go:build !linux

package localmodel

import "os/exec"

// runTied runs a command. On these systems it outlives a hub that is killed.
func runTied(command *exec.Cmd) error { return command.Run() }
