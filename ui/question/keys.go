package question

import (
	"slices"

	"mcploupe/app"
	"mcploupe/app/task"
	"mcploupe/render"
	"mcploupe/ui/dialog"
	"mcploupe/ui/keys"
	"mcploupe/ui/share"
	"mcploupe/ui/widget"
)

var says = keys.Says[*Pane]

func isOfKind(kinds ...app.QuestionKind) func(*Pane) bool {
	return func(p *Pane) bool { return slices.Contains(kinds, p.asked.Kind) }
}

func reply(action app.Action) func(*Pane) {
	return func(p *Pane) { p.answer(app.Answer{Action: action}) }
}

func scroll(pages int) func(*Pane) {
	return func(p *Pane) { p.page.Scroll(pages * max(p.page.Height()-1, 1)) }
}

// Keys are the actions of a question.
var Keys = questionKeys.Entries

var questionKeys = keys.NewTable(keys.Questions, []keys.Spec[*Pane]{
	{
		Name: "open-address", Keys: "o", Help: "Open the address in the browser", Hint: says("open in browser"),
		When: isOfKind(app.OpenAddress, app.SignIn), Run: openAddress,
	},
	{
		Name: "copy-address", Keys: "c", Help: "Copy the address, to open it yourself", Hint: says("copy address"),
		When: isOfKind(app.OpenAddress, app.SignIn),
		Run: func(p *Pane) {
			share.CopyText(p.host, "the address", p.asked.Address)
			consent(p)
		},
	},
	{
		Name: "paste-redirect", Keys: "p", Help: "Paste the address that a sign-in ended on",
		Hint: says("paste the redirect"), When: isOfKind(app.SignIn), Run: func(p *Pane) { askForRedirect(p, "") },
	},
	{
		Name: "decline", Keys: "ctrl+d", Help: "Decline", Hint: says("decline"), WorksInForms: true,
		When: isOfKind(app.FillIn, app.OpenAddress, app.Reply), Run: reply(app.Decline),
	},
	{
		Name: "back", Keys: "esc", Help: "Cancel, which is no answer either way", Hint: says("cancel"),
		WorksInForms: true, Run: reply(app.Cancel),
	},
	{
		Name: "cancel", Keys: "ctrl+c", Help: "Cancel the request too", WorksInForms: true,
		When: func(p *Pane) bool { return p.cancellable() != nil },
		Run: func(p *Pane) {
			p.cancellable().Cancel()
			p.answer(app.Answer{Action: app.Cancel})
		},
	},
	{Name: "page-down", Keys: "pgdown", Help: "Scroll the question down", Run: scroll(1)},
	{Name: "page-up", Keys: "pgup", Help: "Scroll the question up", Run: scroll(-1)},
})

// consent follows the user's taking an address. A sign-in stays on the screen until the browser comes back.
func consent(p *Pane) {
	if p.asked.Kind == app.OpenAddress {
		p.answer(app.Answer{Action: app.Accept})
	}
}

func openAddress(p *Pane) {
	p.host.Say(render.Good, "Opening "+render.Excerpt(p.asked.Host))
	p.host.Tasks.Go("", func(t *task.Task) {
		err := p.host.Desktop.Browse(p.asked.Address)
		t.Post(func() {
			if err != nil {
				advice := p.host.Keys.Key("copy-address") + " copies the address."
				p.host.Say(render.Error, "Could not open it: "+err.Error()+". "+advice)
				return
			}
			consent(p)
		})
	})
}

func askForRedirect(p *Pane, pasted string) {
	prompt := &dialog.Prompt{
		Label: "The address that the browser ended on:",
		Input: widget.NewInput(""),
		Done:  func(text string) { p.answer(app.Answer{Action: app.Accept, Pasted: text}) },
	}
	prompt.Paste(pasted)
	p.host.Dialogs.Push(prompt)
}
