package ui

import (
	"iter"

	tea "charm.land/bubbletea/v2"

	"mcploupe/render"
	"mcploupe/ui/dialog"
	"mcploupe/ui/pager"
	"mcploupe/ui/pane"
)

// An inputQueue holds keys, pastes and clicks, in order, while their meaning depends on work that will be
// done in a moment. Quick typing then does what slow typing would.
type inputQueue struct {
	host    *pane.Host
	waiting []tea.Msg
}

func keyName(input tea.Msg) string {
	key, _ := input.(tea.KeyPressMsg)
	return key.String()
}

func (q *inputQueue) isEmpty() bool { return len(q.waiting) == 0 }

// add queues an input. Ctrl+c never waits: it drops what is ahead of it, and stops what that waits for.
// It then does no more, since it might quit where the dropped keys would have given it something to cancel.
func (q *inputQueue) add(input tea.Msg) {
	hold, isHolding := q.host.Holding()
	isInterrupt := keyName(input) == "ctrl+c"
	switch {
	case isInterrupt && (q.host.Workspace == nil || q.host.Dialogs.Top() != nil):
		q.waiting = []tea.Msg{input}
	case isHolding && (isInterrupt || hold.StopsOnEsc && keyName(input) == "esc"):
		q.waiting = nil
		q.host.Tasks.Stop(hold.Slot)
		q.host.Say(render.Warning, hold.Stopped)
	case isInterrupt && !q.isEmpty():
		q.host.Say(render.Warning, "Dropped "+render.Count(len(q.waiting), "key")+" that had not been acted on.")
		q.waiting = nil
	default:
		q.waiting = append(q.waiting, input)
	}
}

// ready takes the inputs that can be acted on. Each may give the next one something to wait for.
func (q *inputQueue) ready() iter.Seq[tea.Msg] {
	return func(yield func(tea.Msg) bool) {
		for !q.isEmpty() && !q.mustWait(q.waiting[0]) {
			input := q.waiting[0]
			q.waiting = q.waiting[1:]
			if !yield(input) {
				return
			}
		}
	}
}

func (q *inputQueue) mustWait(input tea.Msg) bool {
	top := q.host.Dialogs.Top()
	if searcher, ok := top.(dialog.Searcher); ok {
		return keyName(input) == "enter" && searcher.Searching()
	}
	if top != nil || keyName(input) == "ctrl+c" {
		return false
	}
	_, isHolding := q.host.Holding()
	return q.host.Workspace == nil || isHolding || pager.IsAboutToChange(q.host.Tasks)
}
