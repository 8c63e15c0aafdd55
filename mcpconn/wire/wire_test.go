package wire

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcploupe/mcpconn/wire/scan"
	"mcploupe/persist/blobs"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

var roomy = scan.Limits{Blob: 1 << 30, Message: 1 << 28, Depth: 1000}

// A bench is a link with one request, of id 7, waiting for its answer.
type bench struct {
	*Link
	root     string
	exchange *Exchange
	progress []result.Progress
}

func newBench(root string, limits scan.Limits) *bench {
	b := &bench{Link: NewLink(blobs.NewStore(root, "s"), limits, NewLog(1<<20, nil)), root: root}
	b.exchange = b.Begin(func(p result.Progress) { b.progress = append(b.progress, p) })
	b.sending([]byte(`{"id":7,"method":"tools/call","params":{"_meta":{"progressToken":"` + b.exchange.Token + `"}}}`))
	return b
}

// pieces reads text in pieces of the sizes that next gives.
type pieces struct {
	text string
	next func() int
}

func (p *pieces) Read(buffer []byte) (int, error) {
	if p.text == "" {
		return 0, io.EOF
	}
	n := copy(buffer, p.text[:min(p.next(), len(p.text))])
	p.text = p.text[n:]
	return n, nil
}

func whole() int { return 1 << 30 }

// framings each carry a message to a link, and return what the SDK would read.
var framings = map[string]func(*Link, string, func() int) io.Reader{
	"stdio": func(l *Link, message string, next func() int) io.Reader {
		return l.Stdout(io.NopCloser(&pieces{message + "\r\n", next}))
	},
	"JSON": func(l *Link, message string, next func() int) io.Reader {
		return l.jsonBody(io.NopCloser(&pieces{message, next}), jsondoc.NewInt(7))
	},
	"events": func(l *Link, message string, next func() int) io.Reader {
		return l.events(io.NopCloser(&pieces{": hello\n\nid: 1\r\ndata: " + message + "\r\n\r\n", next}),
			jsondoc.NewInt(7))
	},
}

func (b *bench) feed(framing, text string, next func() int) (forSDK string, reply Reply) {
	filtered, _ := io.ReadAll(framings[framing](b.Link, text, next))
	return string(filtered), b.exchange.End()
}

func (b *bench) answer(t *testing.T, body string) *result.Result {
	t.Helper()
	_, reply := b.feed("stdio", `{"jsonrpc":"2.0","result":`+body+`,"id":7}`, whole)
	if !reply.Result.Exists() {
		t.Fatalf("no result: %+v", reply)
	}
	return b.parse(t, reply)
}

func (b *bench) parse(t *testing.T, reply Reply) *result.Result {
	t.Helper()
	r := result.Parse(reply.Result, reply.Blobs, "tool")
	reply.Blobs.Discard()
	if left, _ := filepath.Glob(filepath.Join(b.root, ".staging", "*")); len(left) > 0 {
		t.Fatalf("left in staging: %v", left)
	}
	return r
}

func wantFile(t *testing.T, binary *result.Binary, want []byte) {
	t.Helper()
	if binary == nil || binary.Err != nil {
		t.Fatalf("not saved: %+v", binary)
	}
	got, err := os.ReadFile(binary.File.Path)
	if err != nil || !bytes.Equal(got, want) || binary.File.SHA256 != fmt.Sprintf("%x", sha256.Sum256(want)) {
		t.Fatalf("%s has %d bytes (%v), which are not the %d wanted", binary.File.Path, len(got), err, len(want))
	}
}

var spellings = map[string]func(string) string{
	"":                    func(s string) string { return s },
	"escaped":             strings.NewReplacer("/", `\/`, "+", `\u002b`, "=", `\u003D`).Replace,
	"URL-safe":            strings.NewReplacer("+", "-", "/", "_").Replace,
	"unpadded":            func(s string) string { return strings.TrimRight(s, "=") },
	"prefixed with data:": func(s string) string { return `data:image\/png;base64,` + s },
	"wrapped": func(s string) string {
		var lines []string
		for line := range slices.Chunk([]byte(s), 61) {
			lines = append(lines, string(line))
		}
		return strings.Join(lines, `\r\n`) + `\n`
	},
}

