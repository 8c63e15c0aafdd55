package wire

import (
	"io"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"mcploupe/mcpconn/wire/scan"
	"mcploupe/result/jsondoc"
)

func TestAPromptIsLoggedOnceWithoutItsNewline(t *testing.T) {
	for source, follow := range map[Source]func(*Link, io.Reader){
		Stderr: (*Link).Stderr,
		Stray:  func(l *Link, stdout io.Reader) { _, _ = io.Copy(io.Discard, l.Stdout(io.NopCloser(stdout))) },
	} {
		b := newBench(t.TempDir(), roomy)
		reader, writer := io.Pipe()
		t.Cleanup(func() { _ = writer.Close() })
		go follow(b.Link, reader)
		for _, step := range [][2]string{{"one\r\nAPI key: ", "one\nAPI key: "}, {"\r\ntwo\n", "one\nAPI key: \ntwo"}} {
			_, _ = io.WriteString(writer, step[0])
			for b.log.Tail(source, time.Time{}, 9) != step[1] {
				select {
				case <-b.log.Changed():
				case <-time.After(30 * time.Second):
					t.Fatalf("logged %v", b.log.Entries())
				}
			}
		}
	}
}

func TestStrayOutputIsLoggedAndTheAnswerStillArrives(t *testing.T) {
	stray := []string{
		`Server "started {`, `{"level":"info","id":7,"result":"ok"}`, `{ a: 1,`, `[1, 2]`,
		`Sending: {"jsonrpc":"2.0","id":7,"result":{"redacted":true}}`, "Working... ",
	}
	b := newBench(t.TempDir(), roomy)
	forSDK, reply := b.feed("stdio", "\ufeff\n"+strings.Join(stray, "\n")+
		`{"jsonrpc":"2.0","id":7,"result":{"ttlMs":5,"real":true}}`, func() int { return 3 })
	if !reply.Result.Get("real").IsTrue() || forSDK != `{"jsonrpc":"2.0","id":7,"result":{"tools":[]}}`+"\n" {
		t.Errorf("reply %+v, and for the SDK %s", reply, forSDK)
	}
	if got := b.log.Tail(Stray, time.Time{}, 99); got != strings.Join(stray, "\n") {
		t.Errorf("logged:\n%s", got)
	}
}

func TestAnEventMaySpanLinesAndKeepsItsID(t *testing.T) {
	b := newBench(t.TempDir(), roomy)
	forSDK, reply := b.feed("events", "{\"jsonrpc\":\"2.0\",\nretry: 50\ndata:\"id\":7,\"result\":{\"a\":1}}", whole)
	if reply.Result.Raw() != `{"a":1}` || !strings.Contains(forSDK, "id: 1\nretry: 50\ndata: {") {
		t.Errorf("reply %+v, and for the SDK %q", reply, forSDK)
	}
}

func TestALateAnswerLeavesNoFile(t *testing.T) {
	b := newBench(t.TempDir(), roomy)
	b.exchange.End()
	b.feed("stdio", `{"jsonrpc":"2.0","id":7,"result":{"contents":[{"blob":"aGk="}]}}`, whole)
	if files, _ := filepath.Glob(filepath.Join(b.root, "*", "*")); len(files) > 0 {
		t.Errorf("left %v", files)
	}
}

func TestAnEventStreamMayHaveAnyLineEnd(t *testing.T) {
	const stream = ": hello\n\nid: 1\ndata: {\"jsonrpc\":\"2.0\",\ndata: \"id\":7,\"result\":{\"a\":1}}\n\n"
	for _, end := range []string{"\n", "\r\n", "\r"} {
		for size := 1; size < 20; size++ {
			b := newBench(t.TempDir(), roomy)
			body := io.NopCloser(&pieces{strings.ReplaceAll(stream+"data: {", "\n", end), func() int { return size }})
			forSDK, _ := io.ReadAll(b.events(body, jsondoc.NewInt(7)))
			const want = "id: 1\n" + `data: {"jsonrpc":"2.0","id":7,"result":{"tools":[]}}` + "\n\n"
			if reply := b.exchange.End(); reply.Result.Raw() != `{"a":1}` || string(forSDK) != want {
				t.Fatalf("%q in pieces of %d: reply %+v, and for the SDK %q", end, size, reply, forSDK)
			}
		}
	}
}

