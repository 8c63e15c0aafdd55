package ui

import (
	"time"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/ui/dialog"
	"mcploupe/app/task"
)

const (
	restSlot task.Slot = "rest"
	// restTime is how long the cursor stays on a resource before it is read. Key repeat is faster.
	restTime = 120 * time.Millisecond
	// maxPreviewSize is the most that is read without being asked.
	maxPreviewSize = 8 << 20
)

// previewSoon reads a resource if the cursor stays on it.
func (m *model) previewSoon(entry *app.Entry) {
	m.tasks.After(restSlot, restTime, func() {
		if m.wantsPreview(entry) {
			r := &run{Exchange: app.Exchange{Entry: entry}}
			r.maxReceived.Store(max(maxPreviewSize, 2*entry.Size)) // base64 makes a declared size larger
			m.launch(r, true)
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
	case entry.Kind != app.Resource && (r.isRunning() || m.offerSteps(entry)):
	case entry.Kind != app.Resource:
		m.openForm(entry, jsondoc.Value{})
	case r != nil && r.Failure == nil:
		m.keep(r)
	default:
		m.send(entry, jsondoc.Value{}, false)
	}
}

// repeat sends the request in view again. One that needs arguments and has had none opens its form.
func (m *model) repeat() {
	switch s := m.detail.request(); {
	case s.run != nil:
		m.resend(s.entry, s.run.Arguments, s.run.leftOut, s.run.isUnchecked)
	case s.entry.Kind == app.Resource:
		m.send(s.entry, jsondoc.Value{}, false)
	default:
		m.openForm(s.entry, jsondoc.Value{})
	}
}

// resend sends stored arguments, or opens the form if some of them were not stored.
func (m *model) resend(entry *app.Entry, arguments jsondoc.Value, leftOut []jsondoc.Path, isUnchecked bool) {
	switch {
	case entry.Kind != app.Resource && !m.requireListed(entry):
	case len(leftOut) > 0:
		m.openForm(entry, arguments, leftOut...)
		m.say(render.Warning, string(leftOut[0])+" was not stored. Fill it in again.")
	default:
		m.send(entry, arguments, isUnchecked)
	}
}

// send starts a request that the user asked for, after a confirmation if it is destructive.
func (m *model) send(entry *app.Entry, arguments jsondoc.Value, isUnchecked bool) {
	m.confirmSending(entry, arguments, func() {
		if m.detail.form != nil {
			m.detail.sheets = m.detail.sheets[:1]
			m.detail.form.Accept()
		}
		inView := m.detail.request()
		r := m.start(entry, arguments, false)
		m.detail.form, r.isUnchecked = nil, isUnchecked
		switch {
		case inView != m.detail.sheets[0]:
			m.detail.replace(inView, m.runSheet(entry, r))
		case m.sidebar.section == historySection:
			m.sidebar.window().MoveTo(0)
		}
	})
}

// confirmSending calls send if there is a connection, after asking if the tool is destructive.
func (m *model) confirmSending(entry *app.Entry, arguments jsondoc.Value, send func()) {
	proceed := func() {
		if m.requireConnection() {
			send()
		}
	}
	tool := allowedTool{m.client.Key(), entry.ID}
	if !entry.IsDestructive || m.isReplay() || m.allowed[tool] {
		proceed()
		return
	}
	if !m.requireConnection() {
		return
	}
	warning := "The server says that this tool can destroy data."
	if !entry.Definition.Get("annotations").Get("destructiveHint").IsTrue() {
		warning = "By the protocol's defaults this tool can destroy data, and the server does not say otherwise."
	}
	shown, _ := entry.Input().MaskSecrets(arguments)
	m.dialog = &dialog.Confirm{
		Title: "Run " + excerpt(entry.Name) + "?", Question: warning + "\n\n" + shown.Excerpt(300), Verb: "run it", Yes: proceed,
		AlwaysHint: "always for this tool, until I quit",
		Always: func() {
			m.allowed[tool] = true
			proceed()
		},
	}
}

// An allowedTool is one that the user no longer wants to be asked about.
type allowedTool struct{ server, name string }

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
