//go:build x11 && npm && browser && unix

package teatest

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"mcploupe/teatest/servers/faulty"
)

// stripes are too fine for half blocks, which average them to grey. Orange on
// the screen is therefore real pixels, and half of the picture is orange.
const stripesWidth, stripesHeight = 280, 200

func stripes(w io.Writer) error {
	picture := image.NewPaletted(image.Rect(0, 0, stripesWidth, stripesHeight),
		color.Palette{color.RGBA{255, 100, 0, 255}, color.RGBA{0, 155, 255, 255}})
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i / 2 % 2)
	}
	return png.Encode(w, picture)
}

// A window is a real terminal on a display of its own.
type window struct {
	t   *testing.T
	env []string
	id  string
}

func startProcess(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM)
		_ = command.Wait()
	})
}

// openWindow runs a bash script, in which "$@" is args, in a terminal.
func openWindow(t *testing.T, terminal, script string, args ...string) *window {
	// Without -noreset it starts afresh when its last client leaves, and may miss the signal to end.
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset")
	announcement, _ := server.StdoutPipe()
	startProcess(t, server)
	display, _ := bufio.NewReader(announcement).ReadString('\n')
	w := &window{
		t: t, env: []string{
			"DISPLAY=:" + strings.TrimSpace(display), "PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(),
			"LANG=C.UTF-8", "LIBGL_ALWAYS_SOFTWARE=1",
		},
	}

	shell := append([]string{"bash", "-c", script, "bash"}, args...)
	options := map[string][]string{
		"xterm": {
			"-ti", "vt340", "-tn", "xterm-256color", "-xrm", "XTerm*numColorRegisters: 256", "-fa", "DejaVu Sans Mono",
			"-fs", "11", "-geometry", "110x36+0+0", "-e",
		},
		"mlterm": {"--geometry=110x36+0+0", "--sb=false", "-e"},
		"kitty": {
			"--config", "NONE", "-o", "remember_window_size=no", "-o", "initial_window_width=110c", "-o",
			"initial_window_height=36c",
		},
		"konsole": {
			"--nofork", "--hide-menubar", "--hide-tabbar", "-qwindowgeometry", "1000x720+0+0", "-p",
			"Font=DejaVu Sans Mono,11", "-e",
		},
	}
	command := exec.Command(terminal, slices.Concat(options[terminal], shell)...)
	if terminal == "xterm.js" {
		command = xtermJS(t, shell, w.env)
	}
	command.Env = w.env
	startProcess(t, command)
	w.id = strings.Fields(
		string(w.run("timeout", "60", "xdotool", "search", "--sync", "--onlyvisible", "--class", command.Args[0])))[0]
	w.run("xdotool", "windowfocus", "--sync", w.id, "mousemove", "1399", "899")
	return w
}

func (w *window) run(name string, args ...string) []byte {
	w.t.Helper()
	command := exec.Command(name, args...)
	command.Env = w.env
	output, err := command.Output()
	if err != nil {
		w.t.Fatalf("%s %q: %v", name, args, err)
	}
	return output
}

func (w *window) press(keys ...string) *window {
	w.run("xdotool", append([]string{"key", "--delay", "80"}, keys...)...)
	return w
}

