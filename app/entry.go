package app

import (
	"cmp"
	"sync/atomic"

	"mcploupe/app/check"
	"mcploupe/mcpconn"
	"mcploupe/result/jsondoc"
)

// Kind is what sort of thing a server offers.
type Kind uint8

// The kinds.
const (
	Resource Kind = iota
	Template
	Tool
	Prompt
	KindCount
)

var kinds = [KindCount]struct {
	noun, capability, idMember string
	list                       mcpconn.List
}{
	Resource: {"resource", "resources", "uri", mcpconn.Resources},
	Template: {"template", "resources", "uriTemplate", mcpconn.Templates},
	Tool:     {"tool", "tools", "name", mcpconn.Tools},
	Prompt:   {"prompt", "prompts", "name", mcpconn.Prompts},
}

func (k Kind) String() string { return kinds[k].noun }

// ListName returns the protocol's name for the list of this kind.
func (k Kind) ListName() string { return string(kinds[k].list) }

// A Key identifies an entry across reloads and connections.
type Key struct {
	Kind Kind
	ID   string // a URI, a URI template or a name
}

// An Entry is one item of a server's lists.
type Entry struct {
	Key
	Name, Title, Description, MIME string
	Size                           int64 // as declared; 0 if it was not
	// IsDestructive is set for a tool whose annotations say, or leave open, that it destroys things.
	IsDestructive bool
	// Definition is the entry as the server sent it.
	Definition jsondoc.Value

	compiled atomic.Pointer[check.Schemas] // nil until they are needed
}

func newEntry(kind Kind, definition jsondoc.Value) *Entry {
	e := &Entry{Key: Key{Kind: kind}, Definition: definition}
	for name, member := range definition.Members() {
		switch name {
		case "name":
			e.Name = member.Str()
		case "title":
			e.Title = member.Str()
		case "annotations":
			e.Title = cmp.Or(e.Title, member.Get("title").Str())
			e.IsDestructive = kind == Tool && mayDestroy(member)
		case "description":
			e.Description = member.Str()
		case "mimeType":
			e.MIME = member.Str()
		case "size":
			e.Size = int64(min(member.Float(), 1<<62))
		}
		if name == kinds[kind].idMember {
			e.ID = member.Str()
		}
	}
	e.Name = cmp.Or(e.Name, e.ID)
	return e
}

// mayDestroy applies the specification's defaults: a tool is not read-only, and one that is not is destructive.
func mayDestroy(annotations jsondoc.Value) bool {
	return annotations.IsFilled() && !annotations.Get("readOnlyHint").IsTrue() &&
		!annotations.Get("destructiveHint").IsFalse()
}

// ResourceAt returns an entry for a resource that is known only by its URI.
func ResourceAt(uri string) *Entry {
	return newEntry(Resource, jsondoc.NewObject(jsondoc.Member{Name: "uri", Value: jsondoc.NewString(uri)}))
}
