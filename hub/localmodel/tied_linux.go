package localmodel

import (
	"os/exec"
	"runtime"
	"syscall"
)

// runTied runs a command that ends even if the hub is killed. Linux ties it to the thread that started it.
func runTied(command *exec.Cmd) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return command.Run()
}
