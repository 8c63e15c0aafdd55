package cli

import (
	"errors"

	"golang.org/x/sys/windows"
)

// prepareConsole has the console act on escape codes, and not print them. Stdout and stderr share its mode.
func prepareConsole() (restore func()) {
	for _, output := range []windows.Handle{windows.Stdout, windows.Stderr} {
		var mode uint32
		if windows.GetConsoleMode(output, &mode) == nil &&
			windows.SetConsoleMode(output, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil {
			return func() { _ = windows.SetConsoleMode(output, mode) }
		}
	}
	return func() {}
}

func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_NO_DATA) || errors.Is(err, windows.ERROR_BROKEN_PIPE)
}
