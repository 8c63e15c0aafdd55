package dialog

import (
	"slices"
	"testing"

	tea "charm.land/bubbletea/v2"

	"mcploupe/ui/widget"
)

func TestBackgroundWorkWaitsBelowAnOpenDialog(t *testing.T) {
	t.Parallel()
	var s Stack
	var events []string
	followUp, late := &Notice{Title: "follow-up"}, &Notice{Title: "late"}
	s.Push(&Prompt{Input: widget.NewInput(""), Done: func(text string) {
		events = append(events, text)
		s.Push(followUp)
	}})
	s.Key(tea.KeyPressMsg{Code: 'a', Text: "a"})
	s.Queue(late)
	s.Paste("b")
	for range 3 {
		s.Key(tea.KeyPressMsg{Code: tea.KeyEnter})
		if top, ok := s.Top().(*Notice); ok {
			events = append(events, top.Title)
		}
	}
	if !slices.Equal(events, []string{"ab", "follow-up", "late"}) || s.Top() != nil {
		t.Errorf("got %q", events)
	}
}
