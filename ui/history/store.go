package history

import (
	"slices"
	"strings"

	"mcploupe/app/invoke"
	"mcploupe/persist/blobs"
	stored "mcploupe/persist/history"
	"mcploupe/render"
	"mcploupe/ui/dialog"
	"mcploupe/ui/keys"
	"mcploupe/ui/share"
	"mcploupe/ui/widget"
)

var storeKeys = keys.NewTable(keys.History, []spec{
	{
		Name: "save-call", Keys: "b", Help: "Save the call under a name",
		When: func(l *list) bool {
			_, isSendable := l.Detail.Requests.Call()
			return isSendable
		},
		Run: askToSaveCall,
	},
	{
		Name: "clear-history", Help: "Clear the history", WorksInForms: true,
		When: func(l *list) bool { return len(l.Workspace.Runs.Kept()) > 0 },
		Run:  askToClear,
	},
})

func askToSaveCall(l *list) {
	call, _ := l.Detail.Requests.Call()
	client, calls := l.Workspace.Client, l.Workspace.History
	save := func(typed string) {
		label, owner := strings.ToLower(strings.TrimSpace(typed)), "Another server"
		if slices.ContainsFunc(calls.SavedCalls(), func(saved stored.Call) bool { return saved.Label == label }) {
			owner = "This server"
		}
		share.Saving{
			Name:  "the call " + label,
			Clash: owner + " already has a call named " + label + ", which would be lost.",
			Save: func(replace bool) error {
				return client.SaveCall(label, call.Entry, call.Arguments, call.LeftOut, replace)
			},
			Then: calls.LoadSavedCalls,
		}.Start(l.Host)
	}
	l.Dialogs.Push(&dialog.Prompt{
		Label:        "Save the call as:",
		Input:        widget.NewInput(strings.ToLower(blobs.SafeName(call.Name, ""))),
		IsSuggestion: true,
		Check:        func(typed string) error { return stored.CheckLabel(strings.TrimSpace(typed)) },
		Done:         save,
	})
}

func savedCallCommands(l *list) (commands []keys.Action) {
	for _, saved := range l.Workspace.History.SavedCalls() {
		commands = append(commands, keys.Command("Run "+saved.Label, func() {
			call := invoke.Stored(saved.Request, "")
			call.Entry = l.Workspace.Lists.Listed(call.Entry)
			if call.Definition.Exists() {
				l.Reveal(call.Key)
			} else {
				l.Enter(l)
			}
			l.Detail.Requests.SendSaved(call)
		}))
	}
	return commands
}

func askToClear(l *list) {
	tell := func(err error) {
		if err != nil {
			l.Say(render.Error, "It was not cleared: "+err.Error())
			return
		}
		l.marked = nil
		clear(l.forReport)
		l.Say(render.Good, "The history is cleared.")
	}
	l.Dialogs.Push(&dialog.Confirm{
		Title:    "Clear the history?",
		Question: "This server's requests and results will be forgotten. Saved files and saved calls stay.",
		Verb:     "clear it",
		Yes:      func() { l.Workspace.History.Clear(tell) },
	})
}
