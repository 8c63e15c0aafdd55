package desktop

import (
	"os/exec"
	"syscall"
)

// detach keeps our ctrl+c from a viewer.
func detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
