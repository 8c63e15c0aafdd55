//go:build npm && unix

package teatest

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mcploupe/mcpconn"
	"mcploupe/result/jsondoc"
	"mcploupe/teatest/servers/faulty"
)

// reference returns a reference server that `npm ci` has installed in npm/.
func reference(t *testing.T, name string, args ...string) mcpconn.Target {
	t.Helper()
	command, err := filepath.Abs(filepath.Join("npm", "node_modules", ".bin", "mcp-server-"+name))
	if _, statErr := os.Stat(command); err != nil || statErr != nil {
		t.Fatal("run npm ci in teatest/npm first")
	}
	return mcpconn.Target{Command: append([]string{command}, args...)}
}

var base64Run = regexp.MustCompile(`[A-Za-z0-9+/]{70}`)

func TestServerEverythingsLinksAndCancellation(t *testing.T) {
	j := newSetup(t, reference(t, "everything")).launch(t)
	j.Open("gzip-file-as-resource").Press("hello.gz", "tab", "data:text/plain,hello", "ctrl+r").
		See("Resource link", "read link")
	j.Press("enter").See(`hello-\w+\.gz`)
	j.saved("hello-*.gz")

	j.Open("trigger-long-running-operation").Press("60", "tab", "300", "enter").See(`\d+%`).Press("ctrl+c").
		See("Cancelled")
	j.Open("simulate-research-query").Press("tea", "ctrl+r").See("Running as a task", "Gathering").Press("ctrl+c").
		See("Cancelled")
	j.Press("5").See(`received +#\d+ tasks/cancel`)
}

func TestServerFilesystemWithALargePicture(t *testing.T) {
	folder, _ := filepath.EvalSymlinks(t.TempDir())
	path, noise := filepath.Join(folder, "large.png"), image.NewNRGBA(image.Rect(0, 0, 2200, 1600))
	_, _ = io.ReadFull(faulty.Noise(int64(len(noise.Pix))), noise.Pix)
	writeFile(t, path, func(w io.Writer) error { return png.Encode(w, noise) })
	want, _ := os.ReadFile(path)
	server := reference(t, "filesystem", folder)

	j := newSetup(t, server).launch(t)
	j.Open("read_media_file").Paste(path).Press("enter").See("image/png · 14 MB · 2200×1600", "▀▀▀")
	j.Press("G").See("StructuredContent", "The same file as above", "!"+base64Run.String())
	j.Press("]").See("blobSavedTo", "!"+base64Run.String())

	output, err := binary(t,
		append([]string{"call", "read_media_file", "path=" + path, "--json", "--"}, server.Command...)...).Output()
	if err != nil || base64Run.Match(output) || strings.Count(string(output), "blobSavedTo") != 2 {
		t.Fatalf("%v: %.2000s", err, output)
	}
	saved := jsondoc.MustParse(string(output)).Get("content").List()[0].Get("blobSavedTo").Str()
	if got, err := os.ReadFile(saved); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s has %d bytes, %v", saved, len(got), err)
	}
}

func TestServerMemoryByKeyboardAlone(t *testing.T) {
	server := reference(t, "memory")
	server.Env = []string{"MEMORY_FILE_PATH=" + filepath.Join(t.TempDir(), "memory.jsonl")}
	j := newSetup(t, server).launch(t)
	j.Open("create_entities").Press("tab", "enter", "Huila", "tab", "coffee", "tab", "tab", "enter", "sweet", "tab",
		"enter", "washed", "ctrl+r")
	j.See("StructuredContent", `Huila +│ coffee +│ sweet, washed`)
}

func TestEditFileByKeyboardAlone(t *testing.T) {
	folder, _ := filepath.EvalSymlinks(t.TempDir())
	path := filepath.Join(folder, "notes.txt")
	writeFile(t, path, content("one\ntwo\nthree\n"))
	j := newSetup(t, reference(t, "filesystem", folder)).launch(t)
	j.Open("edit_file").Paste(path).Press("tab", "tab", "enter", "one", "ctrl+j", "two", "tab", "1\"2", "ctrl+r").
		See("can destroy data").Press("y").See("StructuredContent")
	if got, _ := os.ReadFile(path); string(got) != "1\"2\nthree\n" {
		t.Errorf("the file has %q", got)
	}
}
