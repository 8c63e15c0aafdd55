//go:build unix

package mcpconn

import (
	"os/exec"
	"syscall"
	"time"
)

const errConnectionRefused = syscall.ECONNREFUSED

// A group is the id of a process group.
type group int

// startGroup gives the server a session of its own. That makes one process group
// of it and its children, and takes away the terminal that it could write to.
func startGroup(command *exec.Cmd) (group, error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := command.Start(); err != nil {
		return 0, err
	}
	return group(command.Process.Pid), nil
}

// end asks the group to end, and kills what is left after grace.
func (g group) end(grace time.Duration) {
	signal := syscall.SIGTERM
	for deadline := time.Now().Add(grace); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if syscall.Kill(-int(g), signal) != nil {
			return
		}
		signal = 0 // from now on, only ask whether it is still there
	}
	_ = syscall.Kill(-int(g), syscall.SIGKILL)
}
