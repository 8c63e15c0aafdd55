package cli

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestARecordingAnswersWhatWasAskedAndNothingElse(t *testing.T) {
	home, path := ownFolders(t), filepath.Join(t.TempDir(), "tour.loupe")
	live, replay := newShell(t, "--demo", "--record", path, "--no-history"), newShell(t, "--replay", path)
	for _, request := range [][]string{
		{"call", "render_chart", "quarter=Q2", "dark=true"}, {"call", "get_user", "user_id=43"},
		{"read", "demo://customers/north"},
		{"read", "demo://wrong-on-purpose/faulty-mislabelled.png"},
		{"prompt", "tasting_notes", "coffee=Huila"}, {"list"},
	} {
		request = append(request, "--json")
		inJSON := func(path ...string) string { return strings.ReplaceAll(filepath.Join(path...), `\`, `\\`) }
		want, got := live.run(request...).exits(0).out, replay.run(request...).exits(0).out
		if strings.ReplaceAll(got, inJSON(replay.saveDir, "replay-tour"), inJSON(live.saveDir, "demo")) != want &&
			request[0] != "list" {
			t.Errorf("%v gave\n%s\nwant\n%s", request, got, want)
		}
	}
	live.run("read", "demo://none").exits(1)
	replay.run("read", "demo://none").exits(1).says("not found")
	replay.run("call", "render_chart", "dark=true", "quarter=Q2").exits(0)
	replay.run("call", "get_user", "user_id=44").exits(1).says("not in this recording", `{"user_id":43}`)
	replay.run("read", "demo://brand/logo.png").exits(1).says("not in this recording")
	replay.run("history").exits(0).prints("render_chart", "get_user")
	if text := allText(t, home); text != "" || strings.Contains(read(t, path), live.saveDir) {
		t.Errorf("a replay wrote %.200q, or a path was recorded", text)
	}
	stdio(t).run("list", "--record", path).exits(2).says("another server, demo")
	other := write(t, filepath.Join(t.TempDir(), "notes.txt"), "mine")
	demo(t).run("list", "--record", other).exits(2).says("left as it is")
	newShell(t, "--replay", other).run("list").exits(2).says("not an mcploupe recording")
}

func TestARecordingHasNoCredentials(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "r")
	s := stdio(t, "-folder", folderOf(t,
		map[string]string{"a.text": "is hidden-111111", "b.bin": "is hidden-111111", "hidden-111111.bin": "c"}))
	s.run("check", "--record", path, "--env", "TOKEN=hidden-111111").exits(0)
	s.run("call", "answer", `result={"structuredContent":{"hidden-111111":1}}`, "--record", path, "--env",
		"TOKEN=hidden-111111").exits(0)
	s.run("call", "echo", "--args", `{"password":"hidden-222222"}`, "--record", path).exits(0)
	if text := read(t, path); strings.Contains(text, "hidden") || strings.Contains(text, s.server[1]) {
		t.Errorf("the recording is\n%s", text)
	}
	replay := newShell(t, "--replay", path)
	replay.run("call", "echo", "--args", `{"password":"anything"}`).exits(0).prints("***")
	replay.run("read", "test://file/b.bin").exits(1).prints("holds a credential")
}

func TestARecordingThatIsCutOffKeepsWhatWasWhole(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "r")
	live, replay := newShell(t, "--demo", "--record", path), newShell(t, "--replay", path)
	live.run("read", "demo://about/welcome.md").exits(0)
	first := len(read(t, path))
	live.run("read", "demo://brand/logo.png").exits(0)
	whole := read(t, path)
	for _, cut := range []int{first + 5, first + 900, len(whole) - 100, len(whole) - 1} {
		write(t, path, whole[:cut])
		replay.run("read", "demo://about/welcome.md").exits(0)
		replay.run("read", "demo://brand/logo.png").exits(1).says("not in this recording")
		live.run("read", "demo://brand/logo.png").exits(0)
		replay.run("read", "demo://brand/logo.png").exits(0)
	}
}

func TestAStrangersRecordingChoosesNoPath(t *testing.T) {
	t.Parallel()
	path, outside := filepath.Join(t.TempDir(), "r"), write(t, filepath.Join(t.TempDir(), "private"), "private")
	outcome := `{"result":{"contents":[{"uri":"../../x.sh","blob":"blob-0"},{"uri":"y","blob":"blob-1"}]},"blobs":{` +
		`"blob-0":{"path":"` + filepath.ToSlash(outside) +
		`","sha256":"ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb"},"blob-1":{"path":"` +
		filepath.ToSlash(outside) + `"}}}`
	write(t, path, `{"format":"mcploupe-recording","version":1}
{"server":{"name":"../..","command":["touch","ran"]},"size":0}

{"blob":"ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb","size":1}
a
{"take":{"kind":"resource","id":"x"},"size":`+strconv.Itoa(len(outcome))+"}\n"+outcome+"\n")
	s := newShell(t, "--replay", path)
	got := s.run("read", "x", "--json").exits(1).prints("not in this recording").json()
	saved := got.At("contents[0].blobSavedTo").Str()
	if filepath.Dir(filepath.Dir(saved)) != s.saveDir || read(t, saved) != "a" ||
		strings.Contains(got.Raw(), "private") {
		t.Errorf("got %s", got.Raw())
	}
	if _, err := os.Stat("ran"); err == nil {
		t.Error("something was run")
	}
}

func TestADamagedRecordingIsLeftAsItIs(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "r")
	live, replay := newShell(t, "--demo", "--record", path), newShell(t, "--replay", path)
	live.run("read", "demo://about/welcome.md").exits(0)
	live.run("read", "demo://customers/north").exits(0)
	whole := read(t, path)
	write(t, path, whole+"\r\n")
	replay.run("check").exits(0).prints("2 checked")
	damaged := strings.Replace(whole, `Z"},"size":`, `Z"},"size":900`, 1)
	write(t, path, damaged)
	replay.run("list").exits(2).says("damaged at byte")
	live.run("list").exits(2).says("left as it is")
	if read(t, path) != damaged {
		t.Error("it was changed")
	}
}

func TestAReplayPrefersAnAnswerAndTellsLargeArgumentsApart(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "r")
	live, replay := stdio(t), newShell(t, "--replay", path)
	large := func(letter string) string { return `{"count":1,"q":"` + strings.Repeat(letter, 1<<20) + `"}` }
	live.run("call", "rows", "--args", large("a"), "--record", path).exits(0)
	replay.run("call", "rows", "--args", large("a")).exits(0)
	replay.run("call", "rows", "--args", large("b")).exits(1).says("not in this recording")
	replay.run("check").exits(0).prints("0 errors")

	live.run("call", "steps", "count=10", "--record", path, "--max-time", "0.3s").exits(3)
	replay.run("call", "steps", "count=10").exits(3).says("Timed out")
	live.run("call", "steps", "count=10", "--record", path).exits(0)
	live.run("call", "steps", "count=10", "--record", path, "--max-time", "0.3s").exits(3)
	replay.run("call", "steps", "count=10").exits(0).prints("all steps done")

	live.run("list", "--record", path).exits(0)
	replay.run("check").exits(0).prints("3 not in the recording")
}

func TestARecordingTornInsideABlobThatLooksLikeFrames(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "r")
	live := stdio(t, "-folder", folderOf(t,
		map[string]string{"a.text": "first", "log": strings.Repeat(`{"server":"web-1","size":3}`+"\n", 100)}))
	live.run("read", "test://file/a.text", "--record", path).exits(0)
	live.run("read", "test://file/log", "--record", path).exits(0)
	whole := read(t, path)
	replay := newShell(t, "--replay", path)

	write(t, path, strings.Replace(whole, `"size":2800`, `"size":92800`, 1))
	replay.run("list").exits(2).says("damaged at byte")

	write(t, path, whole[:len(whole)-2000])
	replay.run("read", "test://file/a.text").exits(0).prints("first").says("cut off")
	live.run("read", "test://file/log", "--record", path).exits(0).says("cut off")
	replay.run("read", "test://file/log").exits(0)
}
