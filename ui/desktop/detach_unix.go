//go:build unix

package desktop

import (
	"os/exec"
	"syscall"
)

// detach keeps a viewer off our terminal, and alive after it closes.
func detach(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
