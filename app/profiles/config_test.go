package profiles

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"mcploupe/mcpconn"
)

// machine returns places with files, whose names start with home/ or work/.
func machine(t *testing.T, files map[string]string) Places {
	root, _ := filepath.EvalSymlinks(t.TempDir())
	for name, content := range files {
		path := filepath.Join(root, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700),
			os.WriteFile(path, []byte(strings.ReplaceAll(content, "ROOT", filepath.ToSlash(root))), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
	home := filepath.Join(root, "home")
	return Places{Home: home, Config: filepath.Join(home, ".config"), AppConfig: filepath.Join(home, "apps"),
		Work: filepath.Join(root, "work"), LookupEnv: func(name string) (string, bool) {
			value, ok := map[string]string{"WORD": "bean", "EMPTY": "", "TOKEN": "hidden-token"}[name]
			return value, ok
		}}
}

func answering(input Input) (string, error) { return "<" + input.ID + input.Default + ">", nil }

func describe(target mcpconn.Target, places Places) string {
	text := fmt.Sprintf("%q %v %s", target.Command, target.Env, target.Dir)
	if target.URL != nil {
		text = fmt.Sprintf("%s %s %v %s", target.URL, target.Transport, target.Header, target.OAuth.ClientID)
	}
	return strings.Join(strings.Fields(filepath.ToSlash(strings.ReplaceAll(text, filepath.Dir(places.Home), ""))), " ")
}

var appsFiles = []struct{ file, content, source, want string }{
	{"home/apps/Claude/claude_desktop_config.json", `{"mcpServers":{"s":{"command":"npx","args":["remote",` +
		`"Authorization:${AUTH}",8080],"env":{"AUTH":"a","N":1,"X":null}}}}`,
		"claude-desktop", `["npx" "remote" "Authorization:${AUTH}" "8080"] [AUTH=a N=1]`},
	{"work/.mcp.json", `{"mcpServers":{"s":{"command":"./run","args":["${WORD}","${NONE:-a ` +
		`b}","${EMPTY:-c}","$WORD","${OWN}"],"env":{"OWN":"1"}}}}`,
		"claude-code-project", `["./run" "bean" "a b" "c" "$WORD" "${OWN}"] [OWN=1] /work`},
	{
		"home/.claude.json", `{"mcpServers":{"s":{"type":"sse","url":"https://h/${WORD}","oauth":{"clientId":"c"}}}}`,
		"claude-code", `https://h/bean sse map[] c`,
	},
	{"home/.claude.json", `{"projects":{"ROOT/other":{"mcpServers":{"s":{"command":"no"}}},` +
		`"ROOT/work":{"mcpServers":{"s":{"command":"yes"}}}}}`, "claude-code-local", `["yes"] [] /work`},
	{"work/.vscode/mcp.json", `{"inputs":[{"id":"key","default":"!"}],"servers":{"s":{"command":"x",` +
		`"args":["${workspaceFolder}","${input:key}","${env:WORD}"],"envFile":"${workspaceFolder}/.env",` +
		`"env":{"B":"own"}}}}`,
		"vscode-project", `["x" "/work" "<key!>" "bean"] [A=one $TWO B=file B=own] /work`},
	{"home/apps/Code/User/profiles/a1/mcp.json", `{"servers":{"s":{"type":"http","url":"https://h",` +
		`"headers":{"authorization":"Bearer ${input:t}","F":"${file:.env}"}}}}`,
		"vscode", `https://h map[Authorization:[Bearer <t>] F:[${file:.env}]]`},
	{
		"home/.cursor/mcp.json", `{"mcpServers":{"s":{"command":"run ${userHome}/a 'b c'"}}}`, "cursor",
		`["run" "/home/a" "b c"] []`,
	},
	{
		"home/.codeium/windsurf/mcp_config.json",
		`{"mcpServers":{"s":{"serverUrl":"https://h","headers":{"K":"${env:WORD}"}}}}`, "windsurf",
		`https://h map[K:[bean]]`,
	},
	{
		"home/.config/zed/settings.json",
		`{"context_servers":{"s":{"command":{"path":"z","args":["a"],"env":{"E":"1"}},"settings":{}}}}`, "zed",
		`["z" "a"] [E=1]`,
	},
	{
		"work/.zed/settings.json", `{"context_servers":{"s":{"source":"custom","command":"z","args":["a"]}}}`,
		"zed-project", `["z" "a"] [] /work`,
	},
	{
		"home/.gemini/settings.json", `{"mcpServers":{"s":{"url":"https://h/$WORD/pa$word"}}}`, "gemini",
		`https://h/bean/pa$word sse map[]`,
	},
	{
		"work/.gemini/settings.json", `{"mcpServers":{"s":{"httpUrl":"https://h"}}}`, "gemini-project",
		`https://h http map[]`,
	},
	{"home/.codex/config.toml", "model = 'x'\n[mcp_servers.s]\nurl = 'https://h' # here\nbearer_token_env_var = " +
		"'TOKEN'\nenv_http_headers = { W = 'WORD' }\n[mcp_servers.s.http_headers]\nA = 'b'\n",
		"codex", `https://h map[A:[b] Authorization:[Bearer hidden-token] W:[bean]]`},
	{
		"work/.codex/config.toml", "[mcp_servers.s]\ncommand = 'c'\nargs = [\n  'a',\n]\ncwd = 'sub'\n",
		"codex-project", `["c" "a"] [] /work/sub`,
	},
	{
		"home/.mcp-inspector/mcp.json", `{"mcpServers":{"s":{"type":"streamable-http","url":"https://h"}}}`,
		"inspector", `https://h http map[]`,
	},
	{
		"work/mcp-tester.yml", "profiles:\n  s:\n    command: A=1 npx -y \"a b\" $WORD # ours\n", "mcp-tester-project",
		`["npx" "-y" "a b" "bean"] [A=1] /work`,
	},
	{
		"work/mcp-tester.yml", "profiles:\n  s:\n    command: cd a && b\n", "mcp-tester-project",
		`["sh" "-c" "cd a && b"] [] /work`,
	},
}

var waysOfSaving = map[string]func(string) string{
	"clean":             func(text string) string { return text },
	"marked, with CRLF": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
	"commented": func(text string) string {
		if !strings.HasPrefix(text, "{") {
			return "# mine\n" + text
		}
		return "// mine\n{/* a */" + strings.TrimSuffix(text[1:], "}") + ",\n} // the end"
	},
}

func TestEachAppsFile(t *testing.T) {
	for _, c := range appsFiles {
		for way, save := range waysOfSaving {
			places := machine(t, map[string]string{
				c.file: save(c.content), "work/.env": "\ufeff# a\r\nexport A=\"one $TWO\"\r\nB=file\r\n",
			})
			named, err := Load(filepath.Join(filepath.Dir(places.Home), c.file), places)
			for _, catalog := range []Catalog{Discover(places), named} {
				if err != nil || len(catalog.Servers) != 1 || len(catalog.Problems) > 0 {
					t.Fatalf("%s, %s: %v %+v", c.file, way, err, catalog)
				}
				target, err := catalog.Servers[0].Target(answering)
				if got := describe(target, places); err != nil || got != c.want || target.Profile.Source != c.source {
					t.Errorf("%s, %s: %v\n got %s from %s\nwant %s", c.file, way, err, got,
						target.Profile.Source, c.want)
				}
			}
		}
	}
}

func TestAFileFromPowerShell(t *testing.T) {
	text, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).
		NewEncoder().String(`{"mcpServers":{"café":{"command":"x"}}}`)
	found := Discover(machine(t, map[string]string{"work/.mcp.json": text}))
	if len(found.Servers) != 1 || found.Servers[0].Name != "café" {
		t.Errorf("%+v", found)
	}
}

func TestABrokenFileIsNamedWithItsLineAndHidesNoOther(t *testing.T) {
	found := Discover(machine(t, map[string]string{
		"home/.claude.json":          "{\n\"key\": sk-hidden}",
		"home/.codex/config.toml":    "\n[mcp_servers.a\n",
		"work/mcp-tester.yml":        "profiles:\n  a: [b\n",
		"work/.zed/settings.json":    "// nothing yet\n",
		"home/.gemini/settings.json": strings.Repeat("[", 5_000_000),
		"work/.mcp.json": `{"mcpServers":{"a":{"command":"${A} ${B}"},"b":{"command":"x","args":"y"},` +
			`"c":{},"d":{"command":"fine"}}}`,
	}))
	problems := fmt.Sprint(found.Problems)
	for _, server := range found.Servers {
		problems += fmt.Sprintln(server.Name, server.Problem())
	}
	for _, want := range []string{
		".claude.json: line 2", "config.toml: line 2", "mcp-tester.yml: line", "variables A, B are not set",
		`"args" must be a list`, "c it has neither", "d <nil>",
	} {
		if !strings.Contains(problems, want) || strings.Contains(problems, "hidden") || len(found.Problems) != 4 {
			t.Fatalf("want %q in %.2000s", want, problems)
		}
	}
}

func TestASummaryHasNoSecretAndHidesNoCommand(t *testing.T) {
	found := Discover(machine(t, map[string]string{"work/.mcp.json": `{"mcpServers":{
		"a":{"command":"db","args":["postgres://me:hidden@h/x","--api-key","hidden","--token=${TOKEN}",
			"-H","Authorization: Bearer hidden"],"env":{"E":"hidden"}},
		"b":{"url":"https://h/mcp?key=hidden&team=1","headers":{"X":"hidden"}},
		"c":{"command":"sh","args":["-c","TOKEN=hidden run --password hidden ; KEY=$(other)"]}}}`}))
	var got []string
	for _, server := range found.Servers {
		summary := server.Summary()
		got = append(got, fmt.Sprint(summary.Address, summary.Env, summary.Headers, summary.Variables))
	}
	if want := []string{
		"db postgres://me:***@h/x --api-key *** --token=${TOKEN} -H 'Authorization: ***'[E] [] [TOKEN]",
		"https://h/mcp?key=***&team=1[] [X] []", "sh -c 'TOKEN=*** run --password *** ; KEY=$(other)'[] [] []",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTheRepositorysRootIsSearchedFromInsideIt(t *testing.T) {
	places := machine(t, map[string]string{
		"work/.git/HEAD": "", "work/.mcp.json": `{"mcpServers":{"s":{"command":"x"}}}`, "work/a/b/c": "",
	})
	root := places.Work
	places.Work = filepath.Join(root, "a", "b")
	if found := Discover(places); len(found.Servers) != 1 || found.Servers[0].Source.Project != root {
		t.Errorf("%+v", found)
	}
}

func TestARecentServerComesBackAsItWasButForItsSecrets(t *testing.T) {
	places := machine(t, map[string]string{
		"work/main.js": "", "home/.cursor/mcp.json": `{"mcpServers":{"other":{"command":"o"},"kept":{"command":"k"}}}`,
	})
	recents := Recents(filepath.Join(places.Home, "recent.json"))
	profile, _ := Discover(places).Servers[1].Target(nil)
	typed := mcpconn.Target{
		Command: []string{"node", "main.js", "${WORD}", "--token", "hidden"}, Env: []string{"A=hidden"},
	}
	for _, target := range []mcpconn.Target{typed, profile, typed} {
		if err := recents.Note(target, places); err != nil {
			t.Fatal(err)
		}
	}
	found := Discover(places)
	count := recents.Promote(&found, places)
	target, err := found.Servers[0].Target(answering)
	got := describe(target, places)
	if err != nil || count != 2 || len(found.Servers) != 3 || found.Servers[1].Name != "kept" ||
		got != `["node" "main.js" "${WORD}" "--token" "<token>"] [A=<A>] /work` {
		t.Errorf("%d, %s, %v", count, got, err)
	}
}

func TestEachProfileOfAYAMLFileStandsAlone(t *testing.T) {
	found := Discover(machine(t, map[string]string{
		"work/mcp-tester.yml": "profiles:\n  a: node x.js\n  b:\n    command: cd x && run $NONE\n  c:\n    url: " +
			"https://h\n",
	}))
	var got []string
	for _, server := range found.Servers {
		got = append(got, fmt.Sprint(server.Problem()))
	}
	if !slices.Equal(got,
		[]string{"it has neither a command nor a URL", "the environment variable NONE is not set", "<nil>"}) {
		t.Errorf("got %q, %v", got, found.Problems)
	}
}
