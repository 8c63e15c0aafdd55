package pager

import (
	"slices"
	"sync/atomic"
	"testing"

	"mcploupe/app/task"
	"mcploupe/render"
	"mcploupe/render/page"
)

func TestAPageIsBuiltOnceWhateverInterruptsItsLayout(t *testing.T) {
	wide, narrow := render.Size{Width: 40, Height: 5}, render.Size{Width: 4 + gutter, Height: 5}
	for name, interrupt := range map[string]func(*Pager){
		"a resize":             func(*Pager) {},
		"leaving and a return": (*Pager).Hide,
	} {
		t.Run(name, func(t *testing.T) {
			tasks := task.NewRunner()
			defer tasks.Close()
			var builds atomic.Int32
			begun, finish := make(chan struct{}, 2), make(chan struct{})
			p := New(tasks, func() page.Page {
				builds.Add(1)
				begun <- struct{}{}
				<-finish
				return page.Page{{Content: render.Paragraph(render.Plain, "one two")}}
			})
			p.Show(wide)
			<-begun
			interrupt(p)
			p.Show(narrow)
			close(finish)
			for tasks.Busy(layoutSlot) {
				done, _ := tasks.Next()
				tasks.Apply(done)
			}
			var shown []string
			for _, line := range p.Lines(false) {
				shown = append(shown, line.String())
			}
			if want := []string{"  one", "  two"}; builds.Load() != 1 || !slices.Equal(shown, want) {
				t.Errorf("%d builds show %q, want one that shows %q", builds.Load(), shown, want)
			}
		})
	}
}
