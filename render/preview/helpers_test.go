//go:build helpers

package preview

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// encoded returns a file that ffmpeg makes from one of its generators.
func encoded(t *testing.T, name, generator string, options ...string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	output, err := exec.Command("ffmpeg",
		append(append([]string{"-f", "lavfi", "-i", generator}, options...), path)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	content, _ := os.ReadFile(path)
	return content
}

func TestEachAudioFormatShowsWhereItIsLoud(t *testing.T) {
	// Noise does not compress, which makes the long FLAC one that is sampled.
	loudThenSilent := func(seconds, half string) string {
		return "aevalsrc=(random(0)-0.5)*1.8*lt(t\\," + half + "):s=44100:d=" + seconds
	}
	short, long := loudThenSilent("2", "1"), loudThenSilent("120", "60")
	for _, c := range []struct{ mime, name, generator, options, facts string }{
		{"audio/mpeg", "a.mp3", short, "", `2\.[01] s · 44\.1 kHz · mono`},
		{"audio/mpeg", "b.mp3", long, "-ac 2", "2:00 · 44.1 kHz · stereo"},
		{"audio/flac", "a.flac", short, "-ac 2", "2.0 s · 44.1 kHz · stereo"},
		{"audio/flac", "b.flac", long, "", "2:00 · 44.1 kHz · mono"},
		{"audio/wav", "a.wav", short, "-c:a pcm_s24le -ac 6", "6 channels"},
		{"audio/wav", "b.wav", short, "-c:a pcm_f32le", "2.0 s"},
		{"audio/wav", "c.wav", short, "-c:a pcm_mulaw -ar 8000", "8 kHz"},
	} {
		content := encoded(t, c.name, c.generator, strings.Fields(c.options)...)
		shows(t, ofFile(t, c.mime, content), c.facts, `(?m)^[─━]{0,2}█{43,48}━{0,2}─{40,47}$`, "!cut short")
		shows(t, ofFile(t, c.mime, content[:len(content)/3]), "cut short")
		depth, err := Verify(t.Context(), filePart(t, c.mime, content), newEnv(), newEnv().Thorough())
		if depth == "" || err != nil {
			t.Errorf("%s was not checked: %v", c.name, err)
		}
	}
}

func TestAVideoShowsAFrame(t *testing.T) {
	video := encoded(t, "a.mp4", "testsrc=d=3:s=320x180")
	shows(t, ofFile(t, "video/mp4", video), `3\.0 s · 320×180`, "▀▀▀")
	shows(t, ofFile(t, "video/mp4", video[:len(video)/2]), "No preview: it has no index", hexLine)

	// A playlist is not followed, whatever it claims to be.
	other := filePart(t, "video/mp4", video).File().Path
	shows(t, ofFile(t, "video/mp4", []byte("ffconcat version 1.0\nfile '"+other+"'\n")), "No preview", "!▀")
}

func TestAnAnimatedWebPShowsItsFirstFrame(t *testing.T) {
	shows(t, ofFile(t, "image/webp", encoded(t, "a.webp", "testsrc=d=1:r=4:s=64x48")), "64×48 · 4 frames", "▀▀▀")
}

func TestAnExternalRendererDrawsSVGText(t *testing.T) {
	const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"><text y="20" font-family="DejaVu ` +
		`Sans">hello</text></svg>`
	shows(t, ofText("", "image/svg+xml", svg), "drawn by (resvg|rsvg-convert)", "▀▀▀")
}

func init() { expectsChineseFont = true }

func TestALossyWebPIsWhiteWhereItIsWhite(t *testing.T) {
	part := filePart(t, "image/webp", encoded(t, "a.webp", "color=white:s=16x16", "-frames:v", "1"))
	document, err := Document(t.Context(), part, newEnv())
	if err != nil {
		t.Fatal(err)
	}
	if still, _ := Still(t.Context(), document, image.Pt(16, 16)); slices.Min(still.Pix) < 253 {
		t.Errorf("white is %d", slices.Min(still.Pix))
	}
}
