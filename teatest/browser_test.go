//go:build browser && unix

package teatest

import (
	"fmt"
	"image/color"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"mcploupe/render"
	"mcploupe/teatest/servers/faulty"
)

// chromiumFlags start a browser that has a profile of its own, and calls no host by itself.
func chromiumFlags(t *testing.T) []string {
	flags := []string{
		"--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	return flags
}

func chromium(t *testing.T, args ...string) string {
	t.Helper()
	args = slices.Concat(chromiumFlags(t),
		[]string{"--headless", "--window-size=1000,3000", "--virtual-time-budget=2000"}, args)
	output, err := exec.CommandContext(t.Context(), "chromium", args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

func TestAReportInABrowserShowsItsPicturesAndRunsNothing(t *testing.T) {
	var requests atomic.Int32
	canary := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	t.Cleanup(canary.Close)
	markup := fmt.Sprintf(`<script>document.title='ran'</script><img src="%s/a" onerror="document.title='ran'"><link `+
		`rel="stylesheet" href="%[1]s/b"/>`, canary.URL)
	folder, path := t.TempDir(), filepath.Join(t.TempDir(), "report.html")
	writeFile(t, filepath.Join(folder, "flag.png"), func(w io.Writer) error { return png.Encode(w, flag(200, 100)) })
	writeFile(t, filepath.Join(folder, "<i onclick=a>.text"), content(markup))
	writeFile(t, filepath.Join(folder, "page.html"), content("<html>"+markup))
	writeFile(t, filepath.Join(folder, "drawing.svg"), content(`<svg xmlns="http://www.w3.org/2000/svg" width="9" `+
		`height="9"><script>top.document.title='ran'</script><image href="`+canary.URL+`/c"/></svg>`))
	if output, err := binary(t, append([]string{"check", "--report", path, "--"},
		faulty.Command("-folder", folder)...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	page := chromium(t, "--dump-dom", render.FileURL(path))
	if !strings.Contains(page, "<title>Check of faulty") || strings.Contains(page, "<script") ||
		!strings.Contains(page, "&lt;script&gt;") || requests.Load() > 0 {
		t.Errorf("%d requests, and the page is\n%.6000s", requests.Load(), page)
	}
	shot := filepath.Join(t.TempDir(), "report.png")
	chromium(t, "--screenshot="+shot, render.FileURL(path))
	file, err := os.Open(shot)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	screen, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	counts := map[color.Color]int{}
	for i := range screen.Bounds().Dx() * screen.Bounds().Dy() {
		counts[color.RGBAModel.Convert(screen.At(i%screen.Bounds().Dx(), i/screen.Bounds().Dx()))]++
	}
	if counts[red] < 9000 || counts[blue] < 9000 {
		t.Errorf("the picture has %d red and %d blue pixels", counts[red], counts[blue])
	}
}
