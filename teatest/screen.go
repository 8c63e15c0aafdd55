// Package teatest holds the end-to-end journeys, and the emulated terminal that they drive.
package teatest

import (
	"fmt"
	"image/color"
	"io"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
)

// patience is long because it is spent only by a test that is failing.
const patience = 30 * time.Second

// A Screen is an emulated terminal. Journeys press keys and wait for what they
// expect to see; they never sleep.
type Screen struct {
	t     testing.TB
	input *io.PipeReader
	keys  *io.PipeWriter

	mu       sync.Mutex
	emulator *vt.Emulator
	changed  chan struct{}
	// effects are what the terminal was made to do besides draw.
	effects []string

	// idleFrames gets the answer to each idleProbe: the frame if the program is idle, and otherwise nil.
	// It is nil for a program in another process.
	idleFrames chan *string
}

// NewScreen returns a terminal. The program under test reads from it and writes to it.
func NewScreen(t testing.TB, width, height int) *Screen {
	s := &Screen{t: t, emulator: vt.NewEmulator(width, height), changed: make(chan struct{}, 1)}
	s.input, s.keys = io.Pipe()
	s.emulator.SetCallbacks(vt.Callbacks{
		Bell:  func() { s.effects = append(s.effects, "bell") },
		Title: func(title string) { s.effects = append(s.effects, "title "+title) },
	})
	s.emulator.RegisterOscHandler(52, func(data []byte) bool {
		s.effects = append(s.effects, string(data))
		return true
	})
	// The emulator blocks until its replies are read, so they queue here.
	replies := make(chan string, 1024)
	go func() {
		defer close(replies)
		for buffer := make([]byte, 4096); ; {
			n, err := s.emulator.Read(buffer)
			if err != nil {
				return
			}
			replies <- string(buffer[:n])
		}
	}()
	go func() {
		for reply := range replies {
			_, _ = io.WriteString(s.keys, reply)
		}
	}()
	t.Cleanup(func() {
		_ = s.input.Close()
		_ = s.emulator.InputPipe().(io.Closer).Close()
	})
	return s
}

// Read returns what the user has typed.
func (s *Screen) Read(p []byte) (int, error) { return s.input.Read(p) }

// Write takes the program's output.
func (s *Screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case s.changed <- struct{}{}:
	default:
	}
	return s.emulator.Write(p)
}

// Inspect gives access to the emulator.
func (s *Screen) Inspect(look func(*vt.Emulator)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	look(s.emulator)
}

// Esc and the control keys are in their CSI u form, which no following key can be mistaken for part of.
var keyCodes = map[string]string{
	"enter": "\r", "tab": "\t", "shift+tab": "\x1b[Z", "esc": "\x1b[27u", "space": " ", "backspace": "\x7f",
	"f1": "\x1bOP",
	"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "alt+up": "\x1b[1;3A",
	"alt+down": "\x1b[1;3B",
}

// Press sends keys by name, such as "enter" or "ctrl+r". Anything else is typed as text.
func (s *Screen) Press(keys ...string) *Screen {
	for _, key := range keys {
		if letter, isControl := strings.CutPrefix(key, "ctrl+"); isControl {
			key = fmt.Sprintf("\x1b[%d;5u", letter[0])
		} else if code, isNamed := keyCodes[key]; isNamed {
			key = code
		}
		if _, err := io.WriteString(s.keys, key); err != nil {
			s.t.Fatal(err)
		}
	}
	return s
}

// Paste sends text as a bracketed paste.
func (s *Screen) Paste(text string) *Screen { return s.Press("\x1b[200~" + text + "\x1b[201~") }

// Click clicks on the first cell of some text, once it is there.
func (s *Screen) Click(text string) *Screen {
	s.t.Helper()
	x, y := s.Locate(text)
	return s.Press(fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%[2]dm", x+1, y+1))
}

// Locate waits for text, and returns its first cell.
func (s *Screen) Locate(text string) (x, y int) {
	s.t.Helper()
	s.Until("shows "+text, func() bool {
		before, _, found := strings.Cut(s.Text(), text)
		y = strings.Count(before, "\n")
		s.Inspect(func(e *vt.Emulator) { x = e.WidthMethod().StringWidth(before[strings.LastIndex(before, "\n")+1:]) })
		return found
	})
	return x, y
}

// Cell returns a copy of a cell.
func (s *Screen) Cell(x, y int) (cell uv.Cell) {
	s.Inspect(func(e *vt.Emulator) { cell = *e.CellAt(x, y) })
	return cell
}

// Text returns what is on the screen.
func (s *Screen) Text() (text string) {
	s.Inspect(func(e *vt.Emulator) { text = e.String() })
	return text
}

// Effects returns every bell, change of title and write to the clipboard so far.
func (s *Screen) Effects() (effects []string) {
	s.Inspect(func(*vt.Emulator) { effects = append(effects, s.effects...) })
	return effects
}

// Colours returns the number of cells that have each background colour.
func (s *Screen) Colours() map[color.RGBA]int {
	colours := map[color.RGBA]int{}
	s.Inspect(func(e *vt.Emulator) {
		for i := range e.Width() * e.Height() {
			if background := e.CellAt(i%e.Width(), i/e.Width()).Style.Bg; background != nil {
				colours[color.RGBAModel.Convert(background).(color.RGBA)]++
			}
		}
	})
	return colours
}

// Until waits for a condition, and fails the test with a picture of the screen if it never holds.
func (s *Screen) Until(what string, holds func() bool) *Screen {
	s.t.Helper()
	deadline := time.After(patience)
	for !holds() {
		select {
		case <-s.changed:
		case <-time.After(20 * time.Millisecond): // for conditions beyond the screen
		case <-deadline:
			s.t.Fatalf("never true: %s\n%s", what, s.Text())
		}
	}
	return s
}

// See waits until the screen matches all the regular expressions at once. One that starts with ! must not match.
func (s *Screen) See(patterns ...string) *Screen {
	s.t.Helper()
	return s.Until(fmt.Sprintf("the screen matches %q", patterns), func() bool {
		text := s.Text()
		for _, pattern := range patterns {
			pattern, unwanted := strings.CutPrefix(pattern, "!")
			if regexp.MustCompile(pattern).MatchString(text) == unwanted {
				return false
			}
		}
		return true
	})
}

// Open finds an entry by name, once it is listed, and presses enter on it.
func (s *Screen) Open(name string) *Screen {
	s.t.Helper()
	s.See("● connected").Press("esc", "esc", "esc", "1", "/", name)
	// Two spaces end the name, so that a longer one whose list has come first is not taken for it.
	return s.See(`│› ` + regexp.QuoteMeta(name) + `  .*(resource|template|tool|prompt) │`).Press("enter").
		See("!─ Find ─")
}
