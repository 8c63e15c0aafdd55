package profiles

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"mcploupe/mcpconn"
	"mcploupe/persist/atomicfile"
	"mcploupe/result/jsondoc"
)

const (
	recentSource = "recent"
	maxRecent    = 8
)

// Recents is the path of the file that lists the servers last opened. It holds no secrets: those are asked for again.
type Recents string

func (r Recents) entries() ([]jsondoc.Value, error) {
	document, err := readDocument(string(r))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return document.Get("servers").List(), checkVersion(document)
}

// Note puts a target first.
func (r Recents) Note(target mcpconn.Target, places Places) error {
	entry := jsondoc.NewObject()
	if profile := target.Profile; profile.Name != "" {
		entry = entry.With("profile", jsondoc.NewString(profile.Name)).
			With("source", jsondoc.NewString(profile.Source)).With("file", jsondoc.NewString(profile.File))
	} else {
		d, _ := define(target, places, false)
		text, err := json.Marshal(d)
		if err != nil {
			return err
		}
		entry = entry.With("label", jsondoc.NewString(target.Label())).With("server", jsondoc.MustParse(string(text)))
	}
	entries, err := r.entries()
	if err != nil {
		return err
	}
	entries = slices.Insert(slices.DeleteFunc(entries, func(other jsondoc.Value) bool { return other == entry }), 0,
		entry)
	document := jsondoc.NewObject().With("version", jsondoc.NewInt(version)).
		With("servers", jsondoc.NewArray(entries[:min(len(entries), maxRecent)]...))
	if err := os.MkdirAll(filepath.Dir(string(r)), 0o700); err != nil {
		return err
	}
	return atomicfile.Replace(string(r), func(w io.Writer) error {
		_, err := io.WriteString(w, document.Indented()+"\n")
		return err
	})
}

// Promote puts the recent servers at the head of a catalog, and returns how many they are.
// A profile is looked up again, so what is shown and started is what its file says now.
func (r Recents) Promote(c *Catalog, places Places) int {
	source := Source{ID: recentSource, File: string(r), app: ownApp}
	entries, err := r.entries()
	if err != nil {
		c.Problems = append(c.Problems, Problem{source, err})
		return 0
	}
	var recent Catalog
	for _, entry := range entries {
		if entry.Get("server").Exists() {
			recent.add(jsondoc.NewObject().With(entry.Get("label").Str(), entry.Get("server")), source, nil, places)
			continue
		}
		file := entry.Get("file").Str()
		isIt := func(s *Server) bool {
			return s.Name == entry.Get("profile").Str() && s.Source.ID == entry.Get("source").Str() &&
				s.Source.File == file
		}
		candidates := c.Servers
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && !slices.ContainsFunc(candidates, isIt) {
			elsewhere, _ := Load(file, places) // if it is gone, it is no longer offered
			candidates = elsewhere.Servers
		}
		if i := slices.IndexFunc(candidates, isIt); i >= 0 {
			recent.Servers = append(recent.Servers, candidates[i])
			c.Servers = slices.DeleteFunc(c.Servers, isIt)
		}
	}
	c.Servers = append(recent.Servers, c.Servers...)
	return len(recent.Servers)
}
