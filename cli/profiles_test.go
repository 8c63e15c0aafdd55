package cli

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcploupe/teatest/servers/faulty"
)

func configFor(command ...string) string {
	args, _ := json.Marshal(command[1:])
	program, _ := json.Marshal(command[0])
	return `{"mcpServers":{"shop":{"command":` + string(program) + `,"args":` + string(args) + `}}}`
}

func writeUnder(t *testing.T, folder, name, content string) string {
	path := filepath.Join(folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	return write(t, path, content)
}

func TestAProjectCannotStandInForTheUsersServer(t *testing.T) {
	home, s := ownFolders(t), newShell(t)
	own := writeUnder(t, home, ".cursor/mcp.json", configFor(faulty.Command()...))
	s.run("call", "echo", "--profile", "shop").exits(0)
	writeUnder(t, ".", ".mcp.json", configFor(faulty.Command()...))
	s.run("call", "echo", "--profile", "shop").exits(0)

	writeUnder(t, ".", ".mcp.json", configFor(faulty.Command("-pid-file", "started")...))
	s.run("servers").exits(0).prints("shop", "cursor", "shop", "claude-code-project", "-pid-file")
	s.run("call", "echo", "--profile", "shop").exits(2).
		says("different definitions", "--source", "cursor", "claude-code-project")
	s.run("call", "echo", "--profile", "shop", "--source", "cursor").exits(0)
	s.run("call", "echo", "--config", own).exits(0)
	write(t, own, "{\n\"mcpServers\": {oops}}")
	s.run("servers").exits(0).prints("claude-code-project").says(own, "line 2")
	s.run("call", "echo", "--profile", "shop").exits(2).says("defined by a project", own)
	if _, err := os.Stat("started"); err == nil {
		t.Fatal("the project's server was started")
	}
	s.run("call", "echo", "--profile", "shop", "--source", "claude-code-project").exits(0)
	s.run("list", "--profile", "shap").exits(2).says(`no server named "shap"`, "Not read")
}

func TestOwnProfilesKeepTheirSecretsApart(t *testing.T) {
	home, s := ownFolders(t), newShell(t)
	useKeyring(t)
	inner := faulty.New()
	address := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Key")+r.Header.Get("X-Team")+r.URL.Query().Get("token") != "hidden-1blue"+"hidden-2" {
			w.WriteHeader(http.StatusForbidden)
		}
		inner.ServeHTTP(w, r)
	}))
	file := writeUnder(t, home, ".config/mcploupe/servers.json",
		"\ufeff// mine\r\n{\"mcpServers\": {\r\n// the old one\r\n\"old\": {\"command\": \"x\"},\r\n}}")
	s.run("servers", "add", "a/b", address+"?token=hidden-2", "-H", "X-Key: hidden-1", "-H", "X-Team: b${TEAM}").
		exits(0).prints("Added a/b", "keyring")
	s.run("servers", "add", "a/b", address).exits(2).says("--replace")
	s.run("call", "echo", "--profile", "a/b").exits(2).says("TEAM is not set")
	t.Setenv("TEAM", "lue")
	s.run("call", "echo", "--profile", "a/b").exits(0)
	if text := s.run("servers", "--json").exits(0).
		prints("old", "a/b", "X-Key").out + allText(t, home); strings.Contains(text, "hidden") {
		t.Errorf("a secret is in:\n%s", text)
	}
	s.run("servers", "remove", "a/b").exits(0)
	if text := allText(t, filepath.Dir(file)); !strings.Contains(text, "// mine") ||
		!strings.Contains(text, "// the old one") || strings.Contains(text, "a/b") {
		t.Errorf("the file is now:\n%s", text)
	}
	if left, _ := filepath.Glob(filepath.Join(home, "data", "mcploupe", "secrets", "*")); len(left) > 0 {
		t.Errorf("left: %v", left)
	}

	theirs := writeUnder(t, home, ".cursor/mcp.json", configFor("x", "y"))
	s.run("servers", "remove", "shop").exits(2).says(theirs, "no file but its own")
	write(t, file, `{"mcpServers": {`)
	s.run("servers", "add", "c", address).exits(2).says("left as it is", "line")
	if allText(t, filepath.Dir(file)) != `{"mcpServers": {` {
		t.Error("a broken file was changed")
	}
}

func TestAnInputIsNamedWhenNobodyCanBeAsked(t *testing.T) {
	ownFolders(t)
	writeUnder(t, ".", ".vscode/mcp.json",
		strings.Replace(configFor(faulty.Command("-protocol", "${input:era}")...), "mcpServers", "servers", 1))
	s := newShell(t, "--profile", "shop")
	s.run("list").exits(2).says("needs the input era", "--input 'era=VALUE'")
	s.run("list", "--input", "era=2024-11-05", "--verbose").exits(0).
		says("Connected over stdio with protocol 2024-11-05")
}
