package preview

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/charmbracelet/colorprofile"
	"github.com/xuri/excelize/v2"

	"mcploupe/assets"
	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

var pane = render.Size{Width: 90, Height: 30, Display: render.Display{Protocol: render.HalfBlocks}}

func newEnv() *doc.Env { return &doc.Env{MaxPixels: 100_000_000} }

func filePart(t testing.TB, mime string, content []byte) *result.Part {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	essence, _, _ := strings.Cut(mime, ";")
	file := &result.File{
		Path: path, MIME: essence, Size: int64(len(content)), SHA256: fmt.Sprintf("%x", sha256.Sum256(content)),
	}
	return &result.Part{MIME: mime, Binary: &result.Binary{File: file}}
}

func ofFile(t testing.TB, mime string, content []byte) *Preview {
	return OfFile(filePart(t, mime, content), Options{Env: newEnv()})
}

func ofText(uri, mime, text string) render.Content {
	return OfText(&result.Part{URI: uri, MIME: mime, Text: jsondoc.NewString(text)}, Options{Env: newEnv()})
}

func shown(t testing.TB, content render.Content) string {
	var text strings.Builder
	for _, block := range content.Layout(t.Context(), pane) {
		for i := range min(block.Len(), 100) {
			text.WriteString(
				strings.TrimRight(strings.ReplaceAll(block.Line(i, pane.Width).String(), "\u00a0", " "), " ") + "\n")
		}
	}
	return text.String()
}

// shows checks regular expressions. One that starts with ! must not match.
func shows(t *testing.T, content render.Content, patterns ...string) {
	t.Helper()
	text := shown(t, content)
	for _, pattern := range patterns {
		pattern, unwanted := strings.CutPrefix(pattern, "!")
		if regexp.MustCompile(pattern).MatchString(text) == unwanted {
			t.Errorf("/%s/ (unwanted: %t) in:\n%.1500s", pattern, unwanted, text)
		}
	}
}

