package recording

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func FuzzRecording(f *testing.F) {
	f.Add([]byte(`{"server":{"name":"s"},"size":0}` + "\n\n" + `{"list":"tool","size":2}` + "\n[]\n" +
		`{"blob":"ab","size":1}` + "\nx\n" +
		`{"take":{"kind":"tool","id":"t","arguments":{}},"size":46}` + "\n" +
		`{"result":{},"blobs":{"blob-0":{"path":"a" }}}` + "\n"))
	f.Fuzz(func(t *testing.T, frames []byte) {
		path := filepath.Join(t.TempDir(), "r")
		content := append([]byte(`{"format":"mcploupe-recording","version":1}`+"\n"), frames...)
		_ = os.WriteFile(path, content, 0o600)
		reader, err := Open(path, 1<<20, 1<<20)
		if err != nil {
			return
		}
		defer reader.Close()
		_, _ = reader.List("tool")
		_ = reader.CopyBlob(io.Discard, "ab")
		for _, step := range reader.Steps() {
			_, _ = reader.Outcome(step)
		}
		_, err = NewWriter(path)
		if kept, _ := os.ReadFile(path); err != nil || !bytes.Equal(kept, content[:reader.index.end]) {
			t.Errorf("%v: going on with it kept %q", err, kept)
		}
	})
}
