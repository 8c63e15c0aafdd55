package cli

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcploupe/persist/atomicfile"
	"mcploupe/teatest/servers/faulty"
)

func TestABaselineIsNotLostToAnotherServer(t *testing.T) {
	t.Parallel()
	kept := t.TempDir()
	stdio(t, "-folder", folderOf(t, map[string]string{"a.text": "a"})).run("check", "--save-baseline", kept).exits(0)
	before := allText(t, kept)
	demo(t).run("check", "--save-baseline", kept).exits(2).says(`the server "faulty", and this is "demo"`)

	listsNothing := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(bytes.Replace(body, []byte("/list"), []byte("/none"), 1)))
		faulty.New().ServeHTTP(w, r)
	})
	newShell(t, "--url", listsNothing.URL).run("check", "--save-baseline", kept).exits(2).says("lists nothing")
	if allText(t, kept) != before {
		t.Error("the baseline was changed")
	}
}

func TestSavesThatOverlapLoseNothing(t *testing.T) {
	t.Parallel()
	server := faulty.New("-folder", folderOf(t, map[string]string{"a.text": "first", "b.text": "second"}))
	kept := t.TempDir()
	address := listen(t, server)
	write(t, filepath.Join(kept, atomicfile.TempPrefix+"1"), "what a killed run left")
	// The other run starts and ends while this one waits for its read.
	interrupted := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if bytes.Contains(body, []byte("a.text")) {
			if other := newShell(t, "--url", address).run("check", "b.text", "--save-baseline", kept); other.code != 0 {
				t.Error(other.errOut)
			}
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		server.ServeHTTP(w, r)
	})
	newShell(t, "--url", interrupted.URL).run("check", "a.text", "--save-baseline", kept).exits(0)
	newShell(t, "--url", address).run("check", "--baseline", kept, "--strict").exits(0)
	text := allText(t, kept)
	if !strings.Contains(text, "first") || !strings.Contains(text, "second") || strings.Contains(text, "killed") {
		t.Errorf("the folder has %s", text)
	}
}

func TestAStoppedCheckLeavesTheBaselineAlone(t *testing.T) {
	t.Parallel()
	server := faulty.New("-folder", folderOf(t, map[string]string{"a.text": "first", "b.text": "second"}))
	ctx, stop := context.WithCancel(t.Context())
	s := newShell(t, "--url", serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if bytes.Contains(body, []byte("b.text")) {
			stop()
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		server.ServeHTTP(w, r)
	}).URL)
	s.ctx = ctx
	kept := t.TempDir()
	s.run("check", "--jobs", "1", "--save-baseline", kept)
	if left, _ := os.ReadDir(kept); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestABaselineOfVersion1IsUpdatedByItsOwnServerAlone(t *testing.T) {
	kept := t.TempDir()
	if err := os.CopyFS(kept, os.DirFS(filepath.Join("testdata", "v1", "baseline"))); err != nil {
		t.Fatal(err)
	}
	ownFolders(t)
	demo(t).run("check", "--save-baseline", kept).exits(2).says("seems to be of another server")
	s := stdio(t, "-folder", folderOf(t, map[string]string{"bytes.bin": "\x00\x01\x02\xff", "notes.text": "one\n2\n"}))
	s.run("check", "notes", "--save-baseline", kept).exits(0)
	if got := s.run("check", "--baseline", kept, "--json").exits(0).json(); got.Get("changes").IsFilled() {
		t.Errorf("got %s", got.Raw())
	}
}

func TestMaskingMakesNoFalseChange(t *testing.T) {
	t.Parallel()
	const key, token = "Qm7vX2pLr9Tz4Kd8Wn3Ys6Hb", "Zt5Jc8Nw2Rf6Vq9Lx3Mg7Pk4"
	folder, kept := folderOf(t, map[string]string{
		"a.text": "it is " + token, "b.text": `{"access_token":"` + token + `"}`,
		key + ".text": "with " + key + " here",
	}), t.TempDir()
	s := stdio(t, "-folder", folder)
	s.run("check", "--save-baseline", kept, "--jobs", "1", "--env", "API_KEY="+key).exits(0).prints("2 secrets masked")
	if text := allText(t, kept); strings.Contains(text, key) || strings.Contains(text, token) {
		t.Errorf("the baseline has %s", text)
	}
	s.run("check", "--baseline", kept, "--jobs", "1", "--strict").exits(0)
	write(t, filepath.Join(folder, key+".text"), "with "+key+" there")
	s.run("check", "--baseline", kept, "--strict").exits(1).prints("1 change")
}
