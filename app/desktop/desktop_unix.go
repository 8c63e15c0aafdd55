//go:build unix

package desktop

import (
	"os/exec"
	"runtime"
	"syscall"
)

// detach keeps a viewer off our terminal, and alive after it closes.
func detach(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func open(target string) error {
	if runtime.GOOS == "darwin" {
		return launch(exec.Command("open", target))
	}
	return launch(exec.Command("xdg-open", target))
}
