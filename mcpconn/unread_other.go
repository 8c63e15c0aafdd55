//go:build !linux

package mcpconn

import "os"

// hasUnread cannot tell on this system, where a server that is slow to start is therefore started twice.
func hasUnread(*os.File) bool { return false }
