package pane

import (
	"context"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/app/task"
	"mcploupe/app/workspace"
	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/page"
	"mcploupe/ui/dialog"
	"mcploupe/ui/keys"
)

// A Desktop opens files and addresses, and takes copied text.
type Desktop interface {
	Open(path string) error
	Browse(address string) error
	Copy(text string)
}

// A Host is all that a pane sees of the screen.
type Host struct {
	// Workspace is the open server, and Stack the panes on the right. Both are nil until a server is picked.
	Workspace *workspace.Workspace
	Stack     *Stack

	Tasks   *task.Runner
	Keys    *keys.Keymap
	Dialogs dialog.Stack
	Holds   Holds
	// Toast is the short message in the footer, or nil.
	Toast render.Line
	// Commands are for Bubble Tea. The root takes them after each message.
	Commands []tea.Cmd

	Preferences Preferences
	Environment
}

// Preferences are what the user has decided for as long as the screen is open.
type Preferences struct {
	// NoValidate sends arguments without checking them against their schema.
	NoValidate bool
	// ReadsOnlyOnEnter keeps a resource from being read when the cursor rests on it.
	ReadsOnlyOnEnter bool
	// Allowed has the destructive tools that the user no longer wants to be asked about.
	Allowed map[AllowedTool]bool
}

// An AllowedTool is a tool of one server.
type AllowedTool struct{ Server, Name string }

// An Environment is what lies around the screen.
type Environment struct {
	// Life ends when the screen does.
	Life     context.Context
	Desktop  Desktop
	Previews *doc.Env
	Terminal io.Writer
}

// Resumed is the message that a program which had the terminal has ended, and what to do about it.
type Resumed func()

// Do has Bubble Tea run a command.
func (h *Host) Do(command tea.Cmd) { h.Commands = append(h.Commands, command) }

const (
	toastSlot task.Slot = "toast"
	toastTime           = 3 * time.Second
)

// Say shows a short message in the footer for a moment.
func (h *Host) Say(role render.Role, text string) {
	h.Toast = render.Say(role, text)
	h.Tasks.Listen(toastSlot, func(t *task.Task) {
		if t.Sleep(toastTime) {
			t.Post(func() { h.Toast = nil })
		}
	})
}

// Report shows a line in the footer until another takes its place.
func (h *Host) Report(line render.Line) {
	h.Tasks.Stop(toastSlot)
	h.Toast = line
}

// PageOptions returns how to show the results of an entry, which may be nil.
func (h *Host) PageOptions(entry *app.Entry) page.Options {
	options := page.Options{Env: h.Previews}
	if entry != nil {
		options.Titles = entry.Titles()
	}
	return options
}

// RequireConnection reports whether there is a session, and otherwise says why nothing is sent.
func (h *Host) RequireConnection() bool {
	connection := h.Workspace.Connection
	switch {
	case connection.IsConnecting():
		h.Say(render.Warning, "Still connecting. Nothing was sent.")
	case connection.Session() == nil:
		h.Say(render.Warning, "Not connected, so nothing was sent. Reconnect first.")
	}
	return connection.Session() != nil
}

// RequireListed reports whether an entry can be sent, and otherwise says why not. Only its definition says
// what is secret or destructive.
func (h *Host) RequireListed(entry *app.Entry) bool {
	if entry.Kind == app.Resource || entry.Definition.Exists() {
		return true
	}
	h.Say(render.Warning, "The server does not list "+render.Excerpt(entry.Name)+" now.")
	return false
}

// ConfirmSending calls send if there is a connection, after asking if the call is of a destructive tool.
func (h *Host) ConfirmSending(call invoke.Call, send func()) {
	if !h.RequireConnection() {
		return
	}
	tool := AllowedTool{h.Workspace.Client.Key(), call.ID}
	if !call.IsDestructive || h.Workspace.IsReplay() || h.Preferences.Allowed[tool] {
		send()
		return
	}
	proceed := func() {
		if h.RequireConnection() {
			send()
		}
	}
	warning := "The server says that this tool can destroy data."
	if !call.Definition.Get("annotations").Get("destructiveHint").IsTrue() {
		warning = "By the protocol's defaults this tool can destroy data, and the server does not say otherwise."
	}
	shown, _ := call.Input().MaskSecrets(call.Arguments)
	h.Dialogs.Queue(&dialog.Confirm{ // a form is validated in the background
		Title:      "Run " + render.Excerpt(call.Name) + "?",
		Question:   warning + "\n\n" + shown.Excerpt(300),
		Verb:       "run it",
		Yes:        proceed,
		AlwaysHint: "always for this tool, until I quit",
		Always: func() {
			h.Preferences.Allowed[tool] = true
			proceed()
		},
	})
}
