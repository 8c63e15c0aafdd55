//go:build unix

package cli

import (
	"errors"
	"syscall"
)

func prepareConsole() (restore func()) { return func() {} }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
