package profiles

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"mcploupe/result/jsondoc"
)

// A Catalog is the servers that were found, and the files that could not be read.
type Catalog struct {
	Servers  []*Server
	Problems []Problem
}

// A Problem is a file that could not be read.
type Problem struct {
	Source Source
	Err    error
}

func (p Problem) Error() string { return p.Source.File + ": " + p.Err.Error() }

// Discover reads every app's files.
func Discover(places Places) Catalog {
	var c Catalog
	var seen []fs.FileInfo
	for _, source := range places.sources() {
		info, err := os.Stat(source.File)
		switch {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		case err != nil:
			c.Problems = append(c.Problems, Problem{source, errors.Unwrap(err)})
		case !info.Mode().IsRegular():
			c.Problems = append(c.Problems, Problem{source, errors.New("it is not a plain file")})
		case !slices.ContainsFunc(seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
			seen = append(seen, info)
			c.read(source, places)
		}
	}
	return c
}

var sectionsByExtension = map[string]string{".toml": "mcp_servers", ".yml": "profiles", ".yaml": "profiles"}

// Load reads one file, of any app.
func Load(file string, places Places) (Catalog, error) {
	var c Catalog
	source := places.sourceAt(file)
	c.read(source, places)
	if len(c.Problems) > 0 {
		return c, c.Problems[0]
	}
	if len(c.Servers) == 0 {
		section := cmp.Or(source.app, unknownApp).section
		section = cmp.Or(sectionsByExtension[filepath.Ext(file)], section)
		return c, fmt.Errorf("%s defines no server. In such a file they go under %s", file, section)
	}
	return c, nil
}

func (c *Catalog) read(source Source, places Places) {
	document, err := readDocument(source.File)
	if source.app == nil {
		source.app = unknownApp
		i := slices.IndexFunc(apps, func(a *app) bool { return document.Get(a.section).Exists() })
		if i >= 0 && apps[i].section != unknownApp.section {
			source.app = apps[i]
		}
	}
	section := document.Get(source.app.section)
	if err == nil && source.app == ownApp {
		err = checkVersion(document)
	}
	if err == nil && section.Kind() > jsondoc.Null && section.Kind() != jsondoc.Object {
		err = fmt.Errorf("%q must be an object of names and servers", source.app.section)
	}
	if err != nil {
		c.Problems = append(c.Problems, Problem{source, err})
		return
	}
	declared := readInputs(document)
	c.add(section, source, declared, places)
	if source.app != claudeCode || !source.isUsersOwn() {
		return
	}
	for folder, project := range document.Get("projects").Members() {
		folder = filepath.Clean(folder)
		if slices.Contains(places.projects(), folder) {
			c.add(project.Get("mcpServers"), Source{
				ID: source.ID + "-local", File: source.File, Project: folder, app: claudeCode,
			}, declared, places)
		}
	}
}

func (c *Catalog) add(section jsondoc.Value, source Source, declared map[string]Input, places Places) {
	at := map[string]int{}
	for name, entry := range section.Members() {
		server := &Server{
			Name:       name,
			Source:     source,
			IsDisabled: entry.Get("disabled").IsTrue() || entry.Get("enabled").IsFalse(),
			inputs:     declared,
			places:     places,
		}
		server.definition, server.unreadable = readDefinition(entry, source.app)
		if i, isRepeat := at[name]; isRepeat { // in the apps, the last one wins
			c.Servers[i] = server
		} else {
			at[name] = len(c.Servers)
			c.Servers = append(c.Servers, server)
		}
	}
}

func readInputs(document jsondoc.Value) map[string]Input {
	declared := map[string]Input{}
	for _, entry := range document.Get("inputs").Elements() {
		input := Input{
			ID:          entry.Get("id").Str(),
			Description: entry.Get("description").Str(),
			Default:     entry.Get("default").Text(),
			IsSecret:    entry.Get("password").IsTrue(),
		}
		for _, option := range entry.Get("options").Elements() {
			input.Options = append(input.Options, cmp.Or(option.Get("value"), option).Text())
		}
		declared[input.ID] = input
	}
	return declared
}

// Find returns the server of a name. source, an id or a file, may be empty if there is no doubt.
// Where sources disagree none is preferred, so that a project's file cannot stand in for the user's own.
func (c Catalog) Find(name, source string) (*Server, error) {
	named := slices.DeleteFunc(slices.Clone(c.Servers), func(s *Server) bool { return s.Name != name })
	path, _ := filepath.Abs(source)
	matches := slices.DeleteFunc(slices.Clone(named), func(s *Server) bool {
		return source != "" && s.Source.ID != source && s.Source.File != path
	})
	switch {
	case len(named) == 0:
		return nil, fmt.Errorf("there is no server named %q. mcploupe servers lists them%s", name,
			problemLines(c.Problems))
	case len(matches) == 0:
		return nil, fmt.Errorf("the source %q has no server named %q. These have:%s%s", source, name,
			sourceLines(named), problemLines(c.Problems))
	case slices.ContainsFunc(matches, func(s *Server) bool { return s.identity() != matches[0].identity() }):
		return nil, fmt.Errorf("%q has different definitions. Add --source with one of these ids or files:%s", name,
			sourceLines(matches))
	}
	unread := slices.DeleteFunc(slices.Clone(c.Problems), func(p Problem) bool { return !p.Source.isUsersOwn() })
	if source == "" && !matches[0].Source.isUsersOwn() && len(unread) > 0 {
		return nil, fmt.Errorf("%q is defined by a project, and a file of your own that may define it too cannot be "+
			"read. To use the project's, add --source %s%s",
			name, matches[0].Source.ID, problemLines(unread))
	}
	return matches[0], nil
}

func sourceLines(servers []*Server) string {
	var lines strings.Builder
	for _, s := range servers {
		fmt.Fprintf(&lines, "\n  %s  %s\n    %s", s.Source.ID, s.Source.File, s.Summary().Address)
	}
	return lines.String()
}

func problemLines(problems []Problem) string {
	var lines strings.Builder
	for _, problem := range problems {
		lines.WriteString("\nNot read: " + problem.Error())
	}
	return lines.String()
}