func demoFile(t testing.TB, name string) []byte {
	content, err := assets.Demo.ReadFile("demo/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func written(t testing.TB, write func(io.Writer) error) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

const hexLine = "00000000  "

func TestPictures(t *testing.T) {
	frame := image.NewPaletted(image.Rect(0, 0, 6, 4), color.Palette{color.Black, color.White})
	animation := written(t, func(w io.Writer) error {
		return gif.EncodeAll(w, &gif.GIF{Image: []*image.Paletted{frame, frame, frame}, Delay: make([]int, 3)})
	})
	shows(t, ofFile(t, "image/gif", animation), "6×4 · 3 frames", "▀▀▀")

	photo := written(t, func(w io.Writer) error { return jpeg.Encode(w, frame, nil) })
	const turnRight = "\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00" +
		"\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	shows(t, ofFile(t, "image/jpeg", []byte(string(photo[:2])+turnRight+string(photo[2:]))), "4×6 · turned")

}

func TestARecentPictureIsNotDecodedAgain(t *testing.T) {
	part, options := filePart(t, "image/jpeg", demoFile(t, "hillside.jpg")), Options{Env: newEnv()}
	first := shown(t, OfFile(part, options))
	if err := os.Remove(part.File().Path); err != nil {
		t.Fatal(err)
	}
	if again := shown(t, OfFile(part, options)); again != first || !strings.Contains(first, "▀") {
		t.Errorf("got\n%s", again)
	}
}

func TestPDF(t *testing.T) {
	invoice := demoFile(t, "invoice.pdf")
	p := ofFile(t, "application/pdf", invoice)
	shows(t, p, "2 pages · “Invoice 2026-0418”", "page 1 of 2", "▀▀▀", "!cut short")
	p.Picture().TurnTo(9)
	shows(t, p, "page 2 of 2")
	p.SwitchView(1)
	shows(t, p, "(?s)Page 1.*Harbour Street.*Page 2.*Payment is due")

	zeros := strings.Repeat("00", 32)
	locked := bytes.Replace(invoice, []byte("/Root 1 0 R"),
		[]byte("/Root 1 0 R/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<"+zeros+">/U<"+zeros+">>>"), 1)
	shows(t, ofFile(t, "application/pdf", locked), "locked with a password", hexLine)
	shows(t, ofFile(t, "application/pdf", invoice[:600]), "cut short", hexLine)
}

func TestSVGIsDrawnWholeOrNotAtAll(t *testing.T) {
	t.Setenv("PATH", "")
	svg := func(body string) render.Content {
		return ofText("", "image/svg+xml",
			`<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="other" viewBox="0 0 20 10">`+body+`</svg>`)
	}
	shows(t, svg(`<title>t</title><x:notes/><rect width="9" height="9" style="fill:red"/>`), "drawn by oksvg", "▀▀▀")
	thick := svg(`<path d="M0 5h20" stroke="black" stroke-width="10"/>`).Layout(t.Context(), pane)
	top := render.Dark.For(colorprofile.TrueColor).Paint(thick[len(thick)-1].Line(1, pane.Width)[40:41])
	if !strings.Contains(top, "48;2;0;0;0") {
		t.Errorf("a stroke as tall as the picture leaves %q at the top", top)
	}
	for body, cause := range map[string]string{
		`<text>hi</text>`: "it has <text>, which needs resvg",
		`<path d="M0 0h9v9z" clip-path="url(#c)"/>`:         "clip-path",
		`<path d="M0 0h9v9z" style="fill-rule:evenodd"/>`:   "fill-rule",
		`<rect width="50%" height="9"/>`:                    "width",
		`<use href="#a" id="a"/>`:                           "<use>",
		`<image href="/etc/hostname"/>`:                     "previews read nothing else",
		`<style>rect{fill:URL( 'http://x.test/a')}</style>`: "previews read nothing else",
		`<image href="data:image/png;base64,iVBORw0K"/>`:    "a picture inside it is damaged",
		`<foreignObject/>`:                                  "HTML",
		`<g>`:                                               "XML syntax error",
	} {
		shows(t, svg(body), "It is not drawn: .*"+strings.ReplaceAll(cause, " ", `\s`), "<svg xmlns", "!▀")
	}
	shows(t, ofText("", "image/svg+xml", `<!DOCTYPE svg [<!ENTITY a SYSTEM "/etc/hostname">]><svg>&a;</svg>`),
		"entities")
}

func TestWAV(t *testing.T) {
	chime := demoFile(t, "chime.wav")
	shows(t, ofFile(t, "audio/wav", chime), `1\.8 s · 11\.025 kHz · mono`, "█.*─\n", "!cut short")
	shows(t, ofFile(t, "audio/wav", chime[:len(chime)/2]), `0\.9 s`, "cut short", "█")
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	const table = `zip   │ city │ price
──────┼──────┼──────
01234 │ Köln │ 1,50
99501 │ ·    │ 2.10
`
	const clean = "zip,city,price\n01234,Köln,\"1,50\"\n99501,,2.10\n"
	for name, c := range map[string]struct{ mime, content string }{
		"clean":       {"text/csv", clean},
		"BOM, CRLF":   {"text/csv", "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n")},
		"CR":          {"text/csv", strings.ReplaceAll(clean, "\n", "\r")},
		"semicolons":  {"text/csv", "zip;city;price\n01234;Köln;1,50\n99501;;2.10"},
		"sep line":    {"text/csv", "sep=;\nzip;city;price\n01234;Köln;1,50\n99501;;2.10\n"},
		"tabs":        {"text/tab-separated-values", "zip\tcity\tprice\n01234\tKöln\t1,50\n99501\t\t2.10\n"},
		"spaces":      {"text/csv", "zip, city, price\n01234, Köln, \"1,50\"\n99501, , 2.10\n"},
		"empty rows":  {"text/csv", "\n,,\n" + strings.Replace(clean, "\n", "\n\n,,\n", 2) + ",,\n"},
		"title":       {"text/csv", "Prices, by town;;\n;;\nzip;city;price\n01234;Köln;1,50\n99501;;2.10\n"},
		"extra comma": {"text/csv", strings.ReplaceAll(clean, "\n", ",\n")},
		"charset":     {"text/csv; charset=windows-1252", strings.Replace(clean, "ö", "\xf6", 1)},
	} {
		got := shown(t, ofFile(t, c.mime, []byte(c.content)))
		if !strings.HasSuffix(got, table) || !strings.Contains(got, "2 rows") {
			t.Errorf("%s:\n%s", name, got)
		}
	}
	shows(t, ofText("x://a/b.csv", "", clean), table)
	shows(t, ofText("", "text/csv", "Report\n"+clean), "(?s)Report.*zip")
	shows(t, ofText("", "text/csv", "size,item\n5\",nail\n"), `5" +│ nail`)
	shows(t, ofText("", "text/csv", "price\n1,50\n2,75\n"), "one column", "2 rows", "(?m)^1,50$")
	shows(t, ofText("", "text/csv", "Exported:,2024-01-01\n\nid,name,qty\n1,a,2\n2,b,3\n"), "2 rows", "id │ name │ qty")
	shows(t, ofText("", "text/csv", "a,b,c\n1,5\" nail,\"ok\n2,x,y\n"), "quotes in the row on line 2", "2,x,y")
	shows(t, ofText("", "text/csv", "a,a,\n1,2,3\n"), `a │ a \(2\) │ \(3\)`)
	shows(t, ofText("", "text/csv", "a,b\n1,\"open\n2,x\n"), "quotes in the row on line 2", "2,x")
	shows(t, ofFile(t, "text/csv", []byte(strings.Replace(clean, "ö", "\xf6", 1))), "not utf-8", "charset=")
}

func TestJSONAndJSONLines(t *testing.T) {
	shows(t, ofFile(t, "application/json", []byte("\ufeff{\"a\": 1.50}\r\n")), "a │ 1.50")
	shows(t, ofFile(t, "application/x-ndjson", []byte("{\"a\":1}\r\n\r\n{\"b\":2}")), "2 rows", "a │ b")
	shows(t, ofText("", "application/json", "{\"a\":1}\n{\"b\":2}"), "2 rows")
	shows(t, ofText("", "application/x-ndjson", "{\"a\":1}\n{\"b\":"), "stops early: line 2", "1 row")
	shows(t, ofText("", "application/geo+json", `{"a":2,}`), "line 1, column 8", `\{"a":2,\}`)
}

const workbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

func workbook(t testing.TB) []byte {
	book := excelize.NewFile()
	_, _ = book.NewSheet("Notes")
	for cell, value := range map[string]string{
		"A1": "Title", "A3": "zip", "B3": "n", "C3": "ok", "A4": "01234", "B4": "5", "C4": "y",
	} {
		_ = book.SetCellStr("Sheet1", cell, value)
	}
	_ = book.SetCellStr("Notes", "A1", "second sheet")
	return written(t, func(w io.Writer) error { return book.Write(w) })
}

func TestSheetsAreViews(t *testing.T) {
	p := ofFile(t, workbookType, workbook(t))
	shows(t, p, "2 sheets", `\[Sheet1\] Notes Hex`, "(?s)Title.*zip   │ n │ ok.*01234 │ 5 │ y")
	p.SwitchView(1)
	shows(t, p, "second sheet")
}

func TestMarkdownAndCode(t *testing.T) {
	p := ofText("", "text/markdown", "# Title\r\n\r\n*a* [b](http://x.test) &#27;[2J ![c](/etc/hostname)\n\n- one\n  "+
		"1. two\n\n> q\n\n|x|y|\n|-|-|\n|1|2|\n\n```go\nfunc f()\n```\n").(*Preview)
	shows(t, p, `(?s)\nTitle\n\na b \(http://x.test\) ␛\[2J \[image: c\]\n\n• one\n  1\. two\n\n│ q\n\nx │ `+
		`y\n──┼──\n1 │ 2\n\n  func f\(\)\n$`)
	p.SwitchView(1)
	shows(t, p, `\[Source\]`, "# Title")

	for mime, text := range map[string]string{
		"text/x-python": "def f(): pass", "text/html": "<b>x</b>", "application/xml": "<b>x</b>",
		"application/yaml": "a: 1", "text/plain": "func f() {}",
	} {
		blocks := ofText("x://a/main.go?v=1", mime, text).Layout(t.Context(), pane)
		line := blocks[len(blocks)-1].Line(0, pane.Width)
		if line.String() != text || render.Dark.For(colorprofile.TrueColor).Paint(line) == text {
			t.Errorf("%s is not highlighted: %q", mime, render.Dark.For(colorprofile.TrueColor).Paint(line))
		}
	}
	shows(t, ofFile(t, "text/xml", []byte("<?xml version='1.0' encoding='ISO-8859-1'?><a>K\xf6ln</a>")), "Köln")
}

func zipFile(t testing.TB) []byte {
	return written(t, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		entry, _ := archive.Create("../up.txt")
		_, _ = io.WriteString(entry, "hello")
		return archive.Close()
	})
}

