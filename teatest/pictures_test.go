package teatest

import (
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"
)

func flagFolder(t *testing.T, count int) string {
	folder := t.TempDir()
	for i := range count {
		writeFile(t, filepath.Join(folder, fmt.Sprintf("%03d.png", i)), func(w io.Writer) error {
			return png.Encode(w, flag(200+i, 100))
		})
	}
	return folder
}

// This guards what package canvas relies on in the renderer, which is no promised API.
func TestPixelsAreSentWhenTheyMustBeAndTagsNever(t *testing.T) {
	t.Parallel()
	s := newSetup(t, faultyTarget("-folder", flagFolder(t, 2)))
	s.graphics = "kitty"
	var commands []string
	s.prepare = func(e *vt.Emulator) {
		e.RegisterApcHandler(func(data []byte) bool {
			if action := regexp.MustCompile(`a=[tp]|d=[iI]`).Find(data); data[0] != 'G' {
				commands = append(commands, "tag")
			} else if action != nil {
				commands = append(commands, string(action))
			}
			return true
		})
	}
	j := s.launch(t)
	sends := func(want string) {
		t.Helper()
		j.Until("sends "+want, func() (sent bool) {
			j.Inspect(func(*vt.Emulator) {
				sent = regexp.MustCompile("^" + want + "$").MatchString(strings.Join(commands, " "))
				if sent {
					commands = nil
				}
			})
			return sent
		})
	}
	const show = "a=t( d=i a=p)+"
	j.See("200×100", "!▀")
	sends(show)
	j.Press("yp").See("Copied")
	sends("")
	j.Press("?").See("Half a page")
	sends("d=I")
	j.Press("esc")
	sends(show)
	j.Press("j").See("201×100")
	sends("d=I " + show)
	j.Press("q")
	sends("(d=i a=p )*d=I")
}

func TestHoldingAKeyReadsOnlyWhereItStops(t *testing.T) {
	j := launchFaulty(t, "-folder", flagFolder(t, 500))
	j.See("200×100").Press(strings.Repeat("j", 499)).See("699×100")
	// A stalled machine may rest on a few more.
	if saved, _ := filepath.Glob(filepath.Join(j.saveDir, "*", "*.png")); len(saved) > 20 {
		t.Errorf("%d were read", len(saved))
	}
}

func TestZoomAndPan(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t, "-folder", flagFolder(t, 1))
	j.seeFlag().Press("zzz").See("zoom ×4").seeFlag()
	j.Press("hhhhhh").Until("only red", func() bool { return j.Colours()[red] > 0 && j.Colours()[blue] == 0 })
	j.Press("esc").See("!zoom ×").seeFlag().Press("esc").See("› 000.png")
}

func TestViewsOfAFile(t *testing.T) {
	t.Parallel()
	j := launchDemo(t)
	j.See(`\[Rendered\]`, "• Press j").Press("v").See(`\[Source\]`, "- Press `j`")
	j.Open("price-list.csv").See(`00110 │ Morning Post .* 21\.50`)
	j.Open("chime.wav").See("11.025 kHz", "███").Press("V").See("00000000  52 49 46 46")
}
