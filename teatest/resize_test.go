//go:build unix

package teatest

import (
	"slices"
	"testing"

	"github.com/charmbracelet/x/vt"

	"mcploupe/teatest/servers/faulty"
)

func TestAnITerm2PictureIsSentAgainAfterAResize(t *testing.T) {
	t.Parallel()
	type painting struct {
		x, y int
		data string
	}
	var paintings []painting
	p := onTerminal(t, binary(t,
		slices.Concat([]string{"--graphics", "iterm2", "--"}, faulty.Command("-folder", flagFolder(t, 2)))...))
	latest := func() (last painting) {
		p.Inspect(func(*vt.Emulator) {
			if len(paintings) > 0 {
				last = paintings[len(paintings)-1]
			}
		})
		return last
	}
	p.See("200×100", "Resources 2").Press("?").See("─ Keys ─").Inspect(func(e *vt.Emulator) {
		e.RegisterOscHandler(1337, func(data []byte) bool {
			paintings = append(paintings, painting{e.CursorPosition().X, e.CursorPosition().Y, string(data)})
			return true
		})
	})
	p.Press("esc").Until("it is drawn", func() bool { return latest().data != "" })
	first := latest()
	p.resize(136, 40)
	p.Until("it is drawn further right, under its facts", func() bool {
		x, y := p.Locate("image/png")
		return x > first.x && latest() == painting{x, y + 1, first.data}
	})
	p.Press("q")
	p.exitsWith(0)
}
