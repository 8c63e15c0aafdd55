package teatest

import (
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// idleProbe is a focus report, which the program has no use for. It queues behind the keys that were pressed.
const idleProbe = "\x1b[I"

// AnswerIdleProbes returns the filter that Idle needs in the program under test.
func (s *Screen) AnswerIdleProbes() func(tea.Model, tea.Msg) tea.Msg {
	s.idleFrames = make(chan *string, 1)
	return func(model tea.Model, msg tea.Msg) tea.Msg {
		if _, isProbe := msg.(tea.FocusMsg); !isProbe {
			return msg
		}
		var frame *string
		if model.(interface{ IsIdle() bool }).IsIdle() {
			frame = new(ansi.Strip(model.View().Content))
		}
		s.idleFrames <- frame
		return nil
	}
}

// Idle waits until every key so far has been acted on, the work that it led to is done, and that is on the
// screen. A request that the server has not answered is such work.
func (s *Screen) Idle() *Screen {
	s.t.Helper()
	return s.Until("the program is idle", func() bool {
		s.Press(idleProbe)
		select {
		case frame := <-s.idleFrames:
			return frame != nil && slices.Equal(strings.Fields(*frame), strings.Fields(s.Text()))
		case <-time.After(patience):
			return false
		}
	})
}

// Drain waits only until the program has read every key so far.
func (s *Screen) Drain() *Screen {
	s.t.Helper()
	s.Press(idleProbe)
	select {
	case <-s.idleFrames:
	case <-time.After(patience):
		s.t.Fatalf("the program reads no more keys\n%s", s.Text())
	}
	return s
}
