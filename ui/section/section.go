// Package section says what a section is: one of the numbered tabs of the screen.
package section

import (
	"mcploupe/app"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/resultview"
)

// A Spec declares a section.
type Spec struct {
	Name string
	// IsWide gives it the whole window, as the bottom pane of the stack. Otherwise it is a list on the left,
	// whose Show tells the Detail what is selected.
	IsWide bool
	// Keys are its own actions.
	Keys []*keys.Entry
	// New is called for each server.
	New func(Context) Section
}

// A Section is a tab's pane.
type Section interface {
	pane.Titled
	// Count is shown after its name, and may be empty.
	Count() string
}

// A Context is what a section is given.
type Context struct {
	*pane.Host
	Detail *resultview.Detail
	// Enter makes a section the current one.
	Enter func(Section)
	// Reveal selects a listed entry, in whichever section has it.
	Reveal func(app.Key)
}

// A Global section has actions that apply in every section.
type Global interface{ GlobalActions() []keys.Action }

// A Catalogue is a section that lists some of the server's entries.
type Catalogue interface {
	// HasEntries reports whether it has any, or may yet.
	HasEntries() bool
	Lists(app.Kind) bool
	Select(app.Key)
}

// A Listener is told before each key or click while it is the current section.
type Listener interface{ NoteInput() }

// A Restarter is told each time that it becomes the current section.
type Restarter interface{ Restart() }
