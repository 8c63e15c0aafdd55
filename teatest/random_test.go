package teatest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"mcploupe/mcpconn"
	"mcploupe/persist/settings"
	"mcploupe/ui"
)

var randomKeys = slices.Concat(strings.Split("jjjkkhllgGJK[]]+/?1234566inNeryp-=_sSx<>vVzZ#cm0$abufwPE界", ""),
	strings.Fields(
		"enter enter enter enter enter tab tab shift+tab esc esc esc space space up down left right backspace alt+up"),
	strings.Fields("ctrl+r ctrl+r ctrl+t ctrl+n ctrl+x ctrl+g ctrl+y ctrl+p ctrl+f ctrl+d ctrl+u ctrl+s ctrl+l"))

func TestRandomKeysNeverPanicHangOrOutgrowTheWindow(t *testing.T) {
	t.Chdir(t.TempDir()) // for exports
	for seed, size := range [][2]int{{80, 24}, {20, 5}, {3, 2}, {1, 1}, {64, 9}, {200, 60}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			t.Parallel()
			pressRandomKeys(t, uint64(seed), size[0], size[1])
		})
	}
}

func FuzzKeys(f *testing.F) {
	f.Add(uint64(99), uint8(100), uint8(30))
	f.Fuzz(func(t *testing.T, seed uint64, width, height uint8) {
		t.Chdir(t.TempDir())
		pressRandomKeys(t, seed, int(width)+1, int(height%60)+1)
	})
}

func pressRandomKeys(t *testing.T, seed uint64, width, height int) {
	s, hasSize := newSetup(t, mcpconn.Target{Demo: true}), false
	s.width, s.height = width, height
	s.watch = func(model tea.Model, msg tea.Msg) {
		_, isSize := msg.(tea.WindowSizeMsg)
		frame := model.View().Content
		if hasSize && (strings.Count(frame, "\n") >= height || slices.ContainsFunc(strings.Split(frame, "\n"),
			func(line string) bool { return ansi.StringWidth(line) > width })) {
			t.Errorf("a frame is larger than the window:\n%s", frame)
		}
		hasSize = hasSize || isSize
	}
	j, random := s.launch(t), rand.New(rand.NewPCG(seed, 0))
	for range 600 {
		switch x, y := random.IntN(width)+1, random.IntN(height)+1; random.IntN(30) {
		case 0:
			j.Press(fmt.Sprintf("\x1b[<%d;%d;%dM", []int{0, 0, 64, 65}[random.IntN(4)], x, y)) // a click, or the wheel
		case 1:
			j.Paste("two\nlines\a")
		case 2:
			j.Press(":", "esc") // it could pick Quit
		case 3:
			j.Drain() // so that some keys meet answers
		default:
			j.Press(randomKeys[random.IntN(len(randomKeys))])
		}
	}
	hasQuit := func() bool {
		select {
		case <-j.quit:
			return true
		default:
			return false
		}
	}
	if hasQuit() {
		t.Fatal("it ended by itself")
	}
	j.Until("it quits", func() bool {
		go func() { _, _ = j.keys.Write([]byte("\x03")) }()
		return hasQuit()
	})
}

func TestKeysFromTheSettings(t *testing.T) {
	t.Parallel()
	s := newSetup(t, mcpconn.Target{Demo: true})
	var err error
	s.keymap, err = ui.NewKeymap(map[string]settings.Keys{
		"down": {"n"}, "tools": {"gt"}, "find": {"Ctrl+K"}, "quit": {"shift+q"}, "back": {"b"},
	})
	if err != nil {
		t.Fatal(err)
	}
	j := s.launch(t)
	j.See("Tools 8", "1 of 10", `ctrl\+k find`, "Q quit").Press("q", "j", "n").See("2 of 10").Press("g").
		See("gt tools").Press("t").See("sales_by_region", "1 of 8")
	j.Press("enter").See("months", "esc back").Press("esc", "tab").See("b back").Press("b")
	j.Press("ctrl+k").See("─ Find ─").Press("esc", "?").See(`n +Down +down`, `home +Top`).Press("esc", "Q")
	<-j.quit
}
