package browse

import (
	"context"
	"strings"

	"mcploupe/app"
	"mcploupe/app/workspace"
	"mcploupe/render"
	"mcploupe/ui/dialog"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/section"
)

var finderKeys = keys.NewTable(keys.Find, []keys.Spec[section.Context]{{
	Name: "find", Keys: "/", Help: "In the list: find any resource, tool or prompt",
	When: func(c section.Context) bool { return !c.Stack.IsFocused },
	Run:  openFinder,
	Hint: keys.Says[section.Context]("find"),
}})

func openFinder(c section.Context) {
	search := func(query string) func(context.Context) []*app.Entry {
		var lists [][]*app.Entry
		for kind := range app.KindCount {
			lists = append(lists, c.Workspace.Lists.Of(kind).Entries)
		}
		return func(ctx context.Context) []*app.Entry { return app.Find(ctx, query, lists...) }
	}
	pick := func(entry *app.Entry) {
		c.Reveal(entry.Key)
		c.Detail.Requests.Open()
	}
	c.Dialogs.Push(
		dialog.NewPicker("Find", dialog.Source[*app.Entry]{Search: search, Row: finderRow, Pick: pick}, c.Tasks))
}

func finderRow(entry *app.Entry, query string, width int) render.Line {
	detail := render.Facts(entry.Title, entry.Description)
	if detail == "" && entry.ID != entry.Name {
		detail = entry.ID
	}
	detail = strings.Join(strings.Fields(render.Excerpt(detail)), " ")
	left := render.Line{render.Text(render.Plain, render.Excerpt(entry.Name)), render.Text(render.Muted, "  "+detail)}
	return render.Spread(left.Mark(query), render.Say(render.Literal, entry.Kind.String()), width)
}

// refreshFinder has an open finder search again. While pages are still coming, a search that is under way is
// left to finish, or with quick pages none ever would.
func refreshFinder(host *pane.Host, change workspace.ListChanged) {
	finder, isOpen := host.Dialogs.Top().(*dialog.Picker[*app.Entry])
	if isOpen && (change.IsComplete || !finder.Searching()) {
		finder.Refresh()
	}
}
