// Package keys is the one table of actions. Each pane declares its part, and dispatch, the footer, the help,
// the palette and docs/keys.md are all made from the whole.
package keys

import (
	"cmp"
	"slices"
	"strings"
)

// A Mode is a state of the screen that has keys of its own.
type Mode uint8

// The modes.
const (
	Anywhere Mode = iota
	Browsing
	Filling // in a form, or answering a question
	Presenting
)

// A Heading is what some actions are listed under.
type Heading struct {
	Name string
	mode Mode
}

// The headings that several panes share.
var (
	Move      = &Heading{"Move", Browsing}
	Go        = &Heading{"Go", Browsing}
	Find      = &Heading{"Find", Browsing}
	Requests  = &Heading{"Requests", Browsing}
	Tables    = &Heading{"Tables", Browsing}
	Previews  = &Heading{"Previews", Browsing}
	History   = &Heading{"History", Browsing}
	Slides    = &Heading{"Presenting", Presenting}
	Files     = &Heading{"Files and clipboard", Browsing}
	Form      = &Heading{"Form", Filling}
	Questions = &Heading{"Questions", Filling}
	Always    = &Heading{"Always", Anywhere}

	commands = &Heading{mode: Browsing}
)

// NewHeading returns a heading for a section's own actions.
func NewHeading(name string) *Heading { return &Heading{name, Browsing} }

// An order ranks headings. Its nil stands for those of sections.
type order []*Heading

var (
	// A key goes to the top layer, the section, the block in view, and last to what applies everywhere.
	// The palette has this order too.
	dispatchOrder = order{
		commands, Questions, Slides, nil, Previews, Tables, History, Move, Go, Find, Requests, Files, Form, Always,
	}
	// The footer starts with what is done most, since a narrow one has no room for the rest.
	footerOrder = order{
		Questions, Slides, nil, Requests, Form, Tables, Previews, History, Go, Files, Find, Always, Move,
	}
	// The help starts with the basics.
	helpOrder = order{Move, Go, Find, Requests, Tables, Previews, History, nil, Slides, Files, Form, Questions, Always}
)

func (o order) compare(a, b *Heading) int { return o.place(a) - o.place(b) }

func (o order) place(heading *Heading) int {
	if i := slices.Index(o, heading); i >= 0 {
		return i
	}
	return slices.Index(o, nil)
}

// A Spec declares an action of a pane of type T.
type Spec[T any] struct {
	// Name is for the settings file. Actions that are the same thing in different places share one.
	Name string
	// Keys has the defaults, with commas between. "y p" is one key after another, and the key , is "comma".
	Keys string
	Help string
	// When says if it applies. With nil, it always does.
	When func(T) bool
	Run  func(T)
	// Hint, if it is set and gives a text, puts the action in the footer.
	Hint func(T) string
	// ChordHint stands for the action once the first of two keys has been pressed. The default is its name.
	ChordHint string
	// IsMotion keeps it out of the palette.
	IsMotion bool
	// WorksInForms has it apply in a form too, where it needs a key that types nothing.
	WorksInForms bool
}

// Says returns a hint that never changes.
func Says[T any](hint string) func(T) string { return func(T) string { return hint } }

// An Entry is a row of the table: an action, apart from any pane.
type Entry struct {
	heading                *Heading
	name, help, chordHint  string
	defaults               []string
	isMotion, worksInForms bool
}

// A Table is some actions of a type of pane, in the order in which they get a key.
type Table[T any] struct {
	Entries []*Entry
	specs   []Spec[T]
}

// NewTable returns a table whose actions are listed under a heading.
func NewTable[T any](heading *Heading, specs []Spec[T]) Table[T] {
	table := Table[T]{specs: specs}
	for _, spec := range specs {
		entry := &Entry{
			heading: heading, name: spec.Name, help: spec.Help, chordHint: cmp.Or(spec.ChordHint, spec.Name),
			isMotion: spec.IsMotion, worksInForms: spec.WorksInForms,
		}
		for key := range strings.FieldsFuncSeq(spec.Keys, func(r rune) bool { return r == ',' }) {
			entry.defaults = append(entry.defaults, strings.ReplaceAll(strings.TrimSpace(key), "comma", ","))
		}
		table.Entries = append(table.Entries, entry)
	}
	return table
}

// An Action is an entry that is bound to a pane.
type Action struct {
	*Entry
	applies func() bool
	run     func()
	hint    func() string
}

// For binds the table's actions to a pane.
func (t Table[T]) For(pane T) []Action {
	actions := make([]Action, len(t.specs))
	for i := range t.specs {
		spec := &t.specs[i]
		actions[i] = Action{
			Entry:   t.Entries[i],
			applies: func() bool { return spec.When == nil || spec.When(pane) },
			run:     func() { spec.Run(pane) },
		}
		if spec.Hint != nil {
			actions[i].hint = func() string { return spec.Hint(pane) }
		}
	}
	return actions
}

// Command returns an action that is only in the palette, where it comes first.
func Command(help string, run func()) Action {
	return Action{Entry: &Entry{heading: commands, help: help}, applies: func() bool { return true }, run: run}
}
