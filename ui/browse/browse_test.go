package browse_test

import (
	"testing"

	"mcploupe/app"
	"mcploupe/mcpconn"
	"mcploupe/teatest/rig"
	"mcploupe/teatest/servers/interactive"
	"mcploupe/ui/browse"
	"mcploupe/ui/section"
)

func TestRestingOnAResourceReadsItOnlyWhilePreviewsAreOn(t *testing.T) {
	t.Parallel()
	r := rig.Mount(t, mcpconn.Target{Demo: true}, browse.Resources).See("› welcome.md", `customers +\{…\}`, `\[About\]`)
	r.Press("p").See(`\[Result\]`, "Things to try")
	if len(r.Workspace.Runs.Kept()) > 0 {
		t.Error("a preview is in the history")
	}
	if count := r.Pane.(section.Section).Count(); count != "9+1" {
		t.Errorf("the count is %s", count)
	}
}

func TestTheCursorKeepsItsEntryWhenTheListChanges(t *testing.T) {
	t.Parallel()
	r := rig.Mount(t, rig.Serve(t, interactive.Handler()), browse.Tools).Press("j").See("› caption", "2 of 7")
	r.Workspace.Sender.Start(r.Call(app.Tool, "grow", `{}`))
	r.Idle().Press("ctrl+r").See("› caption", "3 of 8")
}
