package slides_test

import (
	"testing"

	"mcploupe/app"
	"mcploupe/teatest/rig"
	"mcploupe/ui/slides"
)

func TestEachCallIsSentOnceWhenItsSlideIsReached(t *testing.T) {
	t.Parallel()
	r := rig.Demo(t)
	if slides.New(r.Host) != nil {
		t.Fatal("there is a presentation of nothing")
	}
	r.See("nothing to present")
	for label, quarter := range map[string]string{"1-spring": "Q2", "2-wrong": "Q9"} {
		call := r.Call(app.Tool, "sales_by_region", `{"quarter":"`+quarter+`"}`)
		if err := r.Workspace.Client.SaveCall(label, call.Entry, call.Arguments, nil, false); err != nil {
			t.Fatal(err)
		}
	}
	r.Workspace.History.LoadSavedCalls()
	p := slides.New(r.Idle().Host)
	r.Pane = p
	r.Idle().See("1 +Spring · quarter: Q2").Press("space").See("1 of 2", "Revenue|revenue").Press("h", "l")
	if count := len(r.Workspace.Runs.Kept()); count != 1 {
		t.Errorf("%d were sent", count)
	}
	r.Press("l").See("✕ It was not sent").Press("q")
	if !p.IsOver() {
		t.Error("it goes on")
	}
}
