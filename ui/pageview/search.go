package pageview

import (
	"mcploupe/render"
	"mcploupe/ui/dialog"
	"mcploupe/ui/keys"
	"mcploupe/ui/widget"
)

func hasNeedle(p *Pane) bool { return p.Pager().Needle() != "" }

var searchKeys = keys.NewTable(keys.Find, []spec{
	{
		Name: "search", Keys: "/, ctrl+f", Help: "In a result: search it", Hint: says("search"),
		When: (*Pane).hasFocus, Run: askForNeedle,
	},
	{
		Name: "next-match", Keys: "n", Help: "Next match", Hint: says("next"),
		When: hasNeedle, Run: func(p *Pane) { seek(p, p.Pager().Cursor+1, 1) },
	},
	{
		Name: "previous-match", Keys: "N", Help: "Previous match",
		When: hasNeedle, Run: func(p *Pane) { seek(p, p.Pager().Cursor-1, -1) },
	},
})

// askForNeedle asks what to look for, and goes there as the user types.
func askForNeedle(p *Pane) {
	shown := p.Pager()
	from := shown.Cursor
	p.host.Dialogs.Push(&dialog.Prompt{
		Label: "/",
		Input: widget.NewInput(""),
		Changed: func(text string) {
			shown.SetNeedle(text)
			if text != "" {
				shown.Seek(from, 1, func() {})
			}
		},
		Done: func(text string) {
			if text != "" {
				seek(p.successor(), from, 1)
			}
		},
	})
}

func seek(p *Pane, from, direction int) {
	shown := p.Pager()
	shown.Seek(from, direction, func() { p.host.Say(render.Warning, "Not found: "+shown.Needle()) })
}
