package workspace

import (
	"mcploupe/app"
	"mcploupe/result"
)

// An Event says that something in a workspace has changed. It is one of the types below.
type Event interface{ isEvent() }

type (
	// ConnectionChanged says that connecting has begun, succeeded or failed, or that the connection has ended.
	ConnectionChanged struct{}
	// ListChanged says that a list has more entries, or has been read to its end.
	ListChanged struct {
		Kind       app.Kind
		IsComplete bool
	}
	// RunKept says that a run has joined the history, whoever started it.
	RunKept struct{ Run *Run }
	// SavedCallsLoaded says that the saved calls have been read.
	SavedCallsLoaded struct{}
	// ReviewChanged says that a review has more items, or more of them done.
	ReviewChanged struct{}
	// A Problem is something that went wrong in the background, in a sentence for the user.
	Problem struct {
		Text     string
		Severity result.Severity
	}
)

func (ConnectionChanged) isEvent() {}
func (ListChanged) isEvent()       {}
func (RunKept) isEvent()           {}
func (SavedCallsLoaded) isEvent()  {}
func (ReviewChanged) isEvent()     {}
func (Problem) isEvent()           {}

// Subscribe has a function called with every event from now on.
func (c *core) Subscribe(listener func(Event)) { c.listeners = append(c.listeners, listener) }

func (c *core) emit(event Event) {
	for _, listener := range c.listeners {
		listener(event)
	}
}

func (c *core) warn(text string) { c.emit(Problem{text, result.Warning}) }
