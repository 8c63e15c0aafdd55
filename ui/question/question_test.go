package question_test

import (
	"strings"
	"testing"

	"mcploupe/app"
	"mcploupe/app/workspace"
	"mcploupe/teatest/rig"
	"mcploupe/teatest/servers/interactive"
	"mcploupe/ui/question"
)

// ask calls a tool, and shows its question before that takes keys.
func ask(t *testing.T, tool, arguments string) (*rig.Rig, *question.Pane, *workspace.Run) {
	r := rig.New(t, rig.Serve(t, interactive.Handler()))
	run := r.Workspace.Sender.Start(r.Call(app.Tool, tool, arguments))
	r.Until(func() bool { return len(r.Workspace.Questions.Open()) > 0 })
	p := question.New(r.Host, r.Workspace.Questions.Open()[0], r.Workspace.Runs.NewestActive)
	r.Pane = p
	return r, p, run
}

func TestKeysThatWereOnTheirWayAreNoAnswer(t *testing.T) {
	t.Parallel()
	r, p, run := ask(t, "order", `{}`)
	r.Tap("9").Tap("esc").Until(p.IsArmed).Tap("3").Press("ctrl+r")
	if heard := run.Result.Parts[0].Text.Str(); !strings.Contains(heard, `"size":3}`) || p.IsOpen() {
		t.Error(heard)
	}
}

func TestAnAddressIsOpenedOnlyOnItsKey(t *testing.T) {
	t.Parallel()
	r, p, run := ask(t, "pay", `{"url":"https://pay.example/1"}`)
	r.Until(p.IsArmed).Tap("enter").Tap("y")
	if !p.IsOpen() {
		t.Fatal("it was answered")
	}
	r.Press("o").HasHandedOver("https://pay.example/1")
	if heard := run.Result.Parts[0].Text.Str(); !strings.Contains(heard, "accept") {
		t.Error(heard)
	}
}

func TestCancellingTheRequestWithdrawsItsQuestion(t *testing.T) {
	t.Parallel()
	r, p, run := ask(t, "order", `{}`)
	run.Cancel()
	r.Until(func() bool { return !p.IsOpen() && run.Ending() == app.StatusCancelled })
}
