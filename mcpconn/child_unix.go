//go:build unix

package mcpconn

import (
	"os"
	"os/exec"
	"syscall"
	"time"
)

// isolate gives the server a session of its own. That makes one process group
// of it and its children, and takes away the terminal that it could write to.
func isolate(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// endGroup asks the leader's process group to end, and kills what is left after grace.
func endGroup(leader *os.Process, grace time.Duration) {
	group := -leader.Pid
	signal := syscall.SIGTERM
	for deadline := time.Now().Add(grace); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if syscall.Kill(group, signal) != nil {
			return
		}
		signal = 0 // from now on, only ask whether it is still there
	}
	_ = syscall.Kill(group, syscall.SIGKILL)
}
