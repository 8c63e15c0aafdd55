package preview

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"mcploupe/render"
	"mcploupe/render/doc"
)

type seed struct{ mime, content string }

// fuzzKinds opens, verifies and draws content without the guard, so that a panic shows.
func fuzzKinds(f *testing.F, seeds ...seed) {
	for i, s := range seeds {
		f.Add(uint8(i), []byte(s.content))
	}
	f.Fuzz(func(t *testing.T, which uint8, content []byte) {
		source, env := sourceOf(filePart(t, seeds[int(which)%len(seeds)].mime, content)), &doc.Env{MaxPixels: 1 << 16}
		k, _ := kindOf(source)
		if k.verify != nil && len(content) > 0 {
			_, _ = k.verify(t.Context(), source, env, doc.Effort{Pixels: 1 << 16, Unpacked: 1 << 20, Text: 1 << 20})
		}
		document, err := k.open(t.Context(), source, env)
		if err != nil {
			return
		}
		for _, view := range document.Views {
			if text := shown(t, view.Content); render.InertText(text) != text {
				t.Errorf("%s has a control character in %q", view.Name, text)
			}
		}
	})
}

func FuzzPictures(f *testing.F) {
	small := image.NewGray(image.Rect(0, 0, 3, 2))
	of := func(write func(io.Writer) error) string { return string(written(f, write)) }
	photo := of(func(w io.Writer) error { return jpeg.Encode(w, small, nil) })
	fuzzKinds(f,
		seed{"image/png", of(func(w io.Writer) error { return png.Encode(w, small) })},
		seed{
			"image/jpeg",
			photo[:2] +
				"\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00" +
				"\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00" + photo[2:],
		},
		seed{"image/gif", of(func(w io.Writer) error { return gif.Encode(w, small, nil) })},
		seed{"image/bmp", of(func(w io.Writer) error { return bmp.Encode(w, small) })},
		seed{"image/tiff", of(func(w io.Writer) error { return tiff.Encode(w, small, nil) })},
		seed{
			"image/webp", "RIFF\x44\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x02" + strings.Repeat("\x00", 9) +
				"ANMF\x26\x00\x00\x00" + strings.Repeat("\x00", 16) +
				"VP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x00\x88\x88\x08\x00\x00\x00\x00\x00\x00",
		},
	)
}

func FuzzSoundAndArchives(f *testing.F) {
	archive := written(f, func(w io.Writer) error {
		entries := tar.NewWriter(w)
		_ = entries.WriteHeader(&tar.Header{Name: "a"})
		return entries.Flush()
	})
	fuzzKinds(f,
		seed{"audio/wav", string(demoFile(f, "chime.wav")[:120])},
		seed{
			"audio/mpeg", "ID3\x04\x00\x00\x00\x00\x00\x00\xff\xfb\x10\x00" + strings.Repeat("\x00", 32) +
				"Xing\x00\x00\x00\x03\x00\x00\x00\x01\x00\x00\x00\x68" + strings.Repeat("\x00", 60),
		},
		seed{
			"audio/flac",
			"fLaC\x80\x00\x00\x22\x00\x10\x00\x10\x00\x00\x00\x00\x00\x00\x01\xf4\x00\xf0\x00\x00\x00\x10" +
				strings.Repeat("\x00", 16) + "\xff\xf8\x64\x08\x00\x0f",
		},
		seed{"application/x-tar", string(archive)},
		seed{"application/gzip", string(written(f, func(w io.Writer) error {
			packed := gzip.NewWriter(w)
			_, _ = packed.Write(archive)
			return packed.Close()
		}))},
		seed{"application/zip", string(written(f, func(w io.Writer) error {
			entries := zip.NewWriter(w)
			_, _ = entries.Create("a")
			return entries.Close()
		}))},
		seed{
			"application/x-elf", "\x7fELF\x02\x01\x01" + strings.Repeat("\x00", 9) + "\x02\x00\x3e\x00\x01" +
				strings.Repeat("\x00", 43),
		},
	)
}

func FuzzTexts(f *testing.F) {
	f.Setenv("PATH", "") // so that it is our own drawing of SVG
	fuzzKinds(f,
		seed{"text/csv", "\ufeffsep=;\r\nTitle\r\n\r\na;b\r\n\"1,50\";\"x\"\"\ny\"\r\n"},
		seed{"application/x-ndjson", "{\"a\":{\"b\":[1]}}\n\n{\"c\":null}\n"},
		seed{
			"text/markdown",
			"# A\n\n- *b* [c](d)\n  1. `e`\n\n> f\n\n| g | h |\n|--|-:|\n| i |\n\n```\nj\n```\n&#27;<b>",
		},
		seed{"image/svg+xml", `<!DOCTYPE a [<!ENTITY b "c">]><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 ` +
			`4"><g style="fill:red"><path d="M0 0h2v2z"/></g></svg>`},
	)
}
