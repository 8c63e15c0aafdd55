package ui

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"mcploupe/persist/settings"
	"mcploupe/render"
	"mcploupe/ui/argsform"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/question"
	"mcploupe/ui/resultview"
	"mcploupe/ui/slides"
)

// NewKeymap returns the table of all the panes' actions, with the user's keys in place.
func NewKeymap(chosen map[string]settings.Keys) (*keys.Keymap, error) {
	entries := slices.Concat(question.Keys, slides.Keys)
	for _, spec := range sections {
		entries = append(entries, spec.Keys...)
	}
	entries = slices.Concat(entries, pane.Motions.Entries, resultview.Keys, goKeys.Entries, argsform.Keys,
		alwaysKeys.Entries)
	return keys.NewKeymap(entries, chosen)
}

type spec = keys.Spec[*serverScreen]

var goKeys, alwaysKeys keys.Table[*serverScreen]

// The tables are made here, since their actions lead back to them.
func init() {
	goKeys = keys.NewTable(keys.Go, append(goSpecs(), sectionSpecs()...))
	alwaysKeys = keys.NewTable(keys.Always, []spec{
		{Name: "help", Keys: "?, f1", Help: "Show the keys", WorksInForms: true, Run: showHelp},
		{
			Name: "palette", Keys: ":", Help: "Open the command palette", IsMotion: true,
			Run: func(s *serverScreen) { s.host.Dialogs.Push(keys.Palette(s.offer, s.host.Tasks)) },
		},
		{Name: "suspend", Keys: "ctrl+z", Help: "Suspend", Run: func(s *serverScreen) { s.host.Do(tea.Suspend) }},
		{Name: "quit", Keys: "q, ctrl+c", Help: "Quit", Run: func(s *serverScreen) { s.host.Do(tea.Quit) }},
	})
}

func goSpecs() []spec {
	return []spec{
		{
			Name: "back", Keys: "esc", Help: "Back; a form keeps its draft", WorksInForms: true,
			Run: func(s *serverScreen) { s.host.Stack.Back() },
			Hint: func(s *serverScreen) string {
				stack := s.host.Stack
				return render.OnlyIf(stack.IsFocused && (!stack.IsAlone || len(stack.Panes()) > 1), "back")
			},
		},
		{
			Name: "pane", Keys: "tab, shift+tab", Help: "Change pane",
			When: func(s *serverScreen) bool { return !s.host.Stack.IsAlone },
			Run:  func(s *serverScreen) { s.host.Stack.IsFocused = !s.host.Stack.IsFocused },
		},
		{
			Name: "zoom", Keys: "+", Help: "Zoom the result to the whole window",
			Run: func(s *serverScreen) {
				s.host.Stack.IsZoomed = !s.host.Stack.IsZoomed
				s.host.Stack.IsFocused = true
			},
		},
		{
			Name: "present",
			Keys: "P",
			Help: "Present the saved calls, or those of a recording",
			Run:  (*serverScreen).present,
		},
		{Name: "servers", Keys: "@", Help: "Switch to another server", Run: func(s *serverScreen) { s.pickServer() }},
		{
			Name: "server", Keys: "i", Help: "Show the server's instructions and details",
			Run: func(s *serverScreen) { s.detail.ShowServer() },
		},
	}
}

func sectionSpecs() (specs []spec) {
	for i, each := range sections {
		specs = append(specs, spec{
			Name: strings.ToLower(each.Name), Keys: strconv.Itoa(i + 1), Help: "Go to " + each.Name,
			Run: func(s *serverScreen) { s.enter(i) },
		})
	}
	return specs
}

func showHelp(s *serverScreen) {
	keymap, dialogs := s.host.Keys, &s.host.Dialogs
	switch {
	case s.question != nil:
		dialogs.Push(keymap.HelpOn(keys.Questions, keys.Form, keys.Always))
	case s.slides != nil:
		dialogs.Push(keymap.HelpOn(keys.Slides, keys.Always))
	case s.mode() == keys.Filling:
		dialogs.Push(keymap.HelpOn(keys.Form, keys.Always))
	default:
		dialogs.Push(keymap.Help(sections[s.current].Name))
	}
}
