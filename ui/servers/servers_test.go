package servers_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mcploupe/app"
	"mcploupe/app/profiles"
	"mcploupe/mcpconn"
	"mcploupe/teatest/rig"
	"mcploupe/ui/servers"
)

func open(t *testing.T) (*rig.Rig, *[]string) {
	file := filepath.Join(t.TempDir(), "mcp.json")
	const config = `{"inputs":[{"id":"era","description":"Which era"}],"servers":{"shop":{"command":"shop",` +
		`"args":["${input:era}"]}}}`
	if err := os.WriteFile(file, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	r, picked := rig.Demo(t), new([]string)
	places := profiles.Places{
		Home: t.TempDir(), Work: t.TempDir(), LookupEnv: func(string) (string, bool) { return "", false },
	}
	picker := &servers.Picker{Host: r.Host, Directory: app.Directory{File: file, Places: places}}
	picker.SwitchTo = func(target mcpconn.Target) { *picked = target.Command }
	picker.Open()
	return r.Idle(), picked
}

func TestAProfileAsksForItsInputs(t *testing.T) {
	t.Parallel()
	r, picked := open(t)
	r.See("demo", "shop").Press("shop").Tap("enter").Until(func() bool { return r.Dialogs.Top() != nil })
	r.See("Which era:").Tap("old").Press("enter")
	if !slices.Equal(*picked, []string{"shop", "old"}) {
		t.Errorf("got %q", *picked)
	}
}

func TestLeavingARunningRequestNeedsAYes(t *testing.T) {
	t.Parallel()
	r, picked := open(t)
	r.Workspace.Runs.Begin(app.Exchange{Entry: &app.Entry{}}, func() {})
	r.Press("node 'my server.js'", "enter").See("Leave this server")
	if *picked != nil {
		t.Fatal("it left")
	}
	r.Press("y")
	if !slices.Equal(*picked, []string{"node", "my server.js"}) {
		t.Errorf("got %q", *picked)
	}
}
