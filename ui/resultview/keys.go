package resultview

import (
	"slices"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/ui/keys"
	"mcploupe/ui/pageview"
)

type spec = keys.Spec[*Detail]

var says = keys.Says[*Detail]

// Keys are the actions of the right side, in the order in which they are listed.
var Keys = slices.Concat(firstKeys.Entries, pageview.EnterKeys, requestKeys.Entries, pageview.Keys, commandKeys.Entries)

// Actions returns those that hold whichever pane is on top.
func (d *Detail) Actions() []keys.Action {
	return slices.Concat(firstKeys.For(d), requestKeys.For(d), commandKeys.For(d))
}

func connect(d *Detail) { d.host.Workspace.Connection.Connect() }

var firstKeys = keys.NewTable(keys.Requests, []spec{
	{
		Name: "cancel", Keys: "ctrl+c", Help: "Cancel the running request", WorksInForms: true,
		When: func(d *Detail) bool { return d.Cancellable() != nil },
		Run:  cancel,
		Hint: func(d *Detail) string {
			top, isRun := d.host.Stack.Top().(*RunPane)
			return render.OnlyIf(!d.Cancellable().IsPreview() || isRun && top.showsProgress(), "cancel")
		},
	},
	{
		Name: "reconnect", Keys: "r", Help: "Reconnect after a failure; sends nothing again", Hint: says("reconnect"),
		When: func(d *Detail) bool { return d.host.Workspace.Connection.Failure() != nil },
		Run:  connect,
	},
	{
		Name: "open", Keys: "enter", Help: "In the list: read a resource, or open a form", Hint: says("open"),
		When: func(d *Detail) bool { return !d.host.Stack.IsFocused && d.subject.Entry != nil },
		Run:  func(d *Detail) { d.Requests.Open() },
	},
})

var requestKeys = keys.NewTable(keys.Requests, []spec{
	{
		Name: "edit", Keys: "e", Help: "Edit the arguments", Hint: onceFinished("edit"),
		When: func(d *Detail) bool { return d.bottom() != nil && d.bottom().Entry.Kind != app.Resource },
		Run:  func(d *Detail) { d.Requests.editArguments() },
	},
	{
		Name: "again", Keys: "r", Help: "Read or run again", Hint: onceFinished("again"),
		When: func(d *Detail) bool {
			p := d.Request()
			return p != nil && (!p.run.IsRunning() || p.run.IsPreview())
		},
		Run: func(d *Detail) { d.Requests.repeat() },
	},
	{
		Name: "watch", Keys: "w", Help: "Watch the resource, or stop watching it",
		When: func(d *Detail) bool {
			_, uri := d.watchable()
			return uri != ""
		},
		Run: (*Detail).toggleWatch,
	},
	{Name: "previews", Keys: "p", Help: "Turn previews of resources on or off", Run: togglePreviews},
	{
		Name: "reload", Keys: "ctrl+r", Help: "Reload the lists",
		When: func(d *Detail) bool { return d.host.Workspace.Connection.Session() != nil },
		Run:  func(d *Detail) { d.host.Workspace.Lists.Load() },
	},
	{Name: "restart", Keys: "R", Help: "Connect again, restarting a local server", Run: connect},
})

var commandKeys = keys.NewTable(keys.Files, []spec{{
	Name: "copy-command", Keys: "y c", Help: "Copy the command, to send the same request", ChordHint: "command",
	When: func(d *Detail) bool {
		_, isSendable := d.Requests.Call()
		return isSendable
	},
	Run: func(d *Detail) { d.Requests.copyCommand() },
}})

func onceFinished(hint string) func(*Detail) string {
	return func(d *Detail) string {
		r := d.Request().run
		return render.OnlyIf(r != nil && !r.IsRunning() && d.host.Workspace.Connection.Session() != nil, hint)
	}
}

func cancel(d *Detail) {
	r := d.Cancellable()
	r.Cancel()
	if r != d.RunInView() {
		d.host.Say(render.Warning, "Cancelled "+render.Excerpt(r.Entry.Name)+".")
	}
}

func togglePreviews(d *Detail) {
	preferences := &d.host.Preferences
	preferences.ReadsOnlyOnEnter = !preferences.ReadsOnlyOnEnter
	if preferences.ReadsOnlyOnEnter {
		d.host.Say(render.Good, "Resources are read only with enter.")
	} else {
		d.host.Say(render.Good, "Resting on a resource reads it.")
	}
}