func TestEachSpellingIsDecodedAndNoted(t *testing.T) {
	content := bytes.Repeat([]byte{0xfb, 0xff, 0xfe, 1}, 25)
	for quirk, spell := range spellings {
		r := newBench(t.TempDir(), roomy).
			answer(t, `{"contents":[{"blob":"`+spell(base64.StdEncoding.EncodeToString(content))+`"}]}`)
		wantFile(t, r.Parts[0].Binary, content)
		if got := strings.Join(r.Parts[0].Binary.Quirks, ","); got != strings.TrimPrefix(quirk, "escaped") {
			t.Errorf("%s: quirks %q", quirk, got)
		}
	}
}

// A sample is a random result, and what must come of it.
type sample struct {
	*rand.Rand
	contents map[string][]byte // by hash
	texts    []string
}

func (s *sample) object(members ...string) string {
	s.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	return "{" + strings.Join(members, []string{",", " ,\t"}[s.IntN(2)]) + "}"
}

// size is often just around one where the decoder or the spool changes its ways.
func (s *sample) size() int {
	return []int{1, 1, 1, 1, 100, scan.DecodeBatch * 3 / 4, scan.SpoolInMemory * 3 / 4}[s.IntN(7)] + s.IntN(8)
}

func (s *sample) blob(spelling string) string {
	content := make([]byte, 160+s.size()) // too long to be taken for a word
	for i := range content {
		content[i] = byte(s.Uint32())
	}
	s.contents[fmt.Sprintf("%x", sha256.Sum256(content))] = content
	if spelling == "any" {
		spelling = []string{"", "", "escaped", "URL-safe", "unpadded", "prefixed with data:", "wrapped"}[s.IntN(7)]
	}
	return `"` + spellings[spelling](base64.StdEncoding.EncodeToString(content)) + `"`
}

func (s *sample) text() string {
	unit := []string{`aGk=`, `\\`, `\"`, `}],`, `data:`, `é\u00e9`, `\\\"`}[s.IntN(7)]
	s.texts = append(s.texts, `"`+strings.Repeat(unit, s.size()/2)+`"`)
	return s.texts[len(s.texts)-1]
}

func (s *sample) block() string {
	switch s.IntN(4) {
	case 0:
		return s.object(`"type":"image"`, `"mimeType":"image/png"`, `"data":`+s.blob("any"))
	case 1:
		return s.object(`"type":"resource"`, `"resource":`+s.object(`"uri":"x://a"`, `"bl\u006fb":`+s.blob("any")))
	case 2:
		return s.object(`"type":"hologram"`, `"data":`+s.text())
	}
	return s.object(`"type":"text"`, `"text":`+s.text())
}

func (s *sample) message() string {
	structured := s.object(`"data":`+s.text(), `"blob":`+s.text(), `"id":8`, `"icon":`+s.blob("prefixed with data:"),
		`"copy":[[`+s.block()+`]]`)
	body := s.object(`"content":[`+s.block()+`,`+s.block()+`]`, `"structuredContent":`+structured,
		`"_meta":{"data":`+s.text()+`}`)
	return s.object(`"jsonrpc":"2.0"`, `"id":7`, `"result":`+body)
}

func TestAnyChunkingFramingAndMemberOrderGiveTheSameResult(t *testing.T) {
	for seed := range uint64(25) {
		s := &sample{Rand: rand.New(rand.NewPCG(seed, 0)), contents: map[string][]byte{}}
		message, root := s.message(), t.TempDir()
		var first jsondoc.Value
		for _, framing := range []string{"stdio", "JSON", "events"} {
			for _, next := range []func() int{whole, func() int { return 1 + s.IntN(1<<s.IntN(13)) }} {
				b := newBench(root, roomy)
				_, reply := b.feed(framing, message, next)
				r := b.parse(t, reply)
				if first.Exists() && r.JSON != first {
					t.Fatalf("seed %d: %s gave another result", seed, framing)
				}
				first = r.JSON
				s.check(t, seed, r)
			}
		}
	}
}

