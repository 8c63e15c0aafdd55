package argsform

import (
	"path/filepath"
	"time"

	tea "charm.land/bubbletea/v2"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/app/task"
	"mcploupe/render"
	"mcploupe/result/jsondoc"
	"mcploupe/ui/dialog"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/widget"
)

const (
	validateSlot task.Slot = "validate"
	suggestSlot  task.Slot = "suggest"
	// typingPause is how long typing must stop before the server is asked for suggestions.
	typingPause = 150 * time.Millisecond
)

var submitting = pane.Hold{Slot: "submit", Stopped: "Stopped. Nothing was sent."}

// A Purpose is what a form is filled in for.
type Purpose struct {
	Title string
	// Verb is the footer's word for sending it.
	Verb string
	// Send gets the arguments. isForced says that they may break their schema.
	Send func(arguments jsondoc.Value, isForced bool)
	// CanSend, if it is set, is asked first. If it says no, it has told the user why.
	CanSend func() bool
	// Entry, if it is set, is what the server may have suggestions for.
	Entry *app.Entry
}

// A Pane is a form on the screen. It validates the form, and fetches suggestions, in the background.
type Pane struct {
	host    *pane.Host
	form    *Form
	purpose Purpose
	size    render.Size
	// These are what background work was last started for.
	revision int
	query    Query
}

var _ interface {
	pane.Typist
	pane.Scroller
} = (*Pane)(nil)

// NewPane returns the pane of a form.
func NewPane(host *pane.Host, form *Form, purpose Purpose) *Pane {
	return &Pane{host: host, form: form, purpose: purpose, revision: -1}
}

// Form returns the pane's form.
func (p *Pane) Form() *Form { return p.form }

// Show implements pane.Pane. It keeps the marks and the suggestions in step with the edits.
func (p *Pane) Show(size render.Size) {
	p.size = size
	if p.form.IsMarked() && p.revision != p.form.Revision() {
		arguments, _ := p.form.Arguments()
		p.host.Tasks.Go(validateSlot, func(t *task.Task) {
			violations, _ := invoke.Validate(t, p.form.Input, arguments) // sending says if it cannot be checked
			t.Post(func() { p.form.Remark(violations) })
		})
	}
	if query := p.form.Query(); query != p.query && query.Name != "" {
		p.suggest(query)
	}
	p.revision, p.query = p.form.Revision(), p.form.Query()
}

func (p *Pane) suggest(query Query) {
	entry, session := p.purpose.Entry, p.host.Workspace.Connection.Session()
	if entry == nil || entry.Kind == app.Tool || session == nil {
		return
	}
	request := app.Request{Entry: entry, Arguments: p.form.Draft()}
	p.host.Tasks.Go(suggestSlot, func(t *task.Task) {
		if t.Sleep(typingPause) {
			suggestions := session.Complete(t, request, query.Name, query.Typed)
			t.Post(func() { p.form.Suggest(query, suggestions) })
		}
	})
}

// Hide implements pane.Pane.
func (p *Pane) Hide() {
	p.host.Tasks.Stop(suggestSlot)
	p.query = Query{}
}

// Draw implements pane.Pane.
func (p *Pane) Draw(bool) pane.View {
	title := render.Say(render.Strong, render.Excerpt(p.purpose.Title))
	frame := widget.Frame{TopLeft: title, TopRight: render.Say(render.Muted, "arguments")}
	return pane.View{Frame: frame, Lines: p.form.Lines(p.size)}
}

// Actions implements pane.Pane.
func (p *Pane) Actions() []keys.Action { return formKeys.For(p) }

// HasFields implements pane.Typist.
func (p *Pane) HasFields() bool { return true }

// Claims implements pane.Typist.
func (p *Pane) Claims(key tea.KeyPressMsg) bool { return key.Text != "" && p.form.IsTyping() }

// Type implements pane.Typist.
func (p *Pane) Type(key tea.KeyPressMsg) { p.form.Key(key) }

// Paste implements pane.Typist.
func (p *Pane) Paste(text string) { p.form.Insert(text) }

// Wheel implements pane.Scroller.
func (p *Pane) Wheel(by int) { p.form.MoveLine(by) }

// arguments returns what the form would send. If that is nothing, it has said why.
func (p *Pane) arguments() (_ jsondoc.Value, isSuspect bool) {
	if p.purpose.CanSend != nil && !p.purpose.CanSend() {
		return jsondoc.Value{}, false
	}
	arguments, isSuspect := p.form.Arguments()
	if !arguments.Exists() {
		p.form.Reject(nil)
	}
	return arguments, isSuspect
}

// Submit sends the arguments if they keep to the schema, and otherwise marks where they do not.
func (p *Pane) Submit() {
	if p.host.Preferences.NoValidate {
		p.sendAnyway()
		return
	}
	arguments, isSuspect := p.arguments()
	if !arguments.Exists() {
		return
	}
	p.host.Hold(submitting, func(t *task.Task) {
		violations, doubts := invoke.Validate(t, p.form.Input, arguments)
		t.Post(func() {
			if isSuspect || len(violations) > 0 {
				p.form.Reject(violations)
				return
			}
			for _, doubt := range doubts {
				p.host.Say(render.Warning, doubt.Message)
			}
			p.purpose.Send(arguments, false)
		})
	})
}

func (p *Pane) sendAnyway() {
	if arguments, _ := p.arguments(); arguments.Exists() {
		p.purpose.Send(arguments, true)
	}
}

func (p *Pane) askForFile() {
	field := p.form.FocusedString()
	load := func(typed string) {
		input := field.Schema
		p.host.Tasks.Go("", func(t *task.Task) {
			path, err := app.TypedPath(typed)
			var text string
			if err == nil {
				text, err = input.ReadFile(path)
			}
			t.Post(func() {
				if err != nil {
					p.host.Say(render.Error, "Not loaded: "+err.Error()+".")
				} else {
					p.form.Fill(field, text, filepath.Base(path))
				}
			})
		})
	}
	p.host.Dialogs.Push(&dialog.Prompt{Label: "Load from file:", Input: widget.NewInput(""), Done: load})
}
