package resultview_test

import (
	"testing"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/teatest/rig"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/resultview"
)

// A list has one entry selected.
type list struct {
	*rig.Rig
	entry *app.Entry
}

func (l list) Show(render.Size) {
	l.Detail.Follow(resultview.Subject{Entry: l.entry, Run: l.Workspace.Runs.Latest(l.entry.Key), IsUsersChoice: true})
}
func (list) Hide()                  {}
func (list) Draw(bool) pane.View    { return pane.View{} }
func (list) Actions() []keys.Action { return nil }

func selecting(r *rig.Rig, tool string) *rig.Rig {
	r.Pane, r.Stack.IsFocused = list{r, r.Call(app.Tool, tool, "").Entry}, false
	return r.Idle()
}

func TestAFormKeepsItsDraftWhileTheSelectionMoves(t *testing.T) {
	t.Parallel()
	r := selecting(rig.Demo(t), "get_user").Press("enter", "43")
	selecting(r, "void_order").See("!arguments ─")
	selecting(r, "get_user").Press("enter", "ctrl+r").See(`\[Result\]`, "43").Press("yc").
		HasHandedOver(`{"user_id":43}`)
}

func TestADestructiveToolIsSentOnlyAfterYes(t *testing.T) {
	t.Parallel()
	r := selecting(rig.Demo(t), "void_order").Press("enter", "1", "ctrl+r").See(`Run void_order\?`).Press("enter", "n")
	if len(r.Workspace.Runs.Kept()) > 0 {
		t.Fatal("it was sent")
	}
	r.Press("ctrl+r", "a", "r").See("!Run void_order")
	if count := len(r.Workspace.Runs.Kept()); count != 2 {
		t.Errorf("it was sent %d times", count)
	}
}

func TestALateAnswerDoesNotLandOnAnotherEntry(t *testing.T) {
	t.Parallel()
	r := rig.Demo(t)
	r.Workspace.Sender.Start(r.Call(app.Tool, "sales_by_region", `{"quarter":"Q1"}`))
	selecting(r, "get_user").See(`\[About\]`)
	selecting(r, "sales_by_region").See(`\[Result\]`)
}