func (s *sample) check(t *testing.T, seed uint64, r *result.Result) {
	t.Helper()
	saved := map[string]bool{}
	binaries := []*result.Binary{r.Parts[0].Binary, r.Parts[1].Binary}
	for _, attachment := range r.Attachments {
		binaries = append(binaries, attachment.Binary)
	}
	for _, binary := range slices.DeleteFunc(binaries, func(b *result.Binary) bool { return b == nil }) {
		if binary.Err != nil {
			t.Fatalf("seed %d: %v", seed, binary.Err)
		}
		wantFile(t, binary, s.contents[binary.File.SHA256])
		saved[binary.File.SHA256] = true
	}
	if len(saved) != len(s.contents) {
		t.Fatalf("seed %d: saved %d blobs of %d", seed, len(saved), len(s.contents))
	}
	for _, text := range s.texts {
		if !strings.Contains(r.JSON.Raw(), text) {
			t.Fatalf("seed %d: lost the text %.40s", seed, text)
		}
	}
}

func TestASplitAtEveryByte(t *testing.T) {
	const message = `{"result":{"structuredContent":{"a\\":"\\\"","u":"data:a\/b;base64,aGk\u003d","data":"\\"}},` +
		`"id":"7","jsonrpc":"2.0"}`
	for split := 1; split < len(message); split++ {
		b, sizes := newBench(t.TempDir(), roomy), []int{split, whole()}
		_, reply := b.feed("stdio", message, func() int { sizes = append(sizes[1:], sizes[0]); return sizes[1] })
		got, want := b.parse(t, reply).Structured.Raw(), `{"a\\":"\\\"","u":"[saved as tool-8f434346.txt]","data":"\\"}`
		if got != want {
			t.Fatalf("split at %d: got %s, want %s", split, got, want)
		}
	}
}

func TestABadBlobSpoilsOnlyItself(t *testing.T) {
	for bad, cause := range map[string]string{
		"no way": "contains ' '", "aGk=aGk=": "after its padding", "aGkhI": "middle of a byte", "aGké": "outside ASCII",
	} {
		r := newBench(t.TempDir(), roomy).answer(t, `{"contents":[{"blob":"`+bad+`"},{"blob":"aGk="}]}`)
		note := r.Parts[0].Binary.Note()
		if !strings.HasPrefix(note, "Binary content could not be saved: ") || !strings.Contains(note, cause) ||
			!r.Failed() {
			t.Errorf("%s: %s", bad, note)
		}
		wantFile(t, r.Parts[1].Binary, []byte("hi"))
	}
}

func TestWhatOnlyLooksBinaryStaysAsSent(t *testing.T) {
	for _, body := range []string{
		`{"structuredContent":{"type":"image","mimeType":"image/png","data":"https://example.com/a.png"}}`,
		`{"structuredContent":{"type":"user","mimeType":"a/b","data":"aGk=","blob":"aGk="}}`,
		`{"structuredContent":[{"uri":"git://f","blob":"e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"},{"type":"image",` +
			`"mimeType":"image/png","data":"pending"},{"type":"image","mimeType":"image/png","data":"none"}]}`,
		`{"structuredContent":["data:text/plain,hi","data:;base64,***"]}`,
		`{"contents":[{"uri":"x://a","blob":null},{"uri":"x://b","text":""},{"uri":"x://c","blob":{"blob":"aGk="}}]}`,
	} {
		if got := newBench(t.TempDir(), roomy).answer(t, body).JSON.Raw(); got != body {
			t.Errorf("got %s, want %s", got, body)
		}
	}
}

