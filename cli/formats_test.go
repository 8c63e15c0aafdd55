package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The files in testdata/v1 are as version 1 of each format wrote them. They must always open whole.
func TestVersion1OfEachFormatOpens(t *testing.T) {
	v1, _ := filepath.Abs(filepath.Join("testdata", "v1"))
	if err := os.CopyFS(ownFolders(t), os.DirFS(filepath.Join(v1, "home"))); err != nil {
		t.Fatal(err)
	}

	replay := newShell(t, "--replay", filepath.Join(v1, "tour.loupe"))
	replay.run("list").exits(0).prints("bytes.bin", "notes.text", "echo")
	replay.run("call", "echo", "--args", `{"n":0.10}`).exits(0).prints(`got {"n":0.10}`)
	replay.run("read", "test://none").exits(1).says("nothing at test://none")
	saved := replay.run("read", "test://file/bytes.bin", "--json").exits(0).json().At("contents[0].blobSavedTo").Str()
	if read(t, saved) != "\x00\x01\x02\xff" {
		t.Errorf("the blob is %q", read(t, saved))
	}

	now := stdio(t, "-folder",
		folderOf(t, map[string]string{"bytes.bin": "\x00\x01\x02\xff", "notes.text": "one\n2\n"}))
	checked := now.run("check", "--baseline", filepath.Join(v1, "baseline"), "--json").exits(1).
		prints(`"verdict": "bad"`, "too dark", "-two", "+2").json()
	changes := pairs(checked.Get("changes"), "change", "id")
	if strings.Count(changes, "changed") != 1 || strings.Contains(changes, "bytes.bin") ||
		strings.Contains(changes, "echo") {
		t.Errorf("the changes are %s", changes)
	}

	others := newShell(t)
	others.saveDir = filepath.Join(v1, "files")
	others.run("files").exits(0).prints("shop", "bytes-3d1f57c9.bin", "1 file")
	others.run("servers", "--json").exits(0).prints("shop", "https://example.com/mcp", "X-Key")
}
