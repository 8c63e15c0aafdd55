// Package share takes things off the screen: to the clipboard, to another program, or into a file.
package share

import (
	"path/filepath"

	tea "charm.land/bubbletea/v2"

	"mcploupe/app/task"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
)

// maxCopy is about the most that terminals accept through OSC 52.
const maxCopy = 1 << 20

// A Source is a pane that has things to share.
type Source interface {
	// File returns the saved file at hand, or nil.
	File() *result.File
	CopyValue()
	CopyPath()
	// Exporter returns what exports the thing at hand, or nil, and whether the footer should say so.
	Exporter() (export func(), isHinted bool)
}

type sharer struct {
	host *pane.Host
	Source
}

var sharing = keys.NewTable(keys.Files, []keys.Spec[sharer]{
	{
		Name: "open-file", Keys: "o", Help: "Open the saved file", Hint: keys.Says[sharer]("open file"),
		When: func(s sharer) bool { return s.File() != nil },
		Run:  func(s sharer) { Open(s.host, s.File()) },
	},
	{
		Name: "copy", Keys: "y y", Help: "Copy the value, or the whole result",
		Hint: keys.Says[sharer]("copy"), ChordHint: "value", Run: sharer.CopyValue,
	},
	{Name: "copy-path", Keys: "y p", Help: "Copy the path, or the URI", ChordHint: "path", Run: sharer.CopyPath},
	{
		Name: "export", Keys: "ctrl+s", Help: "Export a table, or save a file or result as",
		When: func(s sharer) bool {
			export, _ := s.Exporter()
			return export != nil
		},
		Run: func(s sharer) {
			export, _ := s.Exporter()
			export()
		},
		Hint: func(s sharer) string {
			_, isHinted := s.Exporter()
			return render.OnlyIf(isHinted, "export")
		},
	},
})

// Keys are the actions of a Source.
var Keys = sharing.Entries

// Actions binds them to one.
func Actions(host *pane.Host, source Source) []keys.Action { return sharing.For(sharer{host, source}) }

// Open opens a saved file in the program for its type.
func Open(host *pane.Host, file *result.File) {
	host.Say(render.Good, "Opening "+filepath.Base(file.Path))
	host.Tasks.Go("", func(t *task.Task) {
		if err := host.Desktop.Open(file.Path); err != nil {
			t.Post(func() {
				advice := host.Keys.Key("copy-path") + " copies the path."
				host.Say(render.Error, "Could not open it: "+err.Error()+". "+advice)
			})
		}
	})
}

// CopyText puts text on the clipboard, inert, since it may be pasted into a terminal.
func CopyText(host *pane.Host, what, text string) {
	switch {
	case text == "":
		host.Say(render.Warning, "Nothing to copy here.")
	case len(text) > maxCopy:
		host.Say(render.Warning, "That is "+render.Bytes(int64(len(text)))+", too much for a terminal's clipboard.")
	default:
		text = render.InertText(text)
		host.Do(tea.SetClipboard(text))
		host.Tasks.Go("", func(*task.Task) { host.Desktop.Copy(text) })
		host.Say(render.Good, "Copied "+what+".")
	}
}

// CopyJSON copies a list or object as JSON, and any other value as its text.
func CopyJSON(host *pane.Host, what string, value jsondoc.Value) {
	if !value.IsFilled() || len(value.Raw()) > maxCopy {
		CopyText(host, what, value.Text())
		return
	}
	CopyText(host, what+" as JSON", render.InertJSON(value.Indented()))
}

// CopyFilePath copies the path of a saved file.
func CopyFilePath(host *pane.Host, file *result.File) {
	CopyText(host, "the path of "+filepath.Base(file.Path), file.Path)
}
