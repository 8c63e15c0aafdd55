package mcpconn

import (
	"os"

	"golang.org/x/sys/unix"
)

// hasUnread reports whether something that was written to a pipe has not been read yet.
func hasUnread(pipe *os.File) bool {
	raw, err := pipe.SyscallConn()
	if err != nil {
		return false
	}
	unread := 0
	_ = raw.Control(func(fd uintptr) { unread, _ = unix.IoctlGetInt(int(fd), unix.TIOCINQ) }) // a closed pipe has none
	return unread > 0
}