// orange takes a screenshot, and returns the area that orange pixels span and their number.
func (w *window) orange() (area image.Rectangle, count int, screenshot []byte) {
	screenshot = w.run("import", "-window", "root", "-define", "png:compression-level=1", "png:-")
	screen, err := png.Decode(bytes.NewReader(screenshot))
	if err != nil {
		w.t.Fatal(err)
	}
	for y := range screen.Bounds().Dy() {
		for x := range screen.Bounds().Dx() {
			if r, g, b, _ := screen.At(x, y).RGBA(); r>>8 > 250 && g>>8 > 95 && g>>8 < 105 && b>>8 < 5 {
				area, count = area.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return area, count, screenshot
}

// until waits for the orange on the screen to pass a test, and returns its area.
func (w *window) until(what string, holds func(area image.Rectangle, count int) bool) image.Rectangle {
	w.t.Helper()
	for deadline := time.Now().Add(patience); ; {
		area, count, screenshot := w.orange()
		if holds(area, count) {
			return area
		}
		if time.Now().After(deadline) {
			path := filepath.Join(os.TempDir(), strings.ReplaceAll(w.t.Name(), "/", "-")+".png")
			w.t.Fatalf("never %s: %d pixels in %v; see %s (%v)", what, count, area, path,
				os.WriteFile(path, screenshot, 0o600))
		}
	}
}

// A terminal may scale a picture a little to fill its cells.
func about(got, want int) bool { return got > want*85/100 && got < want*115/100 }

func (w *window) seeWhole(when string) image.Rectangle {
	w.t.Helper()
	return w.until("one whole picture "+when, func(area image.Rectangle, count int) bool {
		return about(area.Dx(), stripesWidth) && about(area.Dy(), stripesHeight) && count > stripesWidth*stripesHeight/8
	})
}

func (w *window) seeNone(when string) {
	w.t.Helper()
	w.until("gone "+when, func(_ image.Rectangle, count int) bool { return count == 0 })
}

var realTerminals = []struct{ terminal, graphics string }{
	{"xterm", "auto"}, {"mlterm", "auto"}, {"mlterm", "iterm2"}, {"kitty", "auto"}, {"konsole", "auto"},
	{"xterm.js", "auto"},
}

func TestPicturesInRealTerminals(t *testing.T) {
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "a.png"), stripes)
	writeFile(t, filepath.Join(folder, "b.txt"), content("only text"))
	for _, c := range realTerminals {
		t.Run(c.terminal+"-"+c.graphics, func(t *testing.T) {
			args := slices.Concat(binary(t, "--graphics", c.graphics, "--").Args, faulty.Command("-folder", folder))
			w := openWindow(t, c.terminal, `set -m; "$@"; read -r; fg; read -r`, args...)
			first := w.seeWhole("at first")
			w.press("j").seeNone("after moving on")
			w.press("k").seeWhole("after moving back")
			w.press("question").seeNone("under the help")
			w.press("Escape").seeWhole("after the help")
			w.press("plus").until("only at the left when zoomed", func(area image.Rectangle, _ int) bool {
				return area.Min.X < first.Min.X/2 && about(area.Dx(), stripesWidth)
			})
			w.press("plus", "Escape").until("back in its place", func(area image.Rectangle, _ int) bool {
				return area == first
			})
			w.press("ctrl+z").seeNone("while suspended")
			w.press("Return").seeWhole("after resuming")
			// After a resize, mlterm now and then draws an iTerm2 picture black.
			// TestAnITerm2PictureIsSentAgainAfterAResize has that step.
			if c.graphics != "iterm2" {
				w.run("xdotool", "windowsize", w.id, "1300", "800")
				w.until("further right in a wider window", func(area image.Rectangle, _ int) bool {
					return area.Min.X > first.Min.X && about(area.Dx(), stripesWidth)
				})
			}
			w.press("q").seeNone("after quitting")
		})
	}
}

func TestPicturesScrollWithTheirPageInRealTerminals(t *testing.T) {
	var file bytes.Buffer
	if err := stripes(&file); err != nil {
		t.Fatal(err)
	}
	// A byte at the end makes the second a file of its own.
	part := func(tail string) string {
		return fmt.Sprintf(`{"type":"image","data":%q}`,
			base64.StdEncoding.EncodeToString(append(file.Bytes(), tail...)))
	}
	answer := `{"content":[` + part("") + `,` + part("x") + `],"structuredContent":` + faulty.Rows(60) + `}`
	schema := fmt.Sprintf(
		`{"type":"object","required":["result"],"properties":{"result":{"type":"string","default":%q}}}`, answer)
	for _, c := range realTerminals {
		t.Run(c.terminal+"-"+c.graphics, func(t *testing.T) {
			args := slices.Concat(binary(t, "--graphics", c.graphics, "--").Args,
				faulty.Command("-tools-only", "-schema", schema))
			w := openWindow(t, c.terminal, `EDITOR="bash -c read" "$@"`, args...)
			both := w.until("two pictures", func(area image.Rectangle, _ int) bool {
				if area.Empty() { // the keys do nothing until the tools are listed
					w.press("Escape", "Return", "ctrl+r")
				}
				return area.Dy() > 2*stripesHeight
			})
			w.press("J", "J", "J").
				until("scrolled up, and cut at the pane's top", func(area image.Rectangle, _ int) bool {
					return area.Min.Y < both.Min.Y && area.Min.Y > 40 && area.Max.Y < both.Max.Y-120 &&
						area.Dy() > stripesHeight && area.Dx() == both.Dx()
				})
			w.press("e", "ctrl+o").seeNone("in the editor")
			w.press("Return", "Escape").until("back after the editor", func(area image.Rectangle, _ int) bool {
				return area.Dy() > stripesHeight
			})
			w.press("Tab", "G").seeNone("at the end of the table")
			w.press("g").until("back at the top", func(area image.Rectangle, _ int) bool { return area == both })
		})
	}
}

func TestReadDrawsInRealTerminals(t *testing.T) {
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "a.png"), stripes)
	for _, c := range realTerminals {
		t.Run(c.terminal+"-"+c.graphics, func(t *testing.T) {
			args := slices.Concat(binary(t, "read", "test://file/a.png", "--graphics", c.graphics, "--").Args,
				faulty.Command("-folder", folder))
			openWindow(t, c.terminal, `seq 100; "$@"; read -r`, args...).seeWhole("at the foot of a full window")
		})
	}
}

