package graphics

import (
	"bytes"
	"image"
	"image/color"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"
	xsixel "github.com/charmbracelet/x/ansi/sixel"

	"mcploupe/render"
)

func probeOf(environment, answers string) *Probe {
	p := &Probe{Getenv: uv.Environ(strings.Fields(environment)).Getenv, HasColour: true}
	var decoder uv.EventDecoder
	for rest := []byte(answers); len(rest) > 0; {
		used, event := decoder.Decode(rest)
		p.Note(event)
		rest = rest[used:]
	}
	return p
}

func TestChoice(t *testing.T) {
	const kittyOK, cell, plain, withSixel = "\x1b_Gi=31;OK\x1b\\", "\x1b[6;18;9t", "\x1b[?62;22c", "\x1b[?62;4;22c"
	named := func(name string) string { return "\x1bP>|" + name + "\x1b\\" }
	for _, c := range []struct {
		environment, answers string
		tmux                 Tmux
		want                 render.Protocol
	}{
		{answers: kittyOK + named("kitty(0.41.1)") + cell + plain, want: render.KittyPlaceholders},
		{answers: kittyOK + named("ghostty 1.1") + plain, want: render.KittyPlaceholders},
		{answers: kittyOK + named("kitty(0.26.5)") + cell + plain, want: render.KittyDirect},
		{answers: kittyOK + named("Konsole 22.12") + cell + withSixel, want: render.KittyDirect},
		{answers: kittyOK + named("xterm.js(6.1.0)") + cell + withSixel, want: render.ITerm2},
		{answers: named("xterm.js(6.1.0)") + plain, want: render.HalfBlocks},
		{answers: kittyOK + named("iTerm2 3.6.1") + cell + withSixel, want: render.ITerm2},
		{environment: "LC_TERMINAL=iTerm2", answers: kittyOK + withSixel, want: render.ITerm2},
		{answers: kittyOK + named("WezTerm 20240203") + cell + withSixel, want: render.ITerm2},
		{
			environment: "TERM_PROGRAM=vscode", answers: kittyOK + named("kitty(0.26.5)") + plain,
			want: render.KittyDirect,
		},
		{environment: "KONSOLE_VERSION=221203", answers: kittyOK + cell + withSixel, want: render.KittyDirect},
		{answers: kittyOK + named("unheard of") + cell + withSixel, want: render.Sixel},
		{answers: kittyOK + named("unheard of") + cell + plain, want: render.KittyDirect},
		{answers: named("iTerm2 3.5") + withSixel, want: render.ITerm2},
		{environment: "TERM_PROGRAM=vscode", answers: withSixel, want: render.ITerm2},
		{environment: "TERM=mlterm", answers: "\x1b[6;20;10t" + withSixel, want: render.Sixel},
		{environment: "TERM_PROGRAM=vscode", answers: plain, want: render.HalfBlocks},
		{answers: named("XTerm(379)") + cell + withSixel, want: render.Sixel},
		{answers: withSixel, want: render.HalfBlocks},
		{answers: kittyOK + cell, want: render.HalfBlocks},
		{environment: "TERM=tmux-256color", answers: cell + withSixel, want: render.HalfBlocks},
		{
			environment: "TMUX=1", tmux: Tmux{Terminal: "kitty(0.41.1)", Passthrough: true},
			want: render.KittyPlaceholders,
		},
		{environment: "TMUX=1", tmux: Tmux{Terminal: "kitty(0.41.1)"}, want: render.HalfBlocks},
		{
			environment: "TMUX=1", answers: withSixel, tmux: Tmux{Terminal: "XTerm(379)", Passthrough: true},
			want: render.HalfBlocks,
		},
	} {
		p := probeOf(c.environment, c.answers)
		p.Tmux = c.tmux
		if display, reason := p.Choose(Auto); display.Protocol != c.want {
			t.Errorf("%+q: %v, since %s", c.environment+c.answers, display.Protocol, reason)
		}
	}
	display, _ := probeOf("", cell+"\x1b[?1;0;16S\x1b[?2;0;800;480S"+plain).Choose("sixel")
	if want := (render.Display{Protocol: render.Sixel, Cell: image.Pt(9, 18), SixelSize: image.Pt(800,
		480), SixelColours: 16}); display != want {
		t.Errorf("got %+v", display)
	}
}

func TestNothingIsAskedThatWouldShowOrRetitle(t *testing.T) {
	for _, environment := range []string{"TMUX=1", "TERM=screen-256color", "TERM_PROGRAM=Apple_Terminal"} {
		if queries := probeOf(environment, "").Queries(); strings.Contains(queries, "\x1b_") {
			t.Errorf("%s is asked %q", environment, queries)
		}
	}
}

func TestSixelDecodesToNearlyTheSamePicture(t *testing.T) {
	source := image.NewRGBA(image.Rect(0, 0, 90, 50))
	for i := range 90 * 50 {
		source.SetRGBA(i%90, i/90, color.RGBA{uint8(2 * (i % 90)), uint8(4 * (i / 90)), 200, 0xff})
	}
	picture := Encode(source, render.Display{Protocol: render.Sixel, Cell: image.Pt(9, 17)}, false)
	for _, c := range []struct{ firstRow, rows, top, height int }{{0, picture.Rows, 0, 50}, {1, 1, 17, 12}} {
		data := strings.TrimSuffix(strings.TrimPrefix(picture.Paint(c.firstRow, c.rows), "\x1bP0;1q"), "\x1b\\")
		decoded, err := new(xsixel.Decoder).Decode(bytes.NewReader([]byte(data)))
		if err != nil || decoded.Bounds().Size() != image.Pt(90, c.height) {
			t.Fatalf("%v, %v", decoded.Bounds(), err)
		}
		for i := range 90 * c.height {
			got, want := color.RGBAModel.Convert(decoded.At(i%90, i/90)).(color.RGBA), source.RGBAAt(i%90, c.top+i/90)
			if max(got.R, want.R)-min(got.R, want.R) > 16 || max(got.G, want.G)-min(got.G, want.G) > 16 {
				t.Fatalf("pixel %d is %v, want %v", i, got, want)
			}
		}
	}
}

func TestAVSCodeUserIsToldOfTheSetting(t *testing.T) {
	const plain = "\x1b[?1;2c"
	for _, probe := range []*Probe{
		probeOf("TERM_PROGRAM=vscode", plain), probeOf("", "\x1bP>|xterm.js(6.1.0)\x1b\\"+plain),
	} {
		if _, reason := probe.Choose(Auto); !strings.Contains(reason, "terminal.integrated.enableImages") {
			t.Errorf("the reason is %q", reason)
		}
	}
}

func TestIDsFitASignedNumber(t *testing.T) {
	for range 1000 {
		if id := RandomID(); max(id, id.Next()) >= 1<<31 {
			t.Fatalf("got %d", id)
		}
	}
}
