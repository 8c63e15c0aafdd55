package ui

import (
	"slices"

	"mcploupe/app"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/question"
	"mcploupe/ui/resultview"
	"mcploupe/ui/section"
	"mcploupe/ui/slides"
	"mcploupe/ui/terminal"
)

// A serverScreen is the panes of one server. From the bottom up its layers are a section with the stack
// beside it, a presentation, and a question. The top layer has the keyboard.
type serverScreen struct {
	host       *pane.Host
	terminal   *terminal.Terminal
	pickServer func()

	sections []section.Section
	current  int
	detail   *resultview.Detail
	slides   *slides.Presentation // nil unless presenting
	question *question.Pane       // nil unless asked
	// shown is the pane that was last given the right side, or the whole window.
	shown pane.Pane
	chord keys.Chord
	// isUsed is set once the user has done anything. Until then the screen goes where the entries are.
	isUsed bool
}

func newServerScreen(host *pane.Host, terminal *terminal.Terminal, pickServer func()) *serverScreen {
	host.Stack = &pane.Stack{}
	s := &serverScreen{host: host, terminal: terminal, pickServer: pickServer, detail: resultview.New(host)}
	enter := func(wanted section.Section) {
		s.enter(slices.Index(s.sections, wanted))
		s.settle()
	}
	for _, spec := range sections {
		s.sections = append(s.sections,
			spec.New(section.Context{Host: host, Detail: s.detail, Enter: enter, Reveal: s.reveal}))
	}
	return s
}

// enter makes a section the current one, and gives it the focus.
func (s *serverScreen) enter(index int) {
	stack, isWide := s.host.Stack, sections[index].IsWide
	stack.IsAlone, stack.IsFocused, stack.IsZoomed = isWide, isWide, false
	if index == s.current {
		return
	}
	if list := s.list(); list != nil {
		list.Hide()
	}
	s.detail.Leave()
	s.current = index
	if isWide {
		stack.Reset(s.sections[index])
	}
	if restarter, ok := s.sections[index].(section.Restarter); ok {
		restarter.Restart()
	}
}

// list returns the pane on the left, or nil.
func (s *serverScreen) list() pane.Pane {
	if sections[s.current].IsWide {
		return nil
	}
	return s.sections[s.current]
}

// firstCatalogue returns the index of the first section of entries that passes a test, or else 0.
func (s *serverScreen) firstCatalogue(passes func(section.Catalogue) bool) int {
	return max(0, slices.IndexFunc(s.sections, func(each section.Section) bool {
		catalogue, ok := each.(section.Catalogue)
		return ok && passes(catalogue)
	}))
}

// reveal selects an entry. The list is shown first, since it needs its height to scroll, and again afterwards,
// so that the caller finds the entry's pane on the stack.
func (s *serverScreen) reveal(key app.Key) {
	s.enter(s.firstCatalogue(func(c section.Catalogue) bool { return c.Lists(key.Kind) }))
	s.settle()
	s.sections[s.current].(section.Catalogue).Select(key)
	s.noteInput()
	s.detail.Restart()
	s.settle()
}

func (s *serverScreen) noteInput() {
	s.isUsed = true
	if listener, ok := s.sections[s.current].(section.Listener); ok {
		listener.NoteInput()
	}
}

func (s *serverScreen) present() { s.slides = slides.New(s.host) }

// top returns the pane of the top layer. Of a section, that is the stack.
func (s *serverScreen) top() pane.Pane {
	switch {
	case s.question != nil:
		return s.question
	case s.slides != nil:
		return s.slides
	}
	return s.host.Stack
}

func (s *serverScreen) isBrowsing() bool { return s.top() == s.host.Stack }

func (s *serverScreen) settle() {
	s.settleLayers()
	if !s.isUsed {
		s.enter(s.firstCatalogue(section.Catalogue.HasEntries))
	}
	areas := s.layout()
	if list := s.list(); list != nil {
		list.Show(areas.list.inside())
	}
	s.detail.Settle()
	if s.shown != nil && s.shown != s.top() {
		s.shown.Hide()
	}
	s.shown = s.top()
	if areas.main.Width > 0 {
		s.shown.Show(s.terminal.WithDisplay(areas.main.inside()))
	}
}

// settleLayers closes those that are over, and shows the next question once no dialog has the keyboard.
func (s *serverScreen) settleLayers() {
	if s.slides != nil && s.slides.IsOver() {
		s.slides = nil
	}
	if s.question != nil && !s.question.IsOpen() {
		s.question = nil
		s.host.Dialogs.ClosePushed() // none was open when it came, so these are its own
	}
	if open := s.host.Workspace.Questions.Open(); s.question == nil && len(open) > 0 && s.host.Dialogs.Top() == nil {
		cancellable := s.detail.Cancellable
		if s.slides != nil {
			cancellable = s.slides.Cancellable
		}
		s.question, s.chord = question.New(s.host, open[0], cancellable), ""
	}
}