func tarFile(t testing.TB) []byte {
	return written(t, func(w io.Writer) error {
		archive := tar.NewWriter(w)
		_ = archive.WriteHeader(&tar.Header{Name: "link", Linkname: "/etc", Typeflag: tar.TypeSymlink})
		_ = archive.WriteHeader(&tar.Header{Name: "data", Size: 2000, Mode: 0o644})
		_, _ = archive.Write(make([]byte, 2000))
		return archive.Close()
	})
}

func gzipped(t testing.TB, content []byte) []byte {
	return written(t, func(w io.Writer) error {
		stream := gzip.NewWriter(w)
		stream.Name = "inner"
		_, _ = stream.Write(content)
		return stream.Close()
	})
}

func TestArchives(t *testing.T) {
	shows(t, ofFile(t, "application/zip", zipFile(t)), "1 item · 5 B unpacked", `\.\./up\.txt │ +5`)
	shows(t, ofFile(t, "application/zip", zipFile(t)[:40]), "cut short", hexLine)
	shows(t, ofFile(t, "application/x-tar", tarFile(t)), "link → /etc", "data +│ +2000 .*-rw-r--r--")
	shows(t, ofFile(t, "application/x-tar", tarFile(t)[:1500]), "incomplete: the file is cut short", "data +│")
	shows(t, ofFile(t, "application/gzip", gzipped(t, tarFile(t))), "2 items", "link → /etc")
	shows(t, ofFile(t, "application/gzip", gzipped(t, []byte("hello"))), "inner │ +5")
}

