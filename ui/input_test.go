package ui

import (
	"slices"
	"testing"

	tea "charm.land/bubbletea/v2"

	"mcploupe/app/task"
	"mcploupe/app/workspace"
	"mcploupe/ui/dialog"
	"mcploupe/ui/pane"
)

var (
	letter    = tea.KeyPressMsg{Code: 'j', Text: "j"}
	interrupt = tea.KeyPressMsg{Code: 'c', Mod: tea.ModCtrl}
	click     = tea.MouseClickMsg{Button: tea.MouseLeft}
	slowWork  = pane.Hold{Slot: "slow", Stopped: "Stopped."}
)

func heldQueue(t *testing.T) *inputQueue {
	host := &pane.Host{Tasks: task.NewRunner(), Holds: pane.Holds{}, Workspace: &workspace.Workspace{}}
	t.Cleanup(host.Tasks.Close)
	host.Hold(slowWork, func(t *task.Task) { <-t.Done() })
	return &inputQueue{host: host}
}

func wantReady(t *testing.T, q *inputQueue, want ...tea.Msg) {
	t.Helper()
	if got := slices.Collect(q.ready()); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAClickDoesNotOvertakeKeys(t *testing.T) {
	t.Parallel()
	q := heldQueue(t)
	q.add(letter)
	q.add(click)
	wantReady(t, q)
	q.host.Tasks.Stop(slowWork.Slot)
	wantReady(t, q, letter, click)
}

func TestCtrlCStopsWhatKeysAreWaitingFor(t *testing.T) {
	t.Parallel()
	q := heldQueue(t)
	q.add(letter)
	q.add(interrupt)
	wantReady(t, q)
	if q.host.Tasks.Busy(slowWork.Slot) || q.host.Toast.String() != slowWork.Stopped {
		t.Errorf("the work goes on, with the toast %q", q.host.Toast)
	}
	q.add(interrupt)
	wantReady(t, q, interrupt)
}

func TestCtrlCPassesAnEnterThatWaitsForASearch(t *testing.T) {
	t.Parallel()
	q := heldQueue(t)
	source := dialog.Source[int]{Search: dialog.Among(func(string) []int { return nil })}
	q.host.Dialogs.Push(dialog.NewPicker("", source, q.host.Tasks))
	q.add(tea.KeyPressMsg{Code: tea.KeyEnter})
	wantReady(t, q)
	q.add(interrupt)
	wantReady(t, q, interrupt)
}
