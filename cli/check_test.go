package cli

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"mcploupe/result/jsondoc"
)

// square is white, with a red corner of some size.
func square(corner int, compression png.CompressionLevel) string {
	picture := image.NewRGBA(image.Rect(0, 0, 20, 20))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(0, 0, corner, corner), image.NewUniform(color.RGBA{255, 0, 0, 255}),
		image.Point{}, draw.Src)
	var encoded bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: compression}).Encode(&encoded, picture)
	return encoded.String()
}

func folderOf(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, content := range files {
		write(t, filepath.Join(folder, name), content)
	}
	return folder
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// pairs returns two members of each object in a list.
func pairs(list jsondoc.Value, first, second string) string {
	var all []string
	for _, object := range list.Elements() {
		all = append(all, object.Get(first).Str()+" "+strings.TrimPrefix(object.Get(second).Str(), "test://file/"))
	}
	return strings.Join(all, ", ")
}

func TestNoFailureEndsASweep(t *testing.T) {
	t.Parallel()
	good := square(5, 0)
	folder := folderOf(t, map[string]string{
		"a.png": good, "b.crash": "", "c.png": good[:60], "d.hang": "", "e.refuse": "", "f.jpg": good, "g.text": "fine",
		"h.png": good, "i.png": good,
	})
	junit := filepath.Join(t.TempDir(), "new", "junit.xml")
	got := stdio(t, "-folder", folder).run("check", "--json", "--timeout", "1.5s", "--junit", junit).exits(1).json()
	found := pairs(got.Get("findings"), "code", "uri")
	if found != "read-failed b.crash, corrupt c.png, read-failed d.hang, read-failed e.refuse, mime-mismatch f.jpg" ||
		got.At("summary.checked").Float() != 9 {
		t.Errorf("found %s in %s", found, got.Raw())
	}
	var suites struct {
		Suite struct {
			Tests    int `xml:"tests,attr"`
			Failures int `xml:"failures,attr"`
		} `xml:"testsuite"`
	}
	err := xml.Unmarshal([]byte(read(t, junit)), &suites)
	if err != nil || suites.Suite.Tests != 10 || suites.Suite.Failures != 5 {
		t.Errorf("%+v, %v", suites, err)
	}
}

func TestWhatMakesACheckFail(t *testing.T) {
	t.Parallel()
	demo(t).run("check").exits(1).prints("faulty-cut-short.png", "corrupt", "faulty-mislabelled.png", "mime-mismatch",
		"9 checked · 2 errors · 0 warnings")
	demo(t).run("check", "demo://s*", "logo", "--strict").exits(0).prints("3 checked · 0 errors")
	demo(t).run("check", "*.gif").exits(2).says("no listed resource matches *.gif")

	s := stdio(t, "-chatter", "-folder", folderOf(t, map[string]string{"a.bin": "\x00"}), "-schema",
		`{"type":"object"}`)
	said := s.run("check", "--verbose").exits(0).prints("stdout-noise", "mime-missing").errOut
	if strings.Contains(said, "tools/call") {
		t.Error("a tool was called")
	}
	s.run("check", "--strict").exits(1)
	stdio(t, "-tools-only", "-schema", `{"properties":5}`).run("check").exits(1).prints("invalid-schema", "echo")
	stdio(t, "-generated", "3", "-page-size", "2", "-cursors", "loop").run("check", "note/").exits(0).
		prints("cursor-loop", "3 checked")
}

func TestABaselineShowsWhatChanged(t *testing.T) {
	t.Parallel()
	folder := folderOf(t, map[string]string{
		"same.png": square(5, png.NoCompression), "other.png": square(5, 0), "gone.text": "x",
		"notes.text": "one\ntwo\n",
		"order.json": `{"a":1,"b":2}`, "price.json": `{"price":1.50}`, "key.text": "the key is hidden-123456",
	})
	kept := filepath.Join(t.TempDir(), "baseline")
	run := func(schema string, args ...string) outcome {
		return stdio(t, "-folder", folder, "-schema", schema).
			run(append([]string{"check", "--env", "API_KEY=hidden-123456"}, args...)...)
	}
	run(`{"type":"object"}`, "--baseline", kept).exits(2).says("--save-baseline")
	run(`{"type":"object"}`, "--save-baseline", kept).exits(0)
	run(`{"type":"object"}`, "--baseline", kept, "--strict").exits(0)
	if strings.Contains(allText(t, kept), "hidden") {
		t.Error("a secret is in the baseline")
	}

	_ = os.Remove(filepath.Join(folder, "gone.text"))
	for name, content := range map[string]string{
		"same.png": square(5, png.BestCompression), "other.png": square(15, 0), "new.text": "y",
		"notes.text": "one\n2\n", "order.json": `{ "b": 2, "a": 1 }`, "price.json": `{"price":1.75}`,
	} {
		write(t, filepath.Join(folder, name), content)
	}
	const stricter = `{"type":"object","required":["id"]}`
	changes := run(stricter, "--baseline", kept, "--json").exits(0).json().Get("changes")
	got := pairs(changes, "change", "id")
	if got != "removed gone.text, changed echo, added new.text, changed notes.text, changed other.png, changed "+
		"price.json" || changes.At("[4].share").Float() != 0.5 {
		t.Errorf("got %s in %s", got, changes.Raw())
	}
	run(stricter, "--baseline", kept, "--strict").exits(1).
		prints(`"required"`, "- two", "+ 2", "50.0% of its pixels", "Before", "After", "Difference", "1.50", "1.75")

	// Saving a part keeps the rest, and what is no longer needed goes.
	run(stricter, "*.text", "--baseline", kept, "--save-baseline", kept).exits(0).prints("4 changes")
	run(stricter, "--baseline", kept).exits(0).prints("other.png", "price.json", "2 changes")
	if strings.Contains(allText(t, kept), "two") {
		t.Error("the old text is still there")
	}
	write(t, filepath.Join(kept, "baseline.json"), `{"mine":true}`)
	run(stricter, "--save-baseline", kept).exits(2).says("not an mcploupe baseline")
}

func TestAReportHoldsTextAsTextAndNoSecret(t *testing.T) {
	t.Parallel()
	const attack = `<script>alert(1)</script><img src=//h/x onerror=alert(1)>`
	folder := folderOf(t, map[string]string{
		"a.png": square(5, 0), "b.text": attack + " hidden-123456",
		"c.json": `[{"<b>":"` + attack + `","key":"hidden-123456"}]`, "d.bin": "hidden-123456",
		"e.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">` + "<script>alert(1)</script></svg>",
	})
	path := filepath.Join(t.TempDir(), "report.html")
	stdio(t, "-folder", folder).run("check", "--report", path, "--env", "TOKEN=hidden-123456").exits(0)
	page := read(t, path)
	for text, isWanted := range map[string]bool{
		"&lt;script&gt;alert(1)": true, `src="data:image/png;base64,`: true, "default-src 'none'": true,
		"2 of 5 items need a look": true,
		"<script":                  false, "<img src=//": false, "data:image/svg": false, "hidden": false,
		folder:     false,
		"ZgotmplZ": false,
	} {
		if strings.Contains(page, text) != isWanted {
			t.Errorf("%q is wanted: %t", text, isWanted)
		}
	}
}

func TestPruningTouchesOnlyWhatWasSaved(t *testing.T) {
	t.Parallel()
	s := demo(t)
	s.run("check", "*.png", "*.pdf").exits(1)
	files := newShell(t)
	files.saveDir = s.saveDir
	saved := func(pattern string) string {
		found, _ := filepath.Glob(filepath.Join(s.saveDir, "demo", pattern))
		return found[0]
	}
	logo, invoice, edited := saved("logo-*"), saved("invoice-*"), saved("faulty-cut-*")
	theirs := []string{
		write(t, filepath.Join(s.saveDir, "demo", "notes.txt"), "mine"), write(t, edited, "mine now"),
		write(t, filepath.Join(s.saveDir, "demo", "scan-20261231.pdf"), "mine"),
		writeUnder(t, s.saveDir, filepath.Join("copies", filepath.Base(logo)), read(t, logo)),
		write(t, strings.Replace(logo, "logo-", "my-logo-", 1), read(t, logo)),
	}
	for _, path := range append(theirs, logo) {
		_ = os.Chtimes(path, time.Time{}, time.Now().AddDate(0, 0, -40))
	}
	files.run("files").exits(0).prints("demo", invoice, logo, "files of")
	files.run("files", "prune").exits(2).says("--older-than")
	files.run("files", "prune", "--older-than", "30").exits(2).says("30d")
	files.run("files", "prune", "--server", "shop").exits(2).says(`"shop"`)
	files.run("files", "prune", "--older-than", "30d").exits(2).says("1 file of", "--yes")
	files.run("files", "prune", "--older-than", "30d", "--yes").exits(0).prints("Deleted 1 file").
		says("has been changed")
	read(t, invoice)
	files.run("files", "prune", "--server", "demo", "--yes").exits(0).prints("Deleted 2 files")
	for _, path := range theirs {
		read(t, path)
	}
}

func TestABaselineThatWasTamperedWithIsNamedAndMended(t *testing.T) {
	t.Parallel()
	folder, kept := folderOf(t, map[string]string{"a.text": "one\ntwo\n"}), t.TempDir()
	s := stdio(t, "-folder", folder)
	s.run("check", "--save-baseline", kept).exits(0)
	copies, _ := filepath.Glob(filepath.Join(kept, "content", "*.txt"))
	write(t, copies[0], "one\r\ntwo\r\n")
	s.run("check", "--save-baseline", kept).exits(0)
	got := read(t, copies[0]) + read(t, filepath.Join(kept, "content", ".gitattributes"))
	if got != "one\ntwo\n* -text\n" {
		t.Errorf("got %q", got)
	}
	manifest := filepath.Join(kept, "baseline.json")
	write(t, manifest, strings.Replace(read(t, manifest), `"text": true`, `"text": true, "mimeType": "text/csv"`, 1))
	s.run("check", "--baseline", kept, "--strict").exits(1).prints("text/csv before")
	write(t, copies[0], "junk")
	write(t, filepath.Join(folder, "a.text"), "three")
	s.run("check", "--baseline", kept).exits(0).prints("has been changed since")
}

func TestACheckWithoutAServerStillReplacesItsFiles(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "junit.xml")
	demo(t).run("check", "logo", "--junit", path).exits(0)
	newShell(t, "--", "no-such-server").run("check", "--junit", path).exits(3).says("not found")
	if text := read(t, path); !strings.Contains(text, `failures="1"`) {
		t.Errorf("it has %s", text)
	}
	demo(t).run("check", "--report", path, "--record", path).exits(2).says("two flags")
}

func TestAReportSaysWhatItDidNotCheck(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "report.html")
	newShell(t, "--", "no-such-server").run("check", "--report", path).exits(3)
	if page := read(t, path); !strings.Contains(page, "The check is incomplete") ||
		strings.Contains(page, "No problems") {
		t.Errorf("without a server: %s", page)
	}
	demo(t).run("check", "logo", "--report", path).exits(0)
	if page := read(t, path); !strings.Contains(page, "Only what matches logo was checked, which leaves out 8 items.") {
		t.Errorf("with a pattern: %.9000s", page)
	}
}
