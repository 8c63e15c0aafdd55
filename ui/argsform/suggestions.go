package argsform

import (
	"slices"

	"mcploupe/ui/widget"
)

// A Query is what the server may have suggestions for. It is zero unless the focus is on an argument that takes text.
type Query struct{ Name, Typed string }

type suggestions struct {
	query  Query
	values []string
}

// ask follows the focus and the typing, but not a walk through the suggestions.
func (f *Form) ask() {
	var query Query
	if field := f.Focused(); f.input != nil && field != nil && field.Parent == f.root && !field.IsSecret() {
		query = Query{field.Name, field.Text}
	}
	if query.Name != f.query.Name {
		f.values = nil
	}
	f.query = query
}

// Query returns what to ask the server.
func (f *Form) Query() Query { return f.query }

// Suggest shows the answer to a query, unless the user has moved on.
func (f *Form) Suggest(query Query, values []string) {
	if query == f.query {
		f.values = values
	}
}

// HasSuggestions reports whether any are in view.
func (f *Form) HasSuggestions() bool { return f.json == nil && len(f.values) > 0 }

// TakeSuggestion puts the next suggestion in the field.
func (f *Form) TakeSuggestion() {
	field := f.Focused()
	field.SetText(f.values[(slices.Index(f.values, field.Text)+1)%len(f.values)])
	f.input, f.isEdited = widget.NewInput(field.Text), true
	f.changed()
}