func TestExecutables(t *testing.T) {
	pad := func(start string, size int) string { return start + strings.Repeat("\x00", size-len(start)) }
	for mime, c := range map[string][2]string{
		"application/x-elf": {
			pad(pad("\x7fELF\x02\x01\x01", 16)+"\x02\x00\xb7\x00\x01", 64), "ELF 64-bit executable · aarch64",
		},
		"application/x-mach-binary": {
			pad("\xcf\xfa\xed\xfe\x0c\x00\x00\x01\x00\x00\x00\x00\x06", 32), "Mach-O library · arm64",
		},
		"application/vnd.microsoft.portable-executable": {
			pad(pad("MZ", 60)+"\x40\x00\x00\x00PE\x00\x00\x4c\x01", 128), "PE32 executable · x86",
		},
	} {
		shows(t, ofFile(t, mime, []byte(c[0])), c[1], hexLine)
	}
}

func TestWithoutFFmpegAVideoSaysSo(t *testing.T) {
	t.Setenv("PATH", "")
	shows(t, ofFile(t, "video/mp4", []byte("\x00\x00\x00\x18ftypmp42")), "video/mp4 · 12 B", "need ffmpeg", hexLine)
}

func TestADamagedFileKeepsItsHexView(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for mime, whole := range map[string][]byte{
		"image/png": demoFile(t, "logo.png"), "image/jpeg": demoFile(t, "hillside.jpg"),
		"audio/wav":       demoFile(t, "chime.wav"),
		"application/zip": zipFile(t), "application/gzip": gzipped(t, tarFile(t)), workbookType: workbook(t),
		"audio/mpeg": demoFile(t, "logo.png"), "audio/flac": []byte("fLaC\x00\x00\x00\x22 and so on"),
		"image/tiff": []byte("II*\x00\x08\x00\x00\x00\x01\x00 and so on"),
	} {
		for range 8 {
			damaged := bytes.Clone(whole[:1+random.IntN(len(whole))])
			damaged[random.IntN(min(len(damaged), 64))] = byte(random.Uint32())
			p := ofFile(t, mime, damaged)
			shows(t, p, "^"+regexp.QuoteMeta(mime[:9]))
			p.ShowHex()
			shows(t, p, hexLine)
		}
	}
}

func TestADecoderThatPanicsOrRunsLongCostsOnlyItsPreview(t *testing.T) {
	for cause, open := range map[string]doc.Opener{
		"the decoder failed on it \\(boom\\)": func(context.Context, doc.Source, *doc.Env) (*doc.Document,
			error) {
			panic("boom")
		},
		"stopped after 20s": func(ctx context.Context, _ doc.Source, _ *doc.Env) (*doc.Document, error) {
			<-ctx.Done()
			return &doc.Document{}, nil
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := ofFile(t, "image/png", []byte("x"))
			p.kind.open = open
			shows(t, p, cause, hexLine)
		})
	}
}
