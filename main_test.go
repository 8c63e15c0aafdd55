package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mcploupe/result"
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
	keymap, err := ui.NewKeymap(nil)
	if err != nil {
		t.Fatal(err)
	}
	want := "# Keys\n\n<!-- Made from the table of actions by `go test . -update`. -->\n\n" +
		"Printable keys go to a text field that has the focus. Where a key is listed twice, the first\n" +
		"action that applies wins. The palette offers the same actions, and the [settings](settings.md#keys)\nfile changes their keys by name.\n" + keymap.Reference()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("%s is out of date; run go test . -update", path)
	}
}

func TestTheManualHasEveryFinding(t *testing.T) {
	manual, err := os.ReadFile("docs/checks.md")
	if err != nil {
		t.Fatal(err)
	}
	var got, want []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z0-9-]+)` \\| (error|warning) \\|").FindAllSubmatch(manual, -1) {
		got = append(got, fmt.Sprintf("%s %s", row[1], row[2]))
	}
	for _, rule := range result.Rules() {
		want = append(want, fmt.Sprintf("%s %s", rule.Code, rule.Severity))
	}
	if !slices.Equal(got, want) {
		t.Errorf("docs/checks.md has\n%q\nand result/codes.go\n%q", got, want)
	}
}
