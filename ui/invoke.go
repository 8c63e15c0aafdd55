package ui

import (
	"cmp"
	"time"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/ui/dialog"
	"mcploupe/ui/form"
	"mcploupe/ui/task"
)

const (
	restSlot task.Slot = "rest"
	// restTime is how long the cursor stays on a resource before it is read. Key repeat is faster.
	restTime = 120 * time.Millisecond
	// maxPreviewSize is the largest declared size that is read without being asked.
	maxPreviewSize = 8 << 20
)

// previewSoon reads a resource if the cursor stays on it.
func (m *model) previewSoon(entry *app.Entry) {
	m.tasks.After(restSlot, restTime, func() {
		if m.wantsPreview(entry) {
			m.start(entry, jsondoc.Value{}, true)
		}
	})
}

func (m *model) wantsPreview(entry *app.Entry) bool {
	if entry == nil || entry.Kind != app.Resource || !m.autoPreview || entry.Size > maxPreviewSize || m.server.session == nil || m.sidebar.section == historySection {
		return false
	}
	return m.runs.latest[entry.Key] == nil
}

// open is enter on the selection: it shows a run, reads a resource, or opens a form.
func (m *model) open() {
	entry, r := m.selected()
	m.inDetail = true
	switch {
	case entry == nil || m.sidebar.section == historySection:
	case entry.Kind != app.Resource && r.isRunning():
	case entry.Kind != app.Resource:
		m.openForm(entry, jsondoc.Value{})
	case r != nil && r.failure == nil:
		m.keep(r)
	default:
		m.send(entry, jsondoc.Value{})
	}
}

// A draft is an entry's form, which keeps what was typed, and the definition that it was made for.
type draft struct {
	form       *form.Form
	definition jsondoc.Value
}

// openForm shows an entry's draft, filled in with arguments if they exist.
func (m *model) openForm(entry *app.Entry, arguments jsondoc.Value) {
	d := m.drafts[entry.Key]
	if d.definition != entry.Definition {
		if d.form != nil { // the server has changed the schema
			arguments = cmp.Or(arguments, d.form.Draft())
		}
		verb := [...]string{app.Template: "Read", app.Tool: "Run", app.Prompt: "Get"}[entry.Kind]
		d = draft{form.New(entry.Input(), entry.Description, verb), entry.Definition}
		m.drafts[entry.Key] = d
	}
	if arguments.Exists() {
		d.form.Load(arguments)
	}
	m.detail.form, m.inDetail = d.form, true
}

func (m *model) editArguments() {
	base := m.detail.sheets[0]
	var arguments jsondoc.Value
	if m.sidebar.section == historySection {
		arguments = base.run.request.Arguments
	}
	m.openForm(base.entry, arguments)
}

func (m *model) submitForm() {
	if m.server.failure != nil {
		m.connect()
		m.say(render.Warning, "Reconnecting. Nothing was sent, so run it again once connected.")
	} else if arguments, ok := m.detail.form.Arguments(); ok {
		m.send(m.detail.sheets[0].entry, arguments)
	}
}

// repeat sends the request in view again. One that needs arguments and has had none opens its form.
func (m *model) repeat() {
	switch s := m.detail.request(); {
	case s.run != nil:
		m.send(s.entry, s.run.request.Arguments)
	case s.entry.Kind == app.Resource:
		m.send(s.entry, jsondoc.Value{})
	default:
		m.openForm(s.entry, jsondoc.Value{})
	}
}

// send starts a request that the user asked for, after a confirmation if it is destructive.
func (m *model) send(entry *app.Entry, arguments jsondoc.Value) {
	proceed := func() {
		if !m.requireConnection() {
			return
		}
		if m.detail.form != nil {
			m.detail.sheets = m.detail.sheets[:1]
		}
		inView := m.detail.request()
		r := m.start(entry, arguments, false)
		m.detail.form = nil
		switch {
		case inView != m.detail.sheets[0]:
			m.detail.replace(inView, m.runSheet(entry, r))
		case m.sidebar.section == historySection:
			m.sidebar.window().MoveTo(0)
		}
	}
	if !entry.IsDestructive {
		proceed()
	} else if m.requireConnection() {
		m.dialog = &dialog.Confirm{Title: "Run " + excerpt(entry.Name) + "?", Question: "The server says that this tool can destroy data.\n\n" + arguments.Excerpt(300), Verb: "run it", Yes: proceed}
	}
}

// followLink reads the resource that a part of a result points to.
func (m *model) followLink(link *result.Part) {
	if m.requireConnection() {
		entry := app.ResourceAt(link.URI)
		m.detail.push(m.runSheet(entry, m.start(entry, jsondoc.Value{}, false)))
	}
}

func (m *model) requireConnection() bool {
	switch {
	case m.server.isConnecting():
		m.say(render.Warning, "Still connecting. Nothing was sent.")
	case m.server.session == nil:
		m.say(render.Warning, "Not connected, so nothing was sent. Reconnect first.")
	}
	return m.server.session != nil
}
