// Package servers is the list of servers to pick from, and turns a pick into a target.
package servers

import (
	"cmp"
	"errors"

	"mcploupe/app"
	"mcploupe/app/describe"
	"mcploupe/app/profiles"
	"mcploupe/app/task"
	"mcploupe/mcpconn"
	"mcploupe/ui/dialog"
	"mcploupe/ui/pane"
	"mcploupe/ui/widget"
)

const resolveSlot task.Slot = "resolve"

var listing = pane.Hold{Slot: "list servers", Stopped: "Stopped looking for servers."}

// A Picker offers the servers that can be found.
type Picker struct {
	Host      *pane.Host
	Directory app.Directory
	// Config says where the recent servers are kept.
	Config app.Config
	// Adjust, if it is not nil, lays the command line's flags over what is picked.
	Adjust func(mcpconn.Target) (mcpconn.Target, error)
	// SwitchTo goes to the server that is picked.
	SwitchTo func(mcpconn.Target)
}

// IsBusy reports whether the list, or a pick from it, is on its way.
func (p *Picker) IsBusy() bool {
	return p.Host.Tasks.Busy(listing.Slot) || p.Host.Tasks.Busy(resolveSlot)
}

// Open reads the apps' files, and offers their servers.
func (p *Picker) Open() {
	p.Host.Hold(listing, func(t *task.Task) {
		choices := p.choices()
		source := dialog.Source[choice]{
			Search:      dialog.Among(func(query string) []choice { return narrow(choices, query) }),
			Row:         choice.row,
			Detail:      choice.detail,
			Pick:        p.pick,
			Placeholder: "Type a name, a URL or a command",
		}
		t.Post(func() { p.Host.Dialogs.Queue(dialog.NewPicker("Servers", source, p.Host.Tasks)) })
	})
}

// choices starts with the demo, and ends with the files that cannot be read.
func (p *Picker) choices() []choice {
	catalog, err := p.Directory.Catalog()
	recent := 0
	if !p.Config.NoHistory && p.Directory.File == "" {
		recent = app.Recents(p.Config.DataDir).Promote(&catalog, p.Directory.Places)
	}
	choices := []choice{{}}
	for i, server := range catalog.Servers {
		choices = append(choices, choice{server: server, isRecent: i < recent})
	}
	for _, problem := range catalog.Problems {
		choices = append(choices, choice{problem: problem})
	}
	if err != nil && len(catalog.Problems) == 0 {
		choices = append(choices, choice{problem: err})
	}
	return choices
}

var errNotGiven = errors.New("an input was not given")

// pick makes a target of a choice, asking for its inputs, and goes there.
func (p *Picker) pick(c choice) {
	adjust := p.Adjust
	p.Host.Tasks.Go(resolveSlot, func(t *task.Task) {
		target, err := mcpconn.Target{Demo: true}, c.problem
		if c.server != nil {
			target, err = c.server.Target(func(input profiles.Input) (string, error) { return p.askInput(t, input) })
		} else if c.typed != "" {
			target, err = app.TypedTarget(c.typed, p.Directory.Places)
		}
		if err == nil && adjust != nil {
			target, err = adjust(target)
		}
		t.Post(func() { p.arrive(target, err) })
	})
}

func (p *Picker) arrive(target mcpconn.Target, err error) {
	switch open := p.Host.Workspace; {
	case errors.Is(err, errNotGiven):
	case err != nil:
		p.Host.Dialogs.Queue(&dialog.Notice{Title: "It cannot be used", Text: err.Error() + "."})
	case open != nil && (open.Runs.IsAnyAskedFor() || open.Review.IsRunning()):
		p.Host.Dialogs.Queue(&dialog.Confirm{
			Title:    "Leave this server?",
			Question: "A request is still running, and would be cancelled.",
			Verb:     "leave it",
			Yes:      func() { p.SwitchTo(target) },
		})
	default:
		p.SwitchTo(target)
	}
}

// askInput is for a task, which it holds up until the user has answered.
func (p *Picker) askInput(t *task.Task, input profiles.Input) (string, error) {
	answer := make(chan string, 1)
	t.Post(func() {
		field := widget.NewInput("")
		field.IsMasked = input.IsSecret
		p.Host.Dialogs.Queue(&dialog.Prompt{
			Label:     describe.InputLabel(input),
			Input:     field,
			Done:      func(text string) { answer <- cmp.Or(text, input.Default) },
			Cancelled: func() { close(answer) },
		})
	})
	select {
	case text, isGiven := <-answer:
		if isGiven {
			return text, nil
		}
	case <-t.Done():
	}
	return "", errNotGiven
}
