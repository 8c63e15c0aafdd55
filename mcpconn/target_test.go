package mcpconn

import (
	"strings"
	"testing"
)

func TestLabelNamesTheServerAndNoSecret(t *testing.T) {
	for command, want := range map[string]string{
		"npx -y @modelcontextprotocol/server-everything@2026.8.31": "server-everything",
		"node /src/weather/dist/index.js --key secret":             "weather",
		"docker run -i -e TOKEN=secret ghcr.io/acme/tickets":       "tickets",
		`python.exe C:\tools\notes.py`:                             "notes",
		"node index.js --token secret":                             "server",
		"npx -y --api-key secret pkg":                              "server",
		"docker run -i --rm -e TOKEN -v /a:/data mcp/fetch":        "fetch",
		"uvx --python 3.12 mcp-server-git":                         "mcp-server-git",
		"go run .":                                                 "server",
	} {
		if got := (Target{Command: strings.Fields(command)}).Label(); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}
