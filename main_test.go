package main

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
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
		"action that applies wins. The palette offers the same actions, and the [settings](settings.md#keys)\nfile " +
		"changes their keys by name.\n" + keymap.Reference()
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
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z0-9-]+)` \\| (error|warning) \\|").
		FindAllSubmatch(manual, -1) {
		got = append(got, fmt.Sprintf("%s %s", row[1], row[2]))
	}
	for _, rule := range result.Rules() {
		want = append(want, fmt.Sprintf("%s %s", rule.Code, rule.Severity))
	}
	if !slices.Equal(got, want) {
		t.Errorf("docs/checks.md has\n%q\nand result/codes.go\n%q", got, want)
	}
}

func TestLittleIsDoneBeforeMain(t *testing.T) {
	const maxInAll, maxOwn = 5 << 20, 96 << 10
	// This binary has the program's packages, and of the tests' only small ones from the standard library.
	command := exec.Command(os.Args[0], "-test.run=^$")
	command.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := command.CombinedOutput()
	if err != nil {
		t.Fatal(err)
	}
	inAll, own := 0, 0
	for _, line := range regexp.MustCompile(`init (\S+) .* (\d+) bytes`).FindAllStringSubmatch(string(trace), -1) {
		bytes, _ := strconv.Atoi(line[2])
		inAll += bytes
		if strings.HasPrefix(line[1], "mcploupe") {
			own += bytes
		}
	}
	if inAll == 0 || inAll > maxInAll || own > maxOwn {
		t.Errorf("%d bytes are allocated before main, %d of them by our packages:\n%s", inAll, own, trace)
	}
}

func TestNoConditionHidesAStatement(t *testing.T) {
	files := token.NewFileSet()
	check := func(node ast.Node) bool {
		var first ast.Stmt
		switch node := node.(type) {
		case *ast.IfStmt:
			first = node.Init
		case *ast.SwitchStmt:
			first = node.Init
		}
		if assignment, ok := first.(*ast.AssignStmt); first != nil && (!ok || assignment.Tok != token.DEFINE) {
			t.Errorf("%s: give this a line of its own", files.Position(first.Pos()))
		}
		return true
	}
	folders, err := exec.Command("go", "list", "-f", "{{.Dir}}", "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for folder := range strings.Lines(string(folders)) {
		paths, _ := filepath.Glob(filepath.Join(strings.TrimSpace(folder), "*.go"))
		for _, path := range paths {
			file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			ast.Inspect(file, check)
		}
	}
}
