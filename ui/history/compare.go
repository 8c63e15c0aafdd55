package history

import (
	"mcploupe/app/describe"
	"mcploupe/app/workspace"
	"mcploupe/render/page"
	"mcploupe/ui/keys"
	"mcploupe/ui/pageview"
)

var compareKeys = keys.NewTable(keys.History, []spec{{
	Name: "compare", Keys: "c", Help: "Compare with the marked result, or the one before", Hint: says("compare"),
	When: func(l *list) bool { return counterpart(l) != nil },
	Run:  openChanges,
}})

// counterpart returns what the run in view would be compared with: the marked run, or else the one before it.
func counterpart(l *list) *workspace.Run {
	switch r := l.Detail.RunInView(); {
	case !r.HasOutcome():
		return nil
	case l.marked != nil && l.marked != r:
		return l.marked
	default:
		return l.Workspace.Runs.LastKept(r.Entry.Key, r)
	}
}

func openChanges(l *list) {
	shown, other := l.Stack.Top(), counterpart(l)
	inView := l.Detail.RunInView().Exchange
	l.Workspace.History.Recall(other, func() {
		if l.Stack.Top() != shown {
			return
		}
		before, after := other.Exchange, inView
		if after.Started.Before(before.Started) {
			before, after = after, before
		}
		before.Entry = l.Workspace.Lists.Listed(before.Entry)
		after.Entry = l.Workspace.Lists.Listed(after.Entry)
		secrets := l.Workspace.Client.Secrets().Extend()
		changes := pageview.NewView(l.Host, "Changes", func() page.Page {
			return describe.Changes(before, after, secrets)
		})
		content := pageview.Content{
			Title: "changes", Views: []pageview.View{changes}, Address: l.Detail.Request().Address,
		}
		l.Stack.Push(pageview.New(l.Host, content))
		l.Stack.IsFocused = true
	})
}
