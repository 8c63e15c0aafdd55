package history_test

import (
	"testing"
	"time"

	"mcploupe/app"
	"mcploupe/mcpconn"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/teatest/rig"
	"mcploupe/ui/history"
)

func sales(r *rig.Rig, quarter string) *rig.Rig {
	r.Workspace.Sender.Start(r.Call(app.Tool, "sales_by_region", `{"quarter":"`+quarter+`"}`))
	return r.Idle()
}

func mount(t *testing.T) *rig.Rig { return rig.Mount(t, mcpconn.Target{Demo: true}, history.Section) }

func TestARunThatTheScreenDidNotStartIsShownAsItGoes(t *testing.T) {
	t.Parallel()
	r := mount(t).See("Nothing here")
	exchange := app.Exchange{
		Entry: &app.Entry{Key: app.Key{Kind: app.Tool, ID: "theirs"}, Name: "theirs"}, Started: time.Now(),
	}
	run := r.Workspace.Runs.Begin(exchange, func() {})
	run.NoteProgress(result.Progress{Done: 1, Total: 4})
	r.Idle().See("› .*theirs", "25%")
	exchange.Result = &result.Result{Structured: jsondoc.MustParse(`{"answer":42}`), JSON: jsondoc.NewObject()}
	r.Workspace.Runs.End(run, exchange)
	r.Idle().See("theirs +✓", "answer +│ 42")
}

func TestTheCursorStaysOnItsRunUnlessThatIsSentAgain(t *testing.T) {
	t.Parallel()
	sales(sales(mount(t), "Q1"), "Q2").See("› .*Q1", "2 of 2").Press("r").See("› .*Q1", "1 of 3")
}

func TestCompareUsesTheMarkedRun(t *testing.T) {
	t.Parallel()
	r := sales(sales(sales(mount(t), "Q1"), "Q2"), "Q3")
	r.Press("m", "g", "c").See(`- .*"Q1"`, `\+ .*"Q3"`, `!"Q2"`)
}

func TestASavedCallAsksBeforeItReplacesOne(t *testing.T) {
	t.Parallel()
	r := sales(mount(t), "Q1").Press("b", "first", "enter").See("Saved the call first")
	r.Press("b", "first", "enter").See("This server already has a call named first")
}
