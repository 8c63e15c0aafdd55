package teatest

import (
	"bytes"
	"encoding/base64"
	"image/gif"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
)

func TestASavedFileIsALinkThatOpensAndCopies(t *testing.T) {
	t.Parallel()
	j := launchDemo(t)
	j.Open("hillside.jpg").See("image/jpeg · 40 kB · 960×600", "▀▀▀")
	path := j.saved("hillside-*.jpg")
	if link := j.Cell(j.Locate(filepath.Base(path))).Link.URL; link != "file://"+filepath.ToSlash(path) {
		t.Errorf("the link is %q", link)
	}
	j.Press("o", "yp")
	j.hasOpened(path)
	j.hasCopied(path)
	j.Until("OSC 52 has the path", func() bool {
		return slices.Contains(j.Effects(), "52;c;"+base64.StdEncoding.EncodeToString([]byte(path)))
	})
}

// flagWebP is flag(16, 8), which Go has no encoder for.
const flagWebP = "UklGRiYAAABXRUJQVlA4TBkAAAAvD8ABAA8Q87//8x8OxILJ/KU7U4jof+QAAA=="

func TestEachImageFormatGetsAPicture(t *testing.T) {
	t.Parallel()
	folder, picture := t.TempDir(), flag(16, 8)
	webp, _ := base64.StdEncoding.DecodeString(flagWebP)
	formats := map[string]func(io.Writer) error{
		"png":  func(w io.Writer) error { return png.Encode(w, picture) },
		"gif":  func(w io.Writer) error { return gif.Encode(w, picture, nil) },
		"bmp":  func(w io.Writer) error { return bmp.Encode(w, picture) },
		"tiff": func(w io.Writer) error { return tiff.Encode(w, picture, nil) },
		"webp": content(string(webp)),
		"png with a damaged comment": func(w io.Writer) error {
			var whole bytes.Buffer
			const afterHeader = 33
			if err := png.Encode(&whole, picture); err != nil {
				return err
			}
			return content(whole.String()[:afterHeader] + "\x00\x00\x00\x03tEXta\x00bXXXX" +
				whole.String()[afterHeader:])(w)
		},
	}
	for format, write := range formats {
		writeFile(t, filepath.Join(folder, format), write)
	}
	j := launchFaulty(t, "-folder", folder)
	for format := range formats {
		j.Open(format).See("image/" + strings.Fields(format)[0] + " · .* · 16×8").seeFlag()
	}
}

func TestWhatCannotBeDrawnGetsHex(t *testing.T) {
	t.Parallel()
	var whole bytes.Buffer
	if err := png.Encode(&whole, flag(400, 300)); err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "huge"), content(whole.String()))
	writeFile(t, filepath.Join(folder, "cut"), content(whole.String()[:20]))
	writeFile(t, filepath.Join(folder, "other"), content(strings.Repeat("\x00\x01", 40000)+"the end"))
	s := newSetup(t, faultyTarget("-folder", folder))
	s.previews.MaxPixels = 1000
	j := s.launch(t)
	j.Open("huge").See("400×300 is more than 1,000 pixels", "--max-pixels", "89 50 4e 47")
	j.Open("cut").See("the file is cut short", "89 50 4e 47")
	j.Open("other").See("00000000  00 01 00 01").Press("G").See("00013880  74 68 65 .* the end")
	j.Press("#", "0x1234", "enter").See("› 00001230").Press("#", "999999", "enter").See("offsets run from 0 to 80006")
}
