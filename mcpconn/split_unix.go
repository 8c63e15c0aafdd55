//go:build unix

package mcpconn

import "mvdan.cc/sh/v3/shell"

// SplitCommand returns the words of a command line, as the system's shell would. It runs nothing.
func SplitCommand(text string, getenv func(string) string) ([]string, error) {
	return shell.Fields(text, getenv)
}
