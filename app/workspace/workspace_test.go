package workspace_test

import (
	"fmt"
	"net/http"
	"testing"

	"mcploupe/app"
	"mcploupe/app/workspace"
	"mcploupe/mcpconn"
	"mcploupe/teatest/rig"
	"mcploupe/teatest/servers/interactive"
)

const logo = "demo://brand/logo.png"

func TestEventsTellTheWayToALoadedServer(t *testing.T) {
	t.Parallel()
	r := rig.Unstarted(t, mcpconn.Target{Demo: true})
	var states []bool
	lists := map[app.Kind]bool{}
	r.Workspace.Subscribe(func(event workspace.Event) {
		switch event := event.(type) {
		case workspace.ConnectionChanged:
			states = append(states, r.Workspace.Connection.Session() != nil)
		case workspace.ListChanged:
			lists[event.Kind] = event.IsComplete
		}
	})
	r.Workspace.Start()
	r.Idle()
	if fmt.Sprint(states, lists) != "[false true] map[resource:true template:true tool:true prompt:true]" {
		t.Errorf("got %v and %v", states, lists)
	}
}

func TestAPreviewJoinsTheHistoryOnlyIfItIsKept(t *testing.T) {
	t.Parallel()
	r := rig.Demo(t)
	runs, entry := r.Workspace.Runs, r.Call(app.Resource, logo, "").Entry
	dropped := r.Workspace.Sender.Preview(entry, workspace.PreviewLimit{})
	runs.DropPreview(dropped)
	r.Idle()
	if runs.Latest(entry.Key) != nil || dropped.HasOutcome() {
		t.Error("a dropped preview has landed")
	}
	kept := r.Workspace.Sender.Preview(entry, workspace.PreviewLimit{})
	runs.Keep(kept)
	r.Idle()
	if records, _ := r.Workspace.Client.History(); len(records) != 1 || len(runs.Kept()) != 1 || kept.Record == nil {
		t.Errorf("%d records, %d runs", len(records), len(runs.Kept()))
	}
}

func TestAnOutcomeThatWasLetGoIsRecalled(t *testing.T) {
	t.Parallel()
	r := rig.Demo(t)
	first := r.Workspace.Sender.Start(r.Call(app.Tool, "sales_by_region", `{"quarter":"Q1"}`))
	r.Idle()
	sent := first.Exchange
	for range 500 {
		r.Workspace.Runs.End(r.Workspace.Runs.Begin(app.Exchange{Entry: sent.Entry}, func() {}), sent)
	}
	if first.HasOutcome() || first.Ending() != app.StatusOK {
		t.Fatal("the oldest outcome is still held")
	}
	r.Workspace.History.Recall(first, func() {})
	r.Idle()
	if first.Result.Structured != sent.Result.Structured {
		t.Errorf("got %s", first.Result.JSON.Raw())
	}
}

func TestAnUpdateBeforeTheWatchIsOpenIsNotMissed(t *testing.T) {
	t.Parallel()
	server, mayListen := interactive.Handler(), make(chan struct{})
	r := rig.New(t, rig.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.Header.Get("Mcp-Method") == "subscriptions/listen" {
			<-mayListen
		}
		server.ServeHTTP(w, request)
	})))
	w, read := r.Workspace, r.Call(app.Resource, interactive.Counter, "")
	latest := ""
	hasRead := func(want string) func() bool {
		return func() bool {
			w.Watches.RereadIfStale(read.ID, read, func(run *workspace.Run) { latest = run.Result.Parts[0].Text.Str() })
			return latest == want
		}
	}
	w.Watches.Toggle(read.ID)
	r.Until(hasRead("count is 0"))
	w.Sender.Start(r.Call(app.Tool, "bump", `{}`))
	r.Idle()
	close(mayListen)
	r.Until(hasRead("count is 1"))
}
