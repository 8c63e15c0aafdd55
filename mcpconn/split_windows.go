package mcpconn

import "golang.org/x/sys/windows"

// SplitCommand returns the words of a command line, in which a backslash is part of a path.
func SplitCommand(text string, _ func(string) string) ([]string, error) {
	return windows.DecomposeCommandLine(text)
}
