package secret

import (
	"slices"
	"strings"
	"testing"
)

func TestSecretsInCommands(t *testing.T) {
	const key = "Zm9vYmFyMTIzNDU2Nzg5MGFiY2RlZg"
	for _, command := range [][]string{ // each § is the secret
		{"run", "--config", `{"apiKey":"§","team":"a"}`},
		{"https://h/api/mcp?code=§&team=a"},
		{"https://h/api/s/§/mcp"},
		{"run", "--oauth2Bearer", "§", "--anything", "§"},
		{"db", "Server=h;Uid=sa;Password=§;Port=1"},
		{"npx remote https://h --header 'Authorization: §' --key §"},
		{"docker", "-e", "GITHUB_TOKEN=§", "--url=postgres://me:§@h/db"},
		{"sh", "-c", `KEY="§" run; next`},
	} {
		fill := func(with string) []string {
			return strings.Split(strings.ReplaceAll(strings.Join(command, "\n"), "§", with), "\n")
		}
		got := MaskCommand(fill(key))
		if !slices.Equal(got, fill(Mask)) || !slices.Contains(InCommand(fill(key)...), key) {
			t.Errorf("got %q", got)
		}
	}
	if found := InSetting("HEADERS", `{"Authorization":"Bearer ntn_1234"}`); !slices.Contains(found, "ntn_1234") {
		t.Errorf("found %q", found)
	}
}

func TestOrdinarySettingsAreNoSecrets(t *testing.T) {
	command := []string{
		"node", "--no-auth", "server.js", "--model", "claude-3-5-sonnet-20241022", "--auth", "none", "-y",
		"@scope/pkg@1.2.3", "https://h/v1/mcp?team=a", "DISABLE_AUTH=true",
	}
	if got := InCommand(command...); got != nil {
		t.Errorf("found %q", got)
	}
	if got := InSetting("GOOGLE_APPLICATION_CREDENTIALS", t.TempDir()); got != nil {
		t.Errorf("found %q", got)
	}
}