const (
	listChanged = `{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}`
	blobAnswer  = `{"jsonrpc":"2.0","id":7,"result":{"contents":[{"blob":"aGk="}]}}`
)

func TestEveryMessageOfABatchCounts(t *testing.T) {
	const progress = `{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":"p1",` +
		`"message":"half"}}`
	for framing := range framings {
		for _, next := range []func() int{whole, func() int { return 1 }} {
			b := newBench(t.TempDir(), roomy)
			forSDK, reply := b.feed(framing, ` [ `+progress+`, `+blobAnswer+`,`+listChanged+` ]`, next)
			if !reply.Result.Exists() || b.progress[0].Message != "half" || b.log.Tail(Stray, time.Time{}, 9) != "" {
				t.Fatalf("%s: reply %+v, progress %+v, log %v", framing, reply, b.progress, b.log.Entries())
			}
			wantFile(t, b.parse(t, reply).Parts[0].Binary, []byte("hi"))
			if !strings.Contains(forSDK, `"id":7,"result"`) ||
				framing != "JSON" && !strings.Contains(forSDK, listChanged+"\n") {
				t.Errorf("%s: for the SDK %s", framing, forSDK)
			}
		}
	}
}

func TestABatchThatBreaksOffKeepsItsAnswer(t *testing.T) {
	for start, filter := range map[string]func(*Link, io.ReadCloser, jsondoc.Value) io.ReadCloser{
		"": (*Link).jsonBody, "id: 1\ndata: ": (*Link).events,
	} {
		b := newBench(t.TempDir(), roomy)
		body := io.MultiReader(strings.NewReader(start+`[`+blobAnswer+`,{"jsonrpc"`),
			iotest.ErrReader(io.ErrUnexpectedEOF))
		forSDK, _ := io.ReadAll(filter(b.Link, io.NopCloser(body), jsondoc.NewInt(7)))
		if !strings.Contains(string(forSDK), `"id":7,"result"`) || strings.Contains(string(forSDK), "id: 1") {
			t.Errorf("for the SDK %s", forSDK)
		}
		wantFile(t, b.parse(t, b.exchange.End()).Parts[0].Binary, []byte("hi"))
	}
}

func TestABatchIsHeldOnlyUpToTheLimit(t *testing.T) {
	b := newBench(t.TempDir(), scan.Limits{Blob: 1000, Message: 1000, Depth: 10})
	forSDK, _ := b.feed("events", `[`+strings.Repeat(listChanged+",", 1000)+blobAnswer+`]`, whole)
	if said := b.log.Tail(Stray, time.Time{}, 9); len(forSDK) > 2000 || !strings.Contains(said, "--max-message") {
		t.Errorf("%d bytes for the SDK, and in the log %q", len(forSDK), said)
	}
}

func TestACancelledBlobStopsTakingUpDisk(t *testing.T) {
	for _, start := range []string{`{"jsonrpc":"2.0","id":7,`, `{"jsonrpc":"2.0",`} {
		b := newBench(t.TempDir(), roomy)
		lines, more := &lineFramer{link: b.Link}, []byte(strings.Repeat("A", 4*scan.DecodeBatch))
		staged := func() int {
			lines.write(more, nil)
			files, _ := filepath.Glob(filepath.Join(b.root, ".staging", "*"))
			return len(files)
		}
		lines.write([]byte(start+`"result":{"contents":[{"blob":"`), nil)
		before := staged()
		b.exchange.End()
		if after := staged(); before != 1 || after != 0 {
			t.Errorf("%s: %d files were staged, and %d once it was cancelled", start, before, after)
		}
	}
}
