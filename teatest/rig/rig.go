// Package rig runs one pane, or a workspace alone, against a real server but with no terminal and no root.
package rig

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/app/task"
	"mcploupe/app/workspace"
	"mcploupe/mcpconn"
	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/result/jsondoc"
	"mcploupe/ui"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/resultview"
	"mcploupe/ui/section"
)

// Size is the room that a pane gets.
var Size = render.Size{Width: 80, Height: 20}

// A Rig is a host with a connected workspace. It is its own desktop.
type Rig struct {
	section.Context
	t *testing.T
	// Pane, if it is set, is shown and gets keys before the stack does.
	Pane  pane.Pane
	chord keys.Chord
	// Outside is what was last opened or copied.
	Outside string
}

// Demo returns a rig for the built-in server.
func Demo(t *testing.T) *Rig { return New(t, mcpconn.Target{Demo: true}) }

// New returns a rig for a server, once that has given its lists. Previews of resources are off.
func New(t *testing.T, target mcpconn.Target) *Rig {
	r := Unstarted(t, target)
	r.Workspace.Start()
	return r.Idle()
}

// Unstarted is New for a test that starts the workspace itself.
func Unstarted(t *testing.T, target mcpconn.Target) *Rig {
	keymap, err := ui.NewKeymap(nil)
	if err != nil {
		t.Fatal(err)
	}
	r := &Rig{t: t}
	r.Host = &pane.Host{
		Tasks: task.NewRunner(), Keys: keymap, Holds: pane.Holds{}, Stack: &pane.Stack{},
		Preferences: pane.Preferences{ReadsOnlyOnEnter: true, Allowed: map[pane.AllowedTool]bool{}},
		Environment: pane.Environment{Life: t.Context(), Desktop: desktop{r}, Previews: &doc.Env{MaxPixels: 1 << 24}},
	}
	r.Workspace = workspace.New(r.Tasks, workspace.Options{Config: app.Config{
		Target: target, SaveDir: t.TempDir(), DataDir: t.TempDir(), Limits: app.DefaultLimits, Previews: r.Previews,
	}})
	r.Detail = resultview.New(r.Host)
	t.Cleanup(func() {
		r.Tasks.Close()
		r.Workspace.Client.Close()
	})
	return r
}

type desktop struct{ rig *Rig }

func (d desktop) Copy(text string)            { d.rig.Outside = text }
func (d desktop) Browse(address string) error { return d.Open(address) }

func (d desktop) Open(path string) error {
	d.rig.Outside = path
	return nil
}

// Mount returns a rig that has a section, and whose server has given its lists.
func Mount(t *testing.T, target mcpconn.Target, spec section.Spec) *Rig {
	r := Unstarted(t, target)
	mounted := spec.New(r.Context)
	r.Stack.IsAlone, r.Stack.IsFocused = spec.IsWide, spec.IsWide
	if spec.IsWide {
		r.Stack.Reset(mounted)
	} else {
		r.Pane = mounted
	}
	if restarter, ok := mounted.(section.Restarter); ok {
		restarter.Restart()
	}
	r.Workspace.Start()
	return r.Idle()
}

// Call returns a call of a listed entry. Its arguments are JSON, or empty.
func (r *Rig) Call(kind app.Kind, id, arguments string) invoke.Call {
	r.t.Helper()
	entry := r.Workspace.Lists.Of(kind).Find(app.Key{Kind: kind, ID: id})
	if entry == nil {
		r.t.Fatalf("%s is not listed", id)
	}
	value, _ := jsondoc.Parse([]byte(arguments))
	return invoke.Of(entry, value)
}

func (r *Rig) panes() (panes []pane.Pane) {
	if r.Pane != nil {
		panes = append(panes, r.Pane)
	}
	if r.Stack.Top() != nil {
		panes = append(panes, r.Stack)
	}
	return panes
}

func (r *Rig) settle() {
	if r.Pane != nil {
		r.Pane.Show(Size)
	}
	if r.Stack.Top() != nil {
		r.Detail.Settle()
		r.Stack.Show(Size)
	}
}

// Until applies the results of background work until a condition holds.
func (r *Rig) Until(holds func() bool) *Rig {
	r.t.Helper()
	const patience = 30 * time.Second // spent only by a test that is failing
	for r.settle(); !holds(); r.settle() {
		results := make(chan task.Done, 1)
		go func() {
			done, _ := r.Tasks.Next()
			results <- done
		}()
		select {
		case done := <-results:
			r.Tasks.Apply(done)
		case <-time.After(patience):
			r.t.Fatalf("nothing more happens:\n%s", r.Text())
		}
	}
	return r
}

