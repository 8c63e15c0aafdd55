package dialog

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"mcploupe/app/task"
	"mcploupe/render"
	"mcploupe/ui/widget"
)

const pickerSlot task.Slot = "picker"

// A Picker narrows a list as the user types, and opens one match.
type Picker[T any] struct {
	title  string
	source Source[T]
	tasks  *task.Runner

	input   *widget.Input
	window  widget.Window
	matches []T
	// searching is set while the matches are for an older query.
	searching bool
}

// A Source is what a Picker picks from.
type Source[T any] struct {
	// Search is called on the model's goroutine, and returns the work to do in the background.
	Search func(query string) func(context.Context) []T
	Row    func(match T, query string, width int) render.Line
	Pick   func(match T)
	// Detail, if it is not nil, says more of the match under the cursor, below the list.
	Detail      func(match T, width int) []render.Line
	Placeholder string
}

// Among returns the Search of a source whose matching needs no state of the model's.
func Among[T any](matching func(query string) []T) func(string) func(context.Context) []T {
	return func(query string) func(context.Context) []T {
		return func(context.Context) []T { return matching(query) }
	}
}

// NewPicker returns a picker that starts with everything.
func NewPicker[T any](title string, source Source[T], tasks *task.Runner) *Picker[T] {
	p := &Picker[T]{title: title, source: source, tasks: tasks, input: widget.NewInput("")}
	p.search()
	return p
}

// A Searcher is a dialog whose matches come from the background.
type Searcher interface {
	// Searching reports whether the matches are out of date. Enter must wait until they are not.
	Searching() bool
}

// Searching implements Searcher.
func (p *Picker[T]) Searching() bool { return p.searching }

// Refresh searches again, because there is more to search.
func (p *Picker[T]) Refresh() {
	cursor := p.window.Cursor
	p.search()
	p.window.MoveTo(cursor)
}

func (p *Picker[T]) search() {
	p.searching = true
	p.window.MoveTo(0)
	work := p.source.Search(p.input.Text())
	p.tasks.Go(pickerSlot, func(t *task.Task) {
		matches := work(t)
		t.Post(func() {
			p.matches, p.searching = matches, false
			p.window.Resize(len(matches), p.window.Height())
		})
	})
}

// Key implements Dialog.
func (p *Picker[T]) Key(key tea.KeyPressMsg) func() {
	switch key.String() {
	case "enter":
		if len(p.matches) > 0 {
			return func() { p.source.Pick(p.matches[p.window.Cursor]) }
		}
	case "down", "ctrl+n", "tab":
		p.window.Move(1)
	case "up", "ctrl+p", "shift+tab":
		p.window.Move(-1)
	case "pgdown":
		p.window.Scroll(p.window.Height())
	case "pgup":
		p.window.Scroll(-p.window.Height())
	default:
		before := p.input.Text()
		p.input.Key(key)
		if p.input.Text() != before {
			p.search()
		}
	}
	return nil
}

// Paste implements Paster.
func (p *Picker[T]) Paste(text string) {
	p.input.Insert(oneLine(text))
	p.search()
}

func oneLine(pasted string) string { return strings.Trim(pasted, "\r\n") }

// Hints implements Dialog.
func (p *Picker[T]) Hints() []widget.Hint {
	return []widget.Hint{{Key: "enter", Text: "open"}, {Key: "↑ ↓", Text: "move"}, {Key: "esc", Text: "close"}}
}

// Draw implements Dialog.
func (p *Picker[T]) Draw(screen render.Size) []render.Line {
	width := min(screen.Width, 76)
	var detail []render.Line
	if p.source.Detail != nil {
		width = min(screen.Width, 110)
		detail = p.detail(width-5, screen.Height-9)
	}
	p.window.Resize(len(p.matches), min(screen.Height-8-len(detail), 14))
	field := p.input.Line(max(width-5, 1))
	rule := render.Say(render.Border, strings.Repeat("─", max(width-2, 0)))
	if p.input.Text() == "" {
		field = append(field, render.Text(render.Muted, p.source.Placeholder))
	}
	body := []render.Line{append(render.Line{render.Space(2)}, field...), rule}
	query := strings.ToLower(render.Inert(strings.TrimSpace(p.input.Text())))
	for i := p.window.Top; i < p.window.Bottom(); i++ {
		body = append(body, widget.Row(p.source.Row(p.matches[i], query, width-5), width-2, i == p.window.Cursor, true))
	}
	if len(p.matches) == 0 && !p.searching {
		body = append(body, render.Say(render.Muted, "  Nothing matches."))
	}
	body = append(body, make([]render.Line, 2+p.window.Height()-len(body))...)
	if detail != nil {
		body = append(append(body, rule), detail...)
	}
	return box(widget.Frame{TopRight: render.Say(render.Muted, render.Comma(len(p.matches)))}, p.title, body, width)
}

// detail returns at most height lines, and as a rule the same number, so that the box keeps still.
func (p *Picker[T]) detail(width, height int) []render.Line {
	const usual = 5
	var lines []render.Line
	if len(p.matches) > 0 {
		for _, line := range p.source.Detail(p.matches[p.window.Cursor], max(width, 1)) {
			lines = append(lines, append(render.Line{render.Space(2)}, line...))
		}
	}
	height = max(height, 1)
	if len(lines) > height {
		lines = append(lines[:height-1], render.Say(render.Warning, "  There is more than fits here."))
	}
	return append(lines, make([]render.Line, max(min(usual, height)-len(lines), 0))...)
}
