package cli

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestSettingsFillInWhatFlagsLeaveOpen(t *testing.T) {
	home := ownFolders(t)
	for _, save := range []*strings.Replacer{
		strings.NewReplacer(), strings.NewReplacer("\n", "\r\n", "# mine", "\ufeff# mine", "dark", "Dark "),
	} {
		writeUnder(t, home, ".config/mcploupe/settings.toml", save.Replace("# mine\ntheme = 'dark'\nsave-dir = '~/My "+
			"files'\ngraphics = 'none'\n[keys]\nquit = 'Q'\ndown = ['n', 'Ctrl+N']\n"))
		s := demo(t)
		for _, folder := range []string{s.saveDir, ""} {
			s.saveDir = folder
			saved := s.run("read", "demo://brand/logo.png", "--json").exits(0).
				json().At("contents[0].blobSavedTo").Str()
			want := map[bool]string{true: filepath.Join(home, "My files"), false: folder}[folder == ""]
			if filepath.Dir(filepath.Dir(saved)) != want {
				t.Errorf("it went to %s, not under %s", saved, want)
			}
		}
	}
}

func TestWrongSettingsAreNamed(t *testing.T) {
	home := ownFolders(t)
	for text, want := range map[string]string{
		"theme = dark":                 "line 1",
		"\nsave_dir = '/x'":            "line 2: there is no setting save_dir",
		"theme = 'pink'":               "auto, dark or light",
		"theme = 3":                    `with quotes, as in theme = "dark"`,
		"[keys]\ntheme = 'dark'":       "above [keys]",
		"[keys]\nup = 'n'\ndown = 'n'": "keys.down and keys.up have the same key",
		"graphics = 'best'":            "sixel",
		"save-dir = 'files'":           "full path",
		`save-dir = "/files\temp"`:     "single quotes",
		"[keys]\nleave = 'q'":          "keys.leave: no action",
		"[keys]\nquit = 'escape'":      `"escape" is not a key`,
		"[keys]\nquit = ['a b c']":     "is not a key",
		"[keys]\nquit = true":          "quit",
		"version = 2\nfuture = 'x'":    "format 2",
	} {
		writeUnder(t, home, ".config/mcploupe/settings.toml", text)
		got := demo(t).run("list")
		if got.code != 2 || !strings.Contains(got.errOut, "settings.toml") || !strings.Contains(got.errOut, want) {
			t.Errorf("%q: exit %d, %s", text, got.code, got.errOut)
		}
	}
	newShell(t).run("completion", "bash").exits(0)
}

func TestCompletionOffersOnlyPlainNames(t *testing.T) {
	writeUnder(t, ownFolders(t), ".cursor/mcp.json",
		`{"mcpServers":{"shop":{"command":"a"},"$(touch x)":{"command":"b"}}}`)
	var out strings.Builder
	Run(t.Context(), []string{"__complete", "list", "--profile", ""}, Streams{nil, &out, &strings.Builder{}})
	if out.String() != "shop\n:4\n" {
		t.Errorf("got %q", &out)
	}
}

func TestWithoutAHomeNothingIsStored(t *testing.T) {
	root := ownFolders(t)
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, "")
	}
	s := demo(t)
	s.run("read", "demo://brand/logo.png").exits(0).prints(s.saveDir).says("HOME is not set")
	s.saveDir = ""
	s.run("read", "demo://brand/logo.png").exits(1).prints("HOME is not set", "--save-dir")
	s.run("check", "welcome").exits(0)
	s.run("run", "daily").exits(2).says("no folder")
	newShell(t).run("servers", "add", "shop", "https://example.com/mcp").exits(2).says("HOME is not set")
	if text := allText(t, root) + allText(t, "."); text != "" {
		t.Errorf("it stored %.200q", text)
	}
}
