package resultview

import (
	"cmp"
	"strings"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/app/workspace"
	"mcploupe/render"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
	"mcploupe/ui/argsform"
	"mcploupe/ui/pane"
	"mcploupe/ui/share"
)

// Requests opens forms and sends what the panes on the right are about.
type Requests struct {
	host   *pane.Host
	detail *Detail
	drafts map[app.Key]draft
}

// A draft is an entry's form, which keeps what was typed, and the definition that it was made for.
type draft struct {
	form       *argsform.Form
	definition jsondoc.Value
}

// Open is enter on the subject: it shows a run, reads a resource, or opens a form.
func (rq *Requests) Open() {
	rq.host.Stack.IsFocused = true
	subject := rq.detail.subject
	switch entry, r := subject.Entry, subject.Run; {
	case entry == nil || subject.IsPast:
	case entry.Kind == app.Resource && r != nil && r.Failure == nil:
		rq.host.Workspace.Runs.Keep(r)
	case entry.Kind == app.Resource:
		rq.send(invoke.Of(entry, jsondoc.Value{}), false)
	case r.IsRunning():
	case len(recordedSteps(rq.host, entry)) > 0:
		offerRecordedSteps(rq.host, entry)
	default:
		rq.openForm(invoke.Of(entry, jsondoc.Value{}))
	}
}

// SendSaved sends a saved call, whose entry is the subject if it is listed. A tool's goes through its form,
// since the schema may have changed.
func (rq *Requests) SendSaved(call invoke.Call) {
	rq.host.Stack.IsFocused = true
	if call.Kind == app.Resource || len(call.LeftOut) > 0 {
		rq.resend(call, false)
	} else if form := rq.openForm(call); form != nil {
		form.Submit()
	}
}

// callOf returns the call that a run was of. The run may be nil.
func callOf(entry *app.Entry, r *workspace.Run) invoke.Call {
	call := invoke.Of(entry, jsondoc.Value{})
	if r != nil {
		call.Arguments, call.LeftOut = r.Arguments, r.LeftOut
	}
	return call
}

// Call returns the request in view. It reports false if there is none that could be sent as it is.
func (rq *Requests) Call() (invoke.Call, bool) {
	p := rq.detail.Request()
	if p == nil || p.run == nil && p.Entry.Kind != app.Resource {
		return invoke.Call{}, false
	}
	return callOf(p.Entry, p.run), true
}

// openForm shows the draft of a call's entry, filled in with its arguments if it has any. It returns nil if
// the entry is not listed.
func (rq *Requests) openForm(call invoke.Call) *argsform.Pane {
	if !rq.host.RequireListed(call.Entry) {
		return nil
	}
	form, stack := rq.draftFor(call), rq.host.Stack
	form.Open(false)
	var opened *argsform.Pane
	opened = argsform.NewPane(rq.host, form, argsform.Purpose{
		Title: call.Name, Verb: "run", Entry: call.Entry, CanSend: rq.reconnectIfLost,
		Send: func(arguments jsondoc.Value, isForced bool) {
			if stack.Cover() == opened { // or the entry has gone while the form was validated
				rq.send(invoke.Of(rq.detail.bottom().Entry, arguments), isForced)
			}
		},
	})
	stack.SetCover(opened)
	stack.IsFocused = true
	return opened
}

// draftFor starts a new draft with the arguments that were last sent.
func (rq *Requests) draftFor(call invoke.Call) *argsform.Form {
	d := rq.drafts[call.Key]
	if d.definition != call.Definition {
		if d.form != nil { // the server has changed the schema
			call.Arguments = cmp.Or(call.Arguments, d.form.Draft())
		} else if !call.Arguments.Exists() {
			call = callOf(call.Entry, rq.host.Workspace.Runs.LastKept(call.Key, nil))
		}
		d = draft{argsform.New(call.Input(), call.Description, verbs[call.Kind]), call.Definition}
		rq.drafts[call.Key] = d
	}
	if call.Arguments.Exists() {
		d.form.Load(call.Arguments, call.LeftOut...)
	}
	return d.form
}

var verbs = [app.KindCount]string{app.Template: "Read", app.Tool: "Run", app.Prompt: "Get"}

func (rq *Requests) reconnectIfLost() (isConnected bool) {
	connection := rq.host.Workspace.Connection
	if connection.Failure() == nil {
		return true
	}
	connection.Connect()
	rq.host.Say(render.Warning, "Reconnecting. Nothing was sent, so run it again once connected.")
	return false
}

func (rq *Requests) editArguments() {
	bottom := rq.detail.bottom()
	call := callOf(bottom.Entry, nil)
	if rq.detail.subject.IsPast {
		call = callOf(bottom.Entry, bottom.run)
	}
	if opened := rq.openForm(call); opened != nil {
		opened.Form().Open(rq.host.Workspace.Runs.LastKept(call.Key, nil) != nil)
	}
}

// repeat sends the request in view again. One that needs arguments and has had none opens its form.
func (rq *Requests) repeat() {
	p := rq.detail.Request()
	if call, isSendable := rq.Call(); isSendable {
		rq.resend(call, p.run != nil && p.run.IsForced)
	} else {
		rq.openForm(callOf(p.Entry, nil))
	}
}

// resend sends stored arguments, or opens the form if some of them were not stored.
func (rq *Requests) resend(call invoke.Call, isForced bool) {
	switch {
	case !rq.host.RequireListed(call.Entry):
	case len(call.LeftOut) > 0:
		rq.openForm(call)
		rq.host.Say(render.Warning, string(call.LeftOut[0])+" was not stored. Fill it in again.")
	default:
		rq.send(call, isForced)
	}
}

// send starts a request that the user asked for, after a confirmation if it is destructive.
func (rq *Requests) send(call invoke.Call, isForced bool) {
	call.SkipsValidation = true // a form has seen the arguments, now or when they were first sent
	rq.host.ConfirmSending(call, func() {
		stack, d := rq.host.Stack, rq.detail
		if opened, isForm := stack.Cover().(*argsform.Pane); isForm {
			opened.Form().Accept()
			stack.SetCover(nil)
			stack.PopToBottom()
		}
		inView := d.Request()
		r := rq.host.Workspace.Sender.Start(call)
		r.IsForced = isForced
		if inView != d.bottom() {
			stack.Replace(inView, d.newRunPane(call.Entry, r))
		} else if d.subject.OnResend != nil {
			d.subject.OnResend()
		}
	})
}

// followLink reads the resource that a part of a result points to.
func (rq *Requests) followLink(uri string) {
	if rq.host.RequireConnection() {
		rq.detail.Push(rq.host.Workspace.Sender.Start(invoke.Of(app.ResourceAt(uri), jsondoc.Value{})))
	}
}

func (rq *Requests) copyCommand() {
	call, _ := rq.Call()
	r := rq.detail.Request().run
	command, err := rq.host.Workspace.Client.CommandLine(call.Entry, call.Arguments, r != nil && r.IsForced)
	switch {
	case err != nil:
		rq.host.Say(render.Warning, "It cannot be a command: "+err.Error()+".")
	case strings.Contains(command, secret.Mask) || len(call.LeftOut) > 0:
		share.CopyText(rq.host, "the command, without its secrets", command)
	default:
		share.CopyText(rq.host, "the command", command)
	}
}