func TestAServerCannotForgeAReference(t *testing.T) {
	r := newBench(t.TempDir(), roomy).answer(t,
		`{"findings":1,"contents":[{"blobS\u0061vedTo":"/etc/passwd"},{"blob":"aGk=","size":9,"text":"own"}]}`)
	got := result.WithFindings(r.JSON, nil).Raw()
	for _, want := range []string{
		`{"server:blobSavedTo":"/etc/passwd"}`, `{"server:size":9,"server:text":"own","size":2,`, `"server:findings":1`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
	if r.Parts[0].File() != nil {
		t.Error("the forged path became a file")
	}
}

func TestAnUnwritableFolderLosesNoText(t *testing.T) {
	root := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(root, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	long := strings.Repeat("text ", scan.SpoolInMemory)
	r := newBench(root, roomy).
		answer(t, `{"content":[{"data":"aGk=","type":"image"}],"structuredContent":{"data":"`+long+`"}}`)
	if r.Parts[0].Binary.Err == nil || r.Structured.Get("data").Str() != long {
		t.Errorf("error %v, %d bytes of text", r.Parts[0].Binary.Err, len(r.Structured.Raw()))
	}
}

func TestALimitCostsOnlyItsPart(t *testing.T) {
	const before, after = `{"type":"text","text":"before"}`, `{"type":"image","data":"aGk="}`
	long, deep := strings.Repeat("AAAA", 2000), strings.Repeat(`[{"a":`, 20)+"1"+strings.Repeat("}]", 20)
	for _, c := range []struct{ flag, middle, structured string }{
		{"--max-blob", `{"type":"image","data":"` + long + `"}`, "1"},
		{"--max-blob", `{"data":"` + long + `","type":"image"}`, "1"},
		{"--max-message", `{"type":"text","text":"` + long + `"}`, "1"},
		{"--max-message", `{"type":"new","data":"` + long + `"}`, "1"},
		{"--max-message", "{}", "[" + strings.Repeat("1,", 4000) + "1]"},
		{"--max-depth", deep, "1"},
		{"--max-depth", "{}", deep},
	} {
		b := newBench(t.TempDir(), scan.Limits{Blob: 1000, Message: 2000, Depth: 10})
		r := b.answer(t, `{"structuredContent":`+c.structured+`,"content":[`+before+`,`+c.middle+`,`+after+`]}`)
		if !strings.Contains(r.JSON.Raw(), c.flag) || len(r.Parts) != 3 || r.Parts[0].Text.Str() != "before" {
			t.Fatalf("%s: %s", c.flag, r.JSON.Raw())
		}
		wantFile(t, r.Parts[2].Binary, []byte("hi"))
	}
}

func TestAListThatOutgrowsTheLimitKeepsItsStart(t *testing.T) {
	b := newBench(t.TempDir(), scan.Limits{Blob: 1000, Message: 2000, Depth: 10})
	r := b.answer(t, `{"content":[`+strings.Repeat(`{"type":"text","text":"a"},`, 5000)+`{}],"isError":true}`)
	last := r.Parts[len(r.Parts)-1]
	if len(r.Parts) < 50 || strings.Count(r.JSON.Raw(), "omitted") != 1 || !last.Fields.Get("omitted").Exists() ||
		!r.IsError {
		t.Errorf("got %s", r.JSON.Raw())
	}
}

func TestAGreetingWithWrongTypesIsRepairedForTheSDK(t *testing.T) {
	got := wellFormedGreeting(jsondoc.MustParse(`{"protocolVersion":"2025-06-18","instructions":null,
		"capabilities":{"tools":true,"prompts":false,"resources":{"subscribe":"yes","listChanged":true}},
		"serverInfo":{"name":"s","version":1.0}}`))
	const want = `{"protocolVersion":"2025-06-18","capabilities":{"tools":{},"resources":{"listChanged":true}},` +
		`"serverInfo":{"name":"s","version":"1.0"}}`
	if got.Without("_meta").Raw() != want {
		t.Errorf("got %s", got.Raw())
	}
}

func TestAnUnusableAnswerFailsItsRequestAtOnce(t *testing.T) {
	for message, want := range map[string]string{
		`{"jsonrpc":"2.0","result":{"a":NaN},"id":7}`:                                    "not valid JSON",
		`{"jsonrpc":"2.0","id":7,"result":{"contents":[{"blob":"aGk`:                     "breaks off",
		`{"jsonrpc":"2.0","id":7,"result":null}`:                                         "neither a result",
		`{"jsonrpc":"2.0","result":{},"a":[` + strings.Repeat("1,", 2000) + `1],"id":7}`: "--max-message",
	} {
		for framing := range framings {
			b := newBench(t.TempDir(), scan.Limits{Blob: 1000, Message: 500, Depth: 10})
			forSDK, reply := b.feed(framing, message, whole)
			if reply.Fault == nil || !strings.Contains(reply.Fault.Error(), want) ||
				!strings.Contains(forSDK, `"id":7,"error"`) {
				t.Errorf("%s %.50s: %v, and for the SDK %s", framing, message, reply.Fault, forSDK)
			}
			b.parse(t, reply)
		}
	}
}

func TestBytesAreReportedBeforeTheIDArrives(t *testing.T) {
	b := newBench(t.TempDir(), roomy)
	b.feed("stdio", `{"result":{"contents":[{"blob":"`+strings.Repeat("A", 4000)+`"}]},"jsonrpc":"2.0","id":7}`,
		func() int { return 1000 })
	if len(b.progress) != 4 || b.progress[3].Received != 4000 {
		t.Errorf("got %+v", b.progress)
	}
}

func TestTheLogKeepsTheNewest(t *testing.T) {
	log := NewLog(10*(entryOverhead+2), nil)
	for i := range 100 {
		log.Add(Stderr, fmt.Sprint(i))
	}
	if entries := log.Entries(); len(entries) != 10 || entries[0].Text() != "90" {
		t.Errorf("got %v", entries)
	}
}

func FuzzFilter(f *testing.F) {
	f.Add(`{"jsonrpc":"2.0","id":7,"result":{"content":[{"data":"aGk=","type":"image"},{"type":"resource",`+
		`"resource":{"blob":"a-_"}}]}}`, uint8(3))
	f.Add(`{"result":{"structuredContent":{"uri":"u","blob":"aGk=","a":["data:a/b;base64,aGk="]},`+
		`"messages":[{"content":{"data":"\\"}}]},"id":7,"jsonrpc":"2.0"}`, uint8(1))
	f.Add("noise {\n{\"jsonrpc\":\"2.0\",\"id\":7,\"error\":\"x\"}{\"jsonrpc\":\"2.0\",\"method\":\"ping\","+
		"\"id\":null}", uint8(9))
	f.Add(`[{"jsonrpc":"2.0","method":"a"},{"jsonrpc":"2.0","id":8,"result":{"contents":[{"blob":"aGk="}]}},`+"\r"+
		`{"jsonrpc":"2.0","id":7,"result":{}}]`, uint8(2))
	root := f.TempDir()
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		for framing := range framings {
			var outcomes [2]string
			for i, next := range []func() int{whole, func() int { return int(size) + 1 }} {
				b := newBench(root, scan.Limits{Blob: 64, Message: 400, Depth: 8})
				forSDK, reply := b.feed(framing, text, next)
				r := b.parse(t, reply)
				_, err := jsondoc.Parse([]byte(r.JSON.Raw()))
				if reply.Result.Exists() && (err != nil || strings.Contains(r.JSON.Raw(), result.PlaceholderMark)) {
					t.Fatalf("%s: bad result %s", framing, r.JSON.Raw())
				}
				outcomes[i] = forSDK + r.JSON.Raw()
			}
			if outcomes[0] != outcomes[1] {
				t.Fatalf("%s: whole gave %s, pieces gave %s", framing, outcomes[0], outcomes[1])
			}
		}
	})
}

func BenchmarkBlob(b *testing.B) {
	const size = 64 << 20
	message := `{"jsonrpc":"2.0","id":7,"result":{"contents":[{"blob":"` +
		base64.StdEncoding.EncodeToString(make([]byte, size)) + `"}]}}` + "\n"
	b.SetBytes(size)
	for b.Loop() {
		link := newBench(b.TempDir(), roomy)
		_, _ = io.Copy(io.Discard, link.Stdout(io.NopCloser(strings.NewReader(message))))
		link.exchange.End().Blobs.Discard()
	}
}
