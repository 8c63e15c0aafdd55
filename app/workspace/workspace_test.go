package workspace_test

import (
	"fmt"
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

func TestListsAndWatchesFollowTheServer(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Serve(t, interactive.Handler()))
	w, read := r.Workspace, r.Call(app.Resource, interactive.Counter, "")
	w.Watches.Toggle(interactive.Counter)
	r.Idle()
	w.Sender.Start(r.Call(app.Tool, "bump", `{}`))
	w.Sender.Start(r.Call(app.Tool, "grow", `{}`))
	latest := ""
	r.Until(func() bool {
		w.Watches.RereadIfStale(read.ID, read, func(update *workspace.Run) {
			latest = update.Result.Parts[0].Text.Str()
		})
		return latest == "count is 1" && w.Lists.Of(app.Tool).Find(app.Key{Kind: app.Tool, ID: "added"}) != nil
	})
}
