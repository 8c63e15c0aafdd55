// Package profiles finds the servers that are set up in other apps and in our own file, and turns one into a target.
// Reading starts nothing and expands nothing.
package profiles

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcploupe/persist/folders"
	"mcploupe/persist/vault"
)

// Places say where to look.
type Places struct {
	Home string
	// Config is the XDG folder, and AppConfig the one that desktop apps use on this system.
	Config, AppConfig string
	Work              string // the current folder
	LookupEnv         func(string) (string, bool)
	// Vault has the secrets of our own profiles.
	Vault vault.Vault
}

// Here returns the places of this process. A folder that is unknown has no files.
func Here(secrets vault.Vault) Places {
	appConfig, _ := os.UserConfigDir()
	work, _ := os.Getwd()
	return Places{
		Home:      folders.Home(),
		Config:    folders.AllConfig(),
		AppConfig: appConfig,
		Work:      work,
		LookupEnv: os.LookupEnv,
		Vault:     secrets,
	}
}

// OwnFile returns the path of the file that holds our own profiles.
func (p Places) OwnFile() string { return folders.Join(p.Config, "mcploupe", "servers.json") }

func (p Places) folderIn(variable, fallback string) string {
	folder, _ := p.LookupEnv(variable)
	return cmp.Or(folder, fallback)
}

// projects returns the current folder, and the root of the repository that it is in.
func (p Places) projects() []string {
	for folder := p.Work; folder != p.Home && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return slices.Compact([]string{p.Work, folder})
		}
	}
	return []string{p.Work}
}

// An app is a program that keeps servers in files.
type app struct {
	id        string
	section   string // the member that holds the servers
	variables dialect
	// inProject is the file's path from a project's folder, and named what a file elsewhere ends in.
	inProject, named string
	forUser          func(Places) []string
}

func under(folder func(Places) string, path string) func(Places) []string {
	return func(p Places) []string { return []string{filepath.Join(folder(p), path)} }
}

func home(p Places) string { return p.Home }

// OwnSource is the source of our own profiles.
const OwnSource = "mcploupe"

var (
	ownApp = &app{
		id:        OwnSource,
		section:   "mcpServers",
		variables: bare | prefixed | inputs | escapes,
		named:     "mcploupe/servers.json",
		forUser:   func(p Places) []string { return []string{p.OwnFile()} },
	}
	claudeCode = &app{id: "claude-code",
		section:   "mcpServers",
		variables: bare,
		inProject: ".mcp.json",
		named:     ".claude.json",
		forUser:   under(func(p Places) string { return p.folderIn("CLAUDE_CONFIG_DIR", p.Home) }, ".claude.json")}
	gemini = &app{
		id:        "gemini",
		section:   "mcpServers",
		variables: bare | unbraced,
		inProject: ".gemini/settings.json",
		forUser:   under(home, ".gemini/settings.json"),
	}

	// unknownApp reads a file of the usual shape that is named with --config.
	unknownApp = &app{id: "file", section: "mcpServers", variables: bare | prefixed | inputs}

	apps = []*app{
		ownApp,
		{id: "claude-desktop", section: "mcpServers", named: "claude_desktop_config.json",
			forUser: under(func(p Places) string { return p.AppConfig }, "Claude/claude_desktop_config.json")},
		claudeCode,
		{
			id:        "vscode",
			section:   "servers",
			variables: prefixed | inputs,
			inProject: ".vscode/mcp.json",
			forUser:   vscodeFiles,
		},
		{
			id:        "cursor",
			section:   "mcpServers",
			variables: prefixed,
			inProject: ".cursor/mcp.json",
			forUser:   under(home, ".cursor/mcp.json"),
		},
		{
			id:        "windsurf",
			section:   "mcpServers",
			variables: prefixed | files,
			forUser:   under(home, ".codeium/windsurf/mcp_config.json"),
		},
		{id: "zed", section: "context_servers", inProject: ".zed/settings.json", forUser: func(p Places) []string {
			return []string{
				filepath.Join(p.Home, ".config/zed/settings.json"), filepath.Join(p.Config, "zed/settings.json"),
				filepath.Join(p.AppConfig, "Zed/settings.json"),
			}
		}},
		gemini,
		{id: "codex", section: "mcp_servers", inProject: ".codex/config.toml",
			forUser: under(func(p Places) string { return p.folderIn("CODEX_HOME", filepath.Join(p.Home, ".codex")) },
				"config.toml")},
		{
			id:      "inspector",
			section: "mcpServers",
			named:   ".mcp-inspector/mcp.json",
			forUser: under(home, ".mcp-inspector/mcp.json"),
		},
		{
			id:        "mcp-tester",
			section:   "profiles",
			inProject: "mcp-tester.yml",
			forUser:   func(Places) []string { return nil },
		},
	}
)

func vscodeFiles(p Places) (paths []string) {
	for _, edition := range []string{"Code", "Code - Insiders", "VSCodium"} {
		user := filepath.Join(p.AppConfig, edition, "User")
		paths = append(paths, filepath.Join(user, "mcp.json"))
		profiles, _ := os.ReadDir(filepath.Join(user, "profiles"))
		for _, profile := range profiles {
			paths = append(paths, filepath.Join(user, "profiles", profile.Name(), "mcp.json"))
		}
	}
	return paths
}

// A Source is a file that defines servers.
type Source struct {
	// ID is what --source takes: an app, with -project for a file that a repository may have brought.
	ID   string
	File string
	// Project is the folder that the servers start in, if they belong to one.
	Project string
	app     *app
}

const projectSuffix = "-project"

func (s Source) isUsersOwn() bool { return !strings.HasSuffix(s.ID, projectSuffix) }

// sources returns every file that may exist, the user's own first.
func (p Places) sources() (sources []Source) {
	for _, a := range apps {
		for _, file := range a.forUser(p) {
			sources = append(sources, Source{ID: a.id, File: file, app: a})
		}
	}
	for _, project := range p.projects() {
		for _, a := range apps {
			if a.inProject != "" {
				sources = append(sources, Source{
					ID: a.id + projectSuffix, File: filepath.Join(project, a.inProject), Project: project, app: a,
				})
			}
		}
	}
	return slices.DeleteFunc(sources, func(s Source) bool { return !filepath.IsAbs(s.File) })
}

// sourceAt tells from a file's path whose it is. If the path does not say, the app is nil.
func (p Places) sourceAt(file string) Source {
	sources := p.sources()
	if i := slices.IndexFunc(sources, func(s Source) bool { return s.File == file }); i >= 0 {
		return sources[i]
	}
	for _, a := range apps {
		if project, ok := strings.CutSuffix(file, filepath.FromSlash("/"+a.inProject)); ok && a.inProject != "" {
			return Source{ID: a.id + projectSuffix, File: file, Project: project, app: a}
		}
		if a.named != "" && strings.HasSuffix(file, filepath.FromSlash("/"+a.named)) {
			return Source{ID: a.id, File: file, app: a}
		}
	}
	return Source{ID: unknownApp.id, File: file}
}