func TestThumbnailsLeaveNoGhostsInRealTerminals(t *testing.T) {
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "a.png"), func(w io.Writer) error {
		picture := image.NewPaletted(image.Rect(0, 0, 64, 64), color.Palette{color.RGBA{255, 100, 0, 255}})
		return png.Encode(w, picture)
	})
	for i := range 60 {
		writeFile(t, filepath.Join(folder, fmt.Sprintf("note-%d.text", i)), content("text"))
	}
	for _, terminal := range []string{"xterm", "kitty", "konsole", "xterm.js"} {
		t.Run(terminal, func(t *testing.T) {
			w := openWindow(t, terminal, `"$@"`,
				binary(t, append([]string{"--"}, faulty.Command("-folder", folder)...)...).Args...)
			isThumbnail := func(area image.Rectangle, count int) bool {
				return count > 0 && count == area.Dx()*area.Dy() && area.Max.X < 250
			}
			isGone := func(_ image.Rectangle, count int) bool { return count == 0 }
			w.until("the preview", func(_ image.Rectangle, count int) bool { return count > 64*64 })
			w.press("6", "Return").until("the thumbnail", isThumbnail)
			w.press("G").until("it has scrolled away", isGone)
			w.press("g").until("it is back", isThumbnail)
			w.press("5").until("the log", isGone)
		})
	}
}

func TestAPictureThatFillsItsPaneStaysInsideItInRealTerminals(t *testing.T) {
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "a.png"), func(w io.Writer) error {
		return png.Encode(w,
			image.NewPaletted(image.Rect(0, 0, 2000, 2000), color.Palette{color.RGBA{255, 100, 0, 255}}))
	})
	writeFile(t, filepath.Join(folder, "b.txt"), content("only text"))
	for _, terminal := range []string{"konsole", "xterm.js"} {
		t.Run(terminal, func(t *testing.T) {
			w := openWindow(t, terminal, `"$@"`,
				binary(t, append([]string{"--"}, faulty.Command("-folder", folder)...)...).Args...)
			w.until("the picture", func(area image.Rectangle, _ int) bool {
				return area.Dy() > 400 && about(area.Dx(), area.Dy())
			})
			w.press("j").seeNone("after moving on")
		})
	}
}
