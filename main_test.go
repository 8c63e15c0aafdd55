package main

import (
	"flag"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"mcploupe/ui"
)

var update = flag.Bool("update", false, "rewrite docs/keys.md")

func TestImportsRunOneWay(t *testing.T) {
	layers := []string{"tools", "teatest", "", "cli", "ui", "app", "mcpconn", "persist", "render", "result", "assets"}
	layerOf := func(path string) int {
		folder, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(path, "mcploupe"), "/"), "/")
		return slices.Index(layers, folder)
	}
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, "mcploupe/") && layerOf(imported) < layerOf(paths[0]) {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}

func TestTheKeyReferenceIsCurrent(t *testing.T) {
	const path = "docs/keys.md"
	want := "# Keys\n\n<!-- Made from the table of actions by `go test . -update`. -->\n\n" +
		"Printable keys go to a text field that has the focus. Where a key is listed twice, the first\n" +
		"action that applies wins. The palette offers the same actions, and the [settings](settings.md#keys)\nfile changes their keys by name.\n" + ui.KeyReference()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("%s is out of date; run go test . -update", path)
	}
}
