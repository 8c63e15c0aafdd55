package ui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"mcploupe/app"
	"mcploupe/mcpconn"
	"mcploupe/app/profiles"
	"mcploupe/render"
	"mcploupe/result/secret"
	"mcploupe/app/describe"
	"mcploupe/ui/dialog"
	"mcploupe/app/task"
	"mcploupe/ui/widget"
)

const (
	pickSlot    task.Slot = "pick"
	resolveSlot task.Slot = "resolve"
)

// A choice is a row of the list of servers: a server, a file that cannot be read, what was typed, or else the demo.
type choice struct {
	server   *profiles.Server
	isRecent bool
	problem  error
	typed    string
}

// columns returns the choice's name, source and address.
func (c choice) columns() (name, source, address string) {
	switch {
	case c.server != nil:
		if source = c.server.Source.ID; c.isRecent && source != "recent" {
			source = "recent · " + source
		}
		return c.server.Name, source, c.server.Summary().Address
	case c.problem != nil:
		return "✕ not read", "", c.problem.Error()
	case strings.Contains(strings.Fields(c.typed + " .")[0], "://"):
		return "Connect to", "", secret.MaskURL(c.typed)
	case c.typed != "":
		return "Start", "", secret.MaskCommand([]string{c.typed})[0]
	}
	return "demo", "built in", "A coffee shop with tables, pictures and files"
}

func (c choice) row(query string, width int) render.Line {
	name, source, address := c.columns()
	role := render.Plain
	switch {
	case c.problem != nil || c.server != nil && c.server.Problem() != nil:
		role = render.Error
	case c.typed != "":
		role, query = render.Accent, ""
	}
	left := append(render.Say(role, excerpt(name)).Mark(query).Clip(width/3), render.Space(2))
	return render.Spread(append(left.Fit(max(left.Width(), min(22, width/3))), render.Text(render.Muted, excerpt(address))), render.Say(render.Literal, source), width)
}

func (c choice) detail(width int) []render.Line {
	if c.server != nil {
		return describe.Profile(c.server, width)
	}
	_, _, text := c.columns()
	return render.WrapLine(render.Say(render.Plain, excerpt(text)), width, true)
}

// narrow returns the choices that have the query in their name or source, and then the query itself.
func narrow(choices []choice, query string) []choice {
	if query = strings.TrimSpace(query); query == "" {
		return choices
	}
	var byName, others []choice
	for _, c := range choices {
		has := func(text string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(query)) }
		if name, source, _ := c.columns(); strings.EqualFold(name, query) {
			byName = append(byName, c)
		} else if has(name) || has(source) {
			others = append(others, c)
		}
	}
	return slices.Concat(byName, others, []choice{{typed: query}})
}

// pickServer reads the apps' files, and offers their servers.
func (m *model) pickServer() {
	directory, settings := m.Directory, m.Config
	m.tasks.Go(pickSlot, func(t *task.Task) {
		catalog, err := directory.Catalog()
		recent := 0
		if !settings.NoHistory && directory.File == "" {
			recent = app.Recents(settings.DataDir).Promote(&catalog, directory.Places)
		}
		var choices []choice
		for i, server := range catalog.Servers {
			choices = append(choices, choice{server: server, isRecent: i < recent})
		}
		choices = slices.Insert(choices, 0, choice{})
		for _, problem := range catalog.Problems {
			choices = append(choices, choice{problem: problem})
		}
		if err != nil && len(catalog.Problems) == 0 {
			choices = append(choices, choice{problem: err})
		}
		t.Post(func() {
			m.dialog = dialog.NewPicker("Servers", dialog.Source[choice]{
				Search: func(query string) func(context.Context) []choice {
					return func(context.Context) []choice { return narrow(choices, query) }
				},
				Row: choice.row, Detail: choice.detail, Pick: m.pick, Placeholder: "Type a name, a URL or a command",
			}, m.tasks)
		})
	})
}

var errNotGiven = errors.New("an input was not given")

// pick makes a target of a choice, asking for its inputs, and goes there.
func (m *model) pick(c choice) {
	places, adjust := m.Directory.Places, m.Adjust
	if adjust == nil {
		adjust = m.AdjustLater
	}
	m.tasks.Go(resolveSlot, func(t *task.Task) {
		target, err := mcpconn.Target{Demo: true}, c.problem
		if c.server != nil {
			target, err = c.server.Target(func(input profiles.Input) (string, error) { return m.askInput(t, input) })
		} else if c.typed != "" {
			target, err = app.TypedTarget(c.typed, places)
		}
		if err == nil && adjust != nil {
			target, err = adjust(target)
		}
		t.Post(func() {
			switch {
			case errors.Is(err, errNotGiven):
			case err != nil:
				m.dialog = &dialog.Notice{Title: "It cannot be used", Text: err.Error() + "."}
			case m.runs.isAnyAskedFor() || m.tasks.Busy(sweepSlot):
				m.dialog = &dialog.Confirm{Title: "Leave this server?", Question: "A request is still running, and would be cancelled.", Verb: "leave it", Yes: func() { m.switchTo(target) }}
			default:
				m.switchTo(target)
			}
		})
	})
}

// askInput is for a task, which it holds up until the user has answered.
func (m *model) askInput(t *task.Task, input profiles.Input) (string, error) {
	answer := make(chan string, 1)
	t.Post(func() {
		field := widget.NewInput("")
		field.IsMasked = input.IsSecret
		m.dialog = &dialog.Prompt{Label: describe.InputLabel(input), Input: field, Done: func(text string) { answer <- text }, Cancelled: func() { close(answer) }}
	})
	select {
	case text, isGiven := <-answer:
		if text == "" {
			text = input.Default
		}
		if isGiven {
			return text, nil
		}
	case <-t.Done():
	}
	return "", errNotGiven
}
