package ui

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/ui/dialog"
	"mcploupe/ui/argsform"
	"mcploupe/app/task"
	"mcploupe/ui/widget"
)

const (
	submitSlot   task.Slot = "submit"
	validateSlot task.Slot = "validate"
	suggestSlot  task.Slot = "suggest"
	// typingPause is how long typing must stop before the server is asked for suggestions.
	typingPause = 150 * time.Millisecond
)

// A draft is an entry's form, which keeps what was typed, and the definition that it was made for.
type draft struct {
	form       *argsform.Form
	definition jsondoc.Value
}

// followed is the state of the open form that background work was last started for.
type followed struct {
	form     *argsform.Form
	revision int
	query    argsform.Query
}

// openForm shows an entry's draft, filled in with arguments if they exist. A new draft starts with the last ones sent.
// leftOut lists the places in arguments that were not stored.
func (m *model) openForm(entry *app.Entry, arguments jsondoc.Value, leftOut ...jsondoc.Path) {
	if !m.requireListed(entry) {
		return
	}
	d := m.drafts[entry.Key]
	if d.definition != entry.Definition {
		if d.form != nil { // the server has changed the schema
			arguments = cmp.Or(arguments, d.form.Draft())
		} else if last := m.runs.last(entry.Key, nil); last != nil && !arguments.Exists() {
			arguments, leftOut = last.Arguments, last.leftOut
		}
		verb := [...]string{app.Template: "Read", app.Tool: "Run", app.Prompt: "Get"}[entry.Kind]
		d = draft{argsform.New(entry.Input(), entry.Description, verb), entry.Definition}
		m.drafts[entry.Key] = d
	}
	if arguments.Exists() {
		d.form.Load(arguments, leftOut...)
	}
	d.form.Open(false)
	m.detail.form, m.inDetail = d.form, true
}

func (m *model) editArguments() {
	base := m.detail.sheets[0]
	from := &run{}
	if m.sidebar.section == historySection {
		from = base.run
	}
	if m.openForm(base.entry, from.Arguments, from.leftOut...); m.detail.form != nil {
		m.detail.form.Open(m.runs.last(base.entry.Key, nil) != nil)
	}
}

// formArguments returns what the form would send. If that is nothing, it has said why.
func (m *model) formArguments() (_ jsondoc.Value, isSuspect bool) {
	if m.server.failure != nil && !m.isAsked() {
		m.connect()
		m.say(render.Warning, "Reconnecting. Nothing was sent, so run it again once connected.")
		return jsondoc.Value{}, false
	}
	arguments, isSuspect := m.form().Arguments()
	if !arguments.Exists() {
		m.form().Reject(nil)
	}
	return arguments, isSuspect
}

// submitForm sends the arguments if they keep to the schema, and otherwise marks where they do not.
func (m *model) submitForm() {
	if m.NoValidate {
		m.sendAnyway()
		return
	}
	f := m.form()
	arguments, isSuspect := m.formArguments()
	if !arguments.Exists() {
		return
	}
	m.tasks.Go(submitSlot, func(t *task.Task) {
		violations, abandoned := f.Input.Validate(t, arguments)
		t.Post(func() {
			switch {
			case m.form() != f:
			case isSuspect || len(violations) > 0:
				f.Reject(violations)
			default:
				if abandoned != nil {
					m.say(render.Warning, result.Abandoned("The form was", abandoned).Message)
				}
				m.sendForm(arguments, false)
			}
		})
	})
}

func (m *model) sendAnyway() {
	if arguments, _ := m.formArguments(); arguments.Exists() {
		m.sendForm(arguments, true)
	}
}

func (m *model) sendForm(arguments jsondoc.Value, isUnchecked bool) {
	if m.isAsked() {
		m.answer(m.questions.shown, app.Answer{Action: app.Accept, Content: arguments})
	} else {
		m.send(m.detail.sheets[0].entry, arguments, isUnchecked)
	}
}

// settleForm keeps the open form's marks and suggestions in step with its edits.
func (m *model) settleForm() {
	f, was := m.form(), m.detail.followed
	if f == nil {
		m.detail.followed = followed{}
		m.tasks.Stop(suggestSlot)
		return
	}
	now := followed{f, f.Revision(), f.Query()}
	m.detail.followed = now
	if f.IsMarked() && (was.form != f || was.revision != now.revision) {
		arguments, _ := f.Arguments()
		m.tasks.Go(validateSlot, func(t *task.Task) {
			violations, _ := f.Input.Validate(t, arguments) // sending the form says if it cannot be checked
			t.Post(func() { f.Remark(violations) })
		})
	}
	entry, session := m.detail.sheets[0].entry, m.server.session
	if (was.form != f || was.query != now.query) && now.query.Name != "" && !m.isAsked() && entry.Kind != app.Tool && session != nil {
		request := app.Request{Entry: entry, Arguments: f.Draft()}
		m.tasks.Go(suggestSlot, func(t *task.Task) {
			if t.Sleep(typingPause) {
				suggestions := session.Complete(t, request, now.query.Name, now.query.Typed)
				t.Post(func() { f.Suggest(now.query, suggestions) })
			}
		})
	}
}

func (m *model) askForFile() {
	f, field := m.form(), m.form().FocusedString()
	m.dialog = &dialog.Prompt{Label: "Load from file:", Input: widget.NewInput(""), Done: func(typed string) {
		input := field.Schema
		m.tasks.Go("", func(t *task.Task) {
			path, err := typedPath(typed)
			var text string
			if err == nil {
				text, err = input.ReadFile(path)
			}
			t.Post(func() {
				if err != nil {
					m.say(render.Error, "Not loaded: "+err.Error()+".")
				} else {
					f.Fill(field, text, filepath.Base(path))
				}
			})
		})
	}}
}

// typedPath also takes off the quotes that a terminal puts round a dropped file.
func typedPath(typed string) (string, error) {
	return app.Absolute(strings.Trim(strings.TrimSpace(typed), `'"`))
}