// Idle waits until all work is done.
func (r *Rig) Idle() *Rig {
	r.t.Helper()
	return r.Until(func() bool { return r.Tasks.IsIdle() && !r.Workspace.IsLoading() })
}

var keyCodes = map[string]rune{"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "space": tea.KeySpace}

// Keys returns a key by its name, or else one for each character of a text.
func Keys(name string) (pressed []tea.KeyPressMsg) {
	if letter, isControl := strings.CutPrefix(name, "ctrl+"); isControl {
		return []tea.KeyPressMsg{{Code: rune(letter[0]), Mod: tea.ModCtrl}}
	} else if code, isNamed := keyCodes[name]; isNamed {
		return []tea.KeyPressMsg{{Code: code}}
	}
	for _, character := range name {
		pressed = append(pressed, tea.KeyPressMsg{Code: character, Text: string(character)})
	}
	return pressed
}

// Press is Tap for several keys, and waits until all work is done after each.
func (r *Rig) Press(names ...string) *Rig {
	r.t.Helper()
	for _, name := range names {
		r.Tap(name).Idle()
	}
	return r
}

// Tap gives a key, or a text, to the top dialog or else to the panes.
func (r *Rig) Tap(name string) *Rig {
	for _, key := range Keys(name) {
		typist, takesText := r.Pane.(pane.Typist)
		if !takesText && r.Stack.IsFocused {
			typist, takesText = r.Stack.InView().(pane.Typist)
		}
		mode := keys.Browsing
		if takesText && typist.HasFields() {
			mode = keys.Filling
		}
		switch {
		case r.Dialogs.Top() != nil:
			r.Dialogs.Key(key)
		case takesText && typist.Claims(key):
			typist.Type(key)
		default:
			r.Keys.Offer(mode, r.actions()).Press(&r.chord, key.String())
		}
		r.settle()
	}
	return r
}

func (r *Rig) actions() (actions []keys.Action) {
	panes := r.panes()
	if stacked := r.Stack.Panes(); len(stacked) > 0 {
		panes = append(panes, stacked[0])
	}
	for _, p := range panes {
		if global, ok := p.(section.Global); ok {
			actions = append(actions, global.GlobalActions()...)
		}
	}
	for _, p := range r.panes() {
		actions = append(actions, p.Actions()...)
	}
	return append(actions, r.Detail.Actions()...)
}

// Text returns the panes, the top dialog and the toast, one below the other.
func (r *Rig) Text() string {
	var lines []render.Line
	for _, p := range r.panes() {
		view := p.Draw(true)
		lines = append(lines,
			view.Frame.Draw(view.Lines, render.Size{Width: Size.Width + 2, Height: Size.Height + 2})...)
	}
	if top := r.Dialogs.Top(); top != nil {
		lines = append(lines, top.Draw(Size)...)
	}
	var text strings.Builder
	for _, line := range append(lines, r.Toast) {
		text.WriteString(line.String() + "\n")
	}
	return text.String()
}

// See fails unless the text matches all the regular expressions. One that starts with ! must not match.
func (r *Rig) See(patterns ...string) *Rig {
	r.t.Helper()
	for _, pattern := range patterns {
		expression, isUnwanted := strings.CutPrefix(pattern, "!")
		if regexp.MustCompile(expression).MatchString(r.Text()) == isUnwanted {
			r.t.Fatalf("want %q in\n%s", pattern, r.Text())
		}
	}
	return r
}

// HasHandedOver fails unless what was last opened or copied has a text in it.
func (r *Rig) HasHandedOver(want string) *Rig {
	r.t.Helper()
	if !strings.Contains(r.Outside, want) {
		r.t.Fatalf("handed over %q, want %q", r.Outside, want)
	}
	return r
}

// Serve returns the target of a handler, which is served for the length of a test.
func Serve(t *testing.T, handler http.Handler) mcpconn.Target {
	server := httptest.NewServer(handler)
	t.Cleanup(func() { _ = server.Config.Close() }) // which does not wait for a client that is still listening
	address, err := mcpconn.ParseURL(server.URL + "/mcp")
	if err != nil {
		t.Fatal(err)
	}
	return mcpconn.Target{URL: address}
}
