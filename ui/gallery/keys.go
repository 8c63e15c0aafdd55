package gallery

import (
	"io"

	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/ui/dialog"
	"mcploupe/ui/grid"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/share"
	"mcploupe/ui/widget"
)

type spec = keys.Spec[*gallery]

var (
	says    = keys.Says[*gallery]
	heading = keys.NewHeading("Gallery")
)

func (g *gallery) Actions() []keys.Action {
	actions := append(startKeys.For(g), reviewKeys.For(g)...)
	if g.isInGrid() {
		actions = append(actions, share.Actions(g.Host, tileSource{g})...)
	}
	return actions
}

// GlobalActions has all of them while the gallery is on the stack, since verdicts are given on opened items too.
func (g *gallery) GlobalActions() []keys.Action {
	if g.Stack.Panes()[0] == pane.Titled(g) {
		return append(g.Actions(), stopKeys.For(g)...)
	}
	return stopKeys.For(g)
}

func isOnTile(g *gallery) bool   { return g.isInGrid() && g.current() != nil }
func hasResults(g *gallery) bool { return g.isInGrid() && g.review.HasBegun() }

// isOnItem is true in the grid, and in what was opened from an item.
func isOnItem(g *gallery) bool {
	_, isAside := g.Stack.Top().(pane.Aside)
	return !isAside && g.current() != nil
}

func canJudge(g *gallery) bool {
	return isOnItem(g) && len(g.Stack.Panes()) <= 2 && g.current().SHA256 != ""
}

func beforeTheSweep(hint string) func(*gallery) string {
	return func(g *gallery) string { return render.OnlyIf(!g.review.HasBegun(), hint) }
}

func move(name, defaults, help string, by func(*grid.Grid) int) spec {
	return spec{Name: name, Keys: defaults, Help: help, IsMotion: true, When: isOnTile, Run: func(g *gallery) {
		g.step(by(g.grid))
	}}
}

var startKeys = keys.NewTable(heading, []spec{
	{Name: "open", Keys: "enter", Help: "Open the item", Hint: says("open"), When: isOnTile, Run: (*gallery).openItem},
	{
		Name: "check", Keys: "enter, r", Help: "Read and check the resources", Hint: beforeTheSweep("check"),
		When: func(g *gallery) bool { return g.isInGrid() && g.Workspace.Connection.Failure() == nil },
		Run:  func(g *gallery) { g.start(g.pattern) },
	},
})

var stopKeys = keys.NewTable(heading, []spec{{
	Name: "cancel", Keys: "ctrl+c", Help: "Stop checking", Hint: says("stop checking"), WorksInForms: true,
	When: func(g *gallery) bool { return g.review.IsRunning() },
	Run:  func(g *gallery) { g.review.Stop() },
}})

var reviewKeys = keys.NewTable(heading, []spec{
	{
		Name: "good", Keys: "a", Help: "Mark it good, and go on", Hint: says("good"), When: canJudge,
		Run: func(g *gallery) {
			g.review.Judge(g.current().SHA256, result.Good, "")
			g.step(1)
		},
	},
	{
		Name: "good-with-note", Keys: "A", Help: "Mark it good, with a note", When: canJudge,
		Run: func(g *gallery) { g.askForNote(result.Good) },
	},
	{
		Name: "bad", Keys: "x", Help: "Mark it bad, with a note", Hint: says("bad"), When: canJudge,
		Run: func(g *gallery) { g.askForNote(result.Bad) },
	},
	{
		Name: "no-verdict", Keys: "u", Help: "Take the verdict back", When: canJudge,
		Run: func(g *gallery) { g.review.Judge(g.current().SHA256, "", "") },
	},
	{
		Name: "review", Keys: "f", Help: "Show what is to review, everything, or only the problems", When: hasResults,
		Hint: func(g *gallery) string { return filterNames[g.nextFilter()] },
		Run: func(g *gallery) {
			g.filter = g.nextFilter()
			g.refilter()
		},
	},
	{
		Name: "find", Keys: "/", Help: "Check only the URIs that match a pattern", Hint: beforeTheSweep("pattern"),
		When: (*gallery).isInGrid,
		Run: func(g *gallery) {
			const label = "Check the URIs that match, as in *.png:"
			g.Dialogs.Push(&dialog.Prompt{Label: label, Input: widget.NewInput(g.pattern), Done: g.start})
		},
	},
	{
		Name: "export", Keys: "ctrl+s", Help: "Write the report", Hint: says("report"), When: hasResults,
		Run: func(g *gallery) {
			client := g.Workspace.Client
			life := g.Life
			document := g.review.Outcome.Report()
			share.Report(func(w io.Writer) error { return client.WriteReport(life, w, document) }).Ask(g.Host)
		},
	},
	{
		Name: "next-item",
		Keys: "space",
		Help: "Next item, also when one is open",
		When: isOnItem,
		Run:  func(g *gallery) { g.step(1) },
	},
	{
		Name: "previous-item",
		Keys: "backspace",
		Help: "Previous item",
		When: isOnItem,
		Run:  func(g *gallery) { g.step(-1) },
	},
	move("right", "l, right", "Right", func(*grid.Grid) int { return 1 }),
	move("left", "h, left", "Left", func(*grid.Grid) int { return -1 }),
	move("down", "j, down", "Down", (*grid.Grid).Columns),
	move("up", "k, up", "Up", func(g *grid.Grid) int { return -g.Columns() }),
	move("page-down", "pgdown, ctrl+d", "A page down", (*grid.Grid).PerPage),
	move("page-up", "pgup, ctrl+u", "A page up", func(g *grid.Grid) int { return -g.PerPage() }),
	move("top", "g, home", "First", func(g *grid.Grid) int { return -g.Cursor() }),
	move("bottom", "G, end", "Last", (*grid.Grid).Count),
})

// A tileSource shares the item that has the cursor.
type tileSource struct{ *gallery }

func (s tileSource) File() *result.File {
	if item := s.current(); item != nil {
		return item.MainPart.File()
	}
	return nil
}

func (s tileSource) CopyValue() {
	var value jsondoc.Value
	if item := s.current(); item != nil && item.Result != nil {
		value = item.Result.JSON
	}
	share.CopyJSON(s.Host, "the result", value)
}

func (s tileSource) CopyPath() {
	if file := s.File(); file != nil {
		share.CopyFilePath(s.Host, file)
		return
	}
	id := ""
	if item := s.current(); item != nil {
		id = item.ID()
	}
	share.CopyText(s.Host, render.Excerpt(id), id)
}

func (tileSource) Exporter() (export func(), isHinted bool) { return nil, false }
