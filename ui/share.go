package ui

import (
	"cmp"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/app/task"
)

// maxCopy is about the most that terminals accept through OSC 52.
const maxCopy = 1 << 20

func hasFile(part *result.Part) bool { return part.File() != nil }

// fileAtHand returns the file under the cursor, or else the first in view, or else the result's first.
func (m *model) fileAtHand() *result.File {
	if m.detail.form != nil {
		return nil
	} else if item := m.itemInGrid(); item != nil {
		return item.MainPart.File()
	}
	if file := cmp.Or(m.logFile(), m.pager().Part().File()); file != nil && m.inDetail {
		return file
	}
	if part, _ := m.pager().InView(hasFile); part != nil {
		return part.File()
	}
	if r := m.detail.top().run; r != nil && r.Result != nil {
		return r.Result.FirstFile
	}
	return nil
}

func (m *model) openFile() {
	path, desktop := m.fileAtHand().Path, m.Desktop
	m.say(render.Good, "Opening "+filepath.Base(path))
	m.tasks.Go("", func(t *task.Task) {
		if err := desktop.Open(path); err != nil {
			t.Post(func() {
				m.say(render.Error, "Could not open it: "+err.Error()+". "+m.Keymap.key("copy-path")+" copies the path.")
			})
		}
	})
}

// copyText puts text on the clipboard, inert, since it may be pasted into a terminal.
func (m *model) copyText(what, text string) {
	switch {
	case text == "":
		m.say(render.Warning, "Nothing to copy here.")
	case len(text) > maxCopy:
		m.say(render.Warning, "That is "+render.Bytes(int64(len(text)))+", too much for a terminal's clipboard.")
	default:
		text = render.InertText(text)
		desktop := m.Desktop
		m.do(tea.SetClipboard(text))
		m.tasks.Go("", func(*task.Task) { desktop.Copy(text) })
		m.say(render.Good, "Copied "+what+".")
	}
}

func (m *model) copyJSON(what string, value jsondoc.Value) {
	if !value.IsFilled() || len(value.Raw()) > maxCopy {
		m.copyText(what, value.Text())
		return
	}
	m.copyText(what+" as JSON", render.InertJSON(value.Indented()))
}

// copyValue copies the value or text under the cursor, or else the whole result.
func (m *model) copyValue() {
	s, part := m.detail.top(), m.pager().Part()
	_, value := m.pager().Value()
	switch item := m.itemInGrid(); {
	case item != nil && item.Result != nil:
		m.copyJSON("the result", item.Result.JSON)
	case m.inDetail && value.Exists():
		m.copyJSON("the value", value)
	case m.inDetail && part != nil && part.Text.Exists():
		m.copyText("the text", part.Text.Str())
	case s.run != nil && s.run.Result != nil:
		m.copyJSON("the result", s.run.Result.JSON)
	case s.run != nil && s.run.Failure != nil:
		m.copyText("the error", s.run.Failure.Cause+"\n"+s.run.Failure.Evidence)
	case s.entry != nil:
		m.copyJSON("the definition", s.entry.Definition)
	default:
		m.copyText("the line", m.pager().Text())
	}
}

// copyPath copies the most specific address there is: a link's, a file's, a value's or the entry's.
func (m *model) copyPath() {
	path, _ := m.pager().Value()
	part, file, item := m.pager().Part(), m.fileAtHand(), m.itemInGrid()
	switch s := m.detail.request(); {
	case m.inDetail && part.IsLink():
		m.copyText(part.URI, part.URI)
	case m.inDetail && path != "" && (part.File() == nil || m.pager().IsOnRow()):
		m.copyText(string(path), string(path))
	case file != nil:
		m.copyText("the path of "+filepath.Base(file.Path), file.Path)
	case item != nil:
		m.copyText(excerpt(item.ID()), item.ID())
	case s.run != nil:
		subject, _ := s.run.request().Subject()
		m.copyText(excerpt(subject), cmp.Or(subject, s.entry.ID))
	case s.entry != nil:
		m.copyText(excerpt(s.entry.ID), s.entry.ID)
	default:
		m.copyText("", "")
	}
}

// hasRequest reports whether there is a request in view that could be sent as it is.
func (m *model) hasRequest() bool {
	s := m.detail.request()
	return browsing(m) && s.entry != nil && (s.run != nil || s.entry.Kind == app.Resource)
}

func (m *model) copyCommand() {
	s := m.detail.request()
	r := cmp.Or(s.run, &run{})
	command, err := m.client.CommandLine(s.entry, r.Arguments, r.isUnchecked)
	switch {
	case err != nil:
		m.say(render.Warning, "It cannot be a command: "+err.Error()+".")
	case strings.Contains(command, "***") || len(r.leftOut) > 0:
		m.copyText("the command, without its secrets", command)
	default:
		m.copyText("the command", command)
	}
}
