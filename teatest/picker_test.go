package teatest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"mcploupe/mcpconn"
	"mcploupe/teatest/servers/faulty"
	"mcploupe/teatest/servers/interactive"
)

func TestPickingAndSwitchingServers(t *testing.T) {
	t.Parallel()
	s := newSetup(t, mcpconn.Target{})
	started := filepath.Join(t.TempDir(), "started")
	command := faulty.Command("-pid-file", started, "-protocol", "${input:era}")
	program, _ := json.Marshal(command[0])
	args, _ := json.Marshal(command[1:])
	controls, _ := json.Marshal(faulty.Controls)
	_ = os.Mkdir(filepath.Join(s.places.Work, ".vscode"), 0o700)
	writeFile(t, filepath.Join(s.places.Work, ".vscode", "mcp.json"), content(`{"inputs":[{"id":"era",
		"description":"Which era"}],"servers":{
		"shop":{"command":`+string(program)+`,"args":`+string(args)+`,"env":{"KEY":"hidden"}},
		"needy":{"command":"${env:NONE}"}, `+string(controls)+`:{"command":`+string(controls)+`}}}`))
	writeFile(t, filepath.Join(s.places.Work, ".mcp.json"), content("{\n\noops"))

	j := s.launch(t)
	j.See("─ Servers ─", "› demo", "shop .*vscode-project", "not read", "!hidden").
		Press("down", "down", "down", "down").See(`line 3`)
	j.Press("needy").See("NONE is not set").Press("enter").See("It cannot be used").Press("enter").See("─ Servers ─")
	j.Press("shop").See(`from .*mcp\.json`, "sets +KEY", "starts ", "!hidden").Press("enter").See("Which era:").
		Press("esc").See("─ Servers ─")
	if _, err := os.Stat(started); err == nil || len(j.Effects()) > 0 {
		t.Fatalf("something was started, or reached the terminal: %v", j.Effects())
	}
	j.Press("shop", "enter").See("Which era:").Press("2024-11-05", "enter").See("faulty", "2024-11-05", "● connected")

	j.Open("held").Press("enter").See("Waiting for the server").Press("@", "demo", "enter").See("Leave this server").
		Press("y").See("built in", "● connected", "!faulty 0", "!History 1")

	address := served(t, interactive.Handler(), "/mcp").URL.String()
	j.Press("@").See("shop .*recent · vscode-project").Paste(address).See("Connect to").Press("enter").
		See("interactive 1", "count is 0")

	j = s.launch(t)
	j.See(`(?s)demo.*127\.0\.0\.1.*recent.*shop`).Press("down", "enter").See("interactive 1")
	j.Press("@", "no-such-program --flag", "enter").See(`"no-such-program" was not found`)

}
