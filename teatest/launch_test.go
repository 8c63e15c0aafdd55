package teatest

import (
	"bytes"
	"context"
	goflag "flag"
	"image"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/vt"
	"github.com/zalando/go-keyring"

	"mcploupe/app"
	"mcploupe/app/profiles"
	"mcploupe/mcpconn"
	"mcploupe/render/doc"
	"mcploupe/render/graphics"
	"mcploupe/teatest/servers/faulty"
	"mcploupe/teatest/servers/interactive"
	"mcploupe/teatest/servers/issuer"
	"mcploupe/ui"
	"mcploupe/ui/keys"
)

// scratch is a folder for what all the tests share.
var scratch string

func TestMain(m *testing.M) {
	faulty.Main()
	interactive.Main()
	keyring.MockInit()
	_ = goflag.Set("test.parallel", "8") // they mostly wait; the command line can say otherwise
	var err error
	scratch, err = os.MkdirTemp("", "mcploupe-test-")
	if err != nil {
		panic(err)
	}
	m.Run()
	_ = os.RemoveAll(scratch)
}

// A journey is the screen running in this process, against one server.
type journey struct {
	*Screen
	saveDir string
	quit    chan struct{}

	mu             sync.Mutex
	opened, copied string
}

func (j *journey) Copy(text string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.copied = text
}

// desktop keeps Open apart from the screen's method of that name.
type desktop struct{ *journey }

func (d desktop) Open(path string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.opened = path
	return nil
}

func (d desktop) Browse(address string) error {
	if strings.Contains(address, "/authorize?") {
		return issuer.Browse(address)
	}
	return d.Open(address)
}

func (j *journey) clipboard() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.copied
}

func (j *journey) hasCopied(want string) {
	j.t.Helper()
	j.Until("copied "+want, func() bool { return j.clipboard() == want })
}

func (j *journey) hasOpened(want string) {
	j.t.Helper()
	j.Until("opened "+want, func() bool {
		j.mu.Lock()
		defer j.mu.Unlock()
		return j.opened == want
	})
}

// saved returns the one saved file whose name matches a pattern.
func (j *journey) saved(pattern string) string {
	j.t.Helper()
	files, _ := filepath.Glob(filepath.Join(j.saveDir, "*", pattern))
	if len(files) != 1 {
		j.t.Fatalf("%s matches %v", pattern, files)
	}
	return files[0]
}

// cooked adds the carriage returns that Bubble Tea expects of a terminal it has not put in raw mode.
type cooked struct{ io.Writer }

func (c cooked) Write(p []byte) (int, error) {
	if runtime.GOOS == "windows" { // where it expects none
		return c.Writer.Write(p)
	}
	_, err := c.Writer.Write(bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n")))
	return len(p), err
}

// A setup is what a journey can vary.
type setup struct {
	width, height int
	config        app.Config
	previews      *doc.Env
	graphics      graphics.Preference
	prepare       func(*vt.Emulator) // may be nil
	places        profiles.Places
	keymap        *keys.Keymap
	// watch, if it is set, sees the model before each message.
	watch func(tea.Model, tea.Msg)
}

func newSetup(t *testing.T, target mcpconn.Target) setup {
	return setup{
		width: 120, height: 36,
		config: app.Config{
			Target: target, SaveDir: t.TempDir(), DataDir: t.TempDir(), Timeout: time.Minute, Limits: app.DefaultLimits,
		},
		previews: &doc.Env{MaxPixels: 100_000_000, CacheDir: scratch},
		graphics: graphics.Auto,
		places: profiles.Places{
			Home: t.TempDir(), Work: t.TempDir(), LookupEnv: func(string) (string, bool) { return "", false },
		},
	}
}

func (s setup) launch(t *testing.T) *journey {
	j := &journey{Screen: NewScreen(t, s.width, s.height), saveDir: s.config.SaveDir, quit: make(chan struct{})}
	if s.prepare != nil {
		j.Inspect(s.prepare)
	}
	answerProbes := j.AnswerIdleProbes()
	filter := func(model tea.Model, msg tea.Msg) tea.Msg {
		if s.watch != nil {
			s.watch(model, msg)
		}
		return answerProbes(model, msg)
	}
	target := s.config.Target
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer close(j.quit)
		err := ui.Run(ctx, ui.Options{
			Config: s.config, StartsOnPicker: !target.Demo && target.URL == nil && target.Command == nil &&
				target.Replay == "", Directory: app.Directory{Places: s.places},
			Desktop: desktop{j}, Previews: s.previews, Graphics: s.graphics, Output: cooked{j.Screen}, Keymap: s.keymap,
			Program: []tea.ProgramOption{
				tea.WithFilter(filter),
				tea.WithInput(j.Screen), tea.WithWindowSize(s.width, s.height),
				tea.WithColorProfile(colorprofile.TrueColor), tea.WithEnvironment([]string{"TERM=xterm-256color"}),
			},
		})
		if err != nil && ctx.Err() == nil {
			t.Error(err)
		}
	}()
	t.Cleanup(func() {
		cancel()
		_ = j.input.Close()
		<-j.quit
	})
	return j
}

func launchDemo(t *testing.T) *journey { return newSetup(t, mcpconn.Target{Demo: true}).launch(t) }

func faultyTarget(habits ...string) mcpconn.Target {
	return mcpconn.Target{Command: faulty.Command(habits...)}
}

func launchFaulty(t *testing.T, habits ...string) *journey {
	return newSetup(t, faultyTarget(habits...)).launch(t)
}

var red, blue = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}

// flag is red on the left and blue on the right.
func flag(width, height int) image.Image {
	picture := image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{red, blue})
	for i := range picture.Pix {
		picture.Pix[i] = uint8(2 * (i % width) / width)
	}
	return picture
}

func (s *Screen) seeFlag() *Screen {
	s.t.Helper()
	return s.Until("shows red and blue", func() bool {
		colours := s.Colours()
		return colours[red] > 20 && colours[blue] > 20
	})
}

func writeFile(t *testing.T, path string, write func(io.Writer) error) {
	t.Helper()
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := write(file); err != nil {
		t.Fatal(err)
	}
}

func content(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}
