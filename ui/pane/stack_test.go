package pane

import (
	"fmt"
	"strings"
	"testing"

	"mcploupe/render"
	"mcploupe/ui/keys"
)

// A card notes what is done to it.
type card struct {
	name string
	log  *[]string
}

func (c card) Title() string          { return c.name }
func (c card) Show(render.Size)       { *c.log = append(*c.log, "show "+c.name) }
func (c card) Hide()                  { *c.log = append(*c.log, "hide "+c.name) }
func (c card) Draw(bool) View         { return View{} }
func (c card) Actions() []keys.Action { return nil }

func TestAPaneIsHiddenBeforeTheNextIsShown(t *testing.T) {
	t.Parallel()
	var log []string
	s, size := &Stack{IsFocused: true}, render.Size{Width: 40}
	s.Reset(card{"a", &log})
	s.Show(size)
	s.Push(card{"b", &log})
	s.Show(size)
	got := strings.Join(log, ", ") + "; " + s.Draw(true).Frame.TopLeft.String()
	if got != "show a, hide a, show b; a › b" {
		t.Errorf("got %s", got)
	}
}

func TestBackUndoesOneStepAtATime(t *testing.T) {
	t.Parallel()
	s := &Stack{IsFocused: true, IsZoomed: true}
	s.Reset(card{name: "a"})
	s.Push(card{name: "b"})
	for _, want := range []string{"a true true", "a false true", "a false false", "a false false"} {
		s.Back()
		if got := fmt.Sprint(s.Top().Title(), " ", s.IsZoomed, s.IsFocused); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
