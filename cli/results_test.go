package cli

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"mcploupe/result/jsondoc"
	"mcploupe/teatest/servers/faulty"
)

func TestPlainOutputKeepsTextAndStructureApart(t *testing.T) {
	t.Parallel()
	const want = `Content 0 (Text):
Here are the user details:

StructuredContent:
user_id          │ 42
name             │ Harbour Street Café
region           │ North
balance          │ 150.50
currency         │ EUR
active           │ true
address.street   │ 18 Harbour Street
address.postcode │ 01234
`
	if got := demo(t).run("call", "get_user").exits(0).out; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestEverythingInTheDemoWorks(t *testing.T) {
	t.Parallel()
	s := demo(t)
	resources := s.run("list", "--json").exits(0).json().Get("resources").List()
	for _, resource := range resources {
		s.run("read", resource.Get("uri").Str()).exits(0).prints("Content 0")
	}
	if len(resources) < 7 {
		t.Errorf("only %d resources", len(resources))
	}
	s.run("list").exits(0).
		prints("Resources (", "logo.png", "Templates (1)", "Tools (", "user_id* lines* express", "Prompts (1)")
	s.run("read", "demo://customers/south").exits(0).prints("user_id", "Kissa 小町", "44.00")
	s.run("call", "sales_by_region", "quarter=Q1").exits(0).prints("total", "40954.40", "Region", "North", "14020.00")
	s.run("call", "export_orders", "months=1").exits(0).prints("orders-", ".csv")
	s.run("call", "find_documents", "query=logo").exits(0).prints("Resource link", "demo://brand/logo.png")
	s.run("call", "place_order", "user_id=41", `lines=[{"coffee":"Huila","bags":2}]`).exits(0).
		prints("Order 1002", "Huila")
	s.run("call", "void_order", "order_id=1001").exits(0).prints("is void")
	s.run("call", "send_reminder").exits(1).prints("reported an error", "no mail server")
	s.run("prompt", "tasting_notes", "coffee=007").exits(0).
		prints("Content 0 (Text):  user", "our 007.", "Content 1 (Resource)")
	if s.run("call", "render_chart").exits(0).out == s.run("call", "render_chart", "measure=kilos").exits(0).out {
		t.Error("the chart does not depend on its arguments")
	}
}

func TestJSONIsTheResultAsSent(t *testing.T) {
	t.Parallel()
	const sent = `{"z":1,"content":[{"text":"","type":"text"},{"type":"hologram","depth":3}],` +
		`"structuredContent":{"b":9007199254740993,"a":0.10,"c":1e400,"data":"aGk="}}`
	eachTransport(t, func(t *testing.T, s *shell) {
		got := s.run("call", "answer", "result="+sent, "--json").exits(0).json().Without("findings").Raw()
		if got != sent {
			t.Errorf("got %s", got)
		}
		s.run("call", "answer", "result="+sent).exits(0).
			prints("(empty text)", "Content 1 (Unknown)", "hologram", "9007199254740993", "0.10", "1e400")
	})
}

func TestTextThatIsJSONBecomesATable(t *testing.T) {
	t.Parallel()
	stdio(t).run("call", "answer",
		`result={"content":[{"type":"text","text":"[{\"a\":1.50},{\"b\":2}]"},{"type":"text","text":"[1]\tsee"}]}`).
		exits(0).prints("   a │ b\n", "1.50 │", "[1]\tsee")
}

func TestBlobsAreSavedWhole(t *testing.T) {
	t.Parallel()
	const size = 20 << 20 // past what the SDK accepts
	want, _ := io.ReadAll(faulty.Noise(size))
	eachTransport(t, func(t *testing.T, s *shell) {
		item := s.run("read", fmt.Sprint("test://noise/", size), "--json").exits(0).json().Get("contents").List()[0]
		path := item.Get("blobSavedTo").Str()
		if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) || !strings.HasPrefix(path, s.saveDir) {
			t.Errorf("%s has %d bytes, %v", path, len(got), err)
		}
		if item.Get("size").Float() != size || item.Get("sha256").Str() != fmt.Sprintf("%x", sha256.Sum256(want)) ||
			item.Get("text").Str() != "[Resource saved to "+path+"]" || item.Get("blob").Exists() {
			t.Errorf("got %.500s", item.Raw())
		}
	})
}

func TestBlobsInPromptsAndStructuredContentAreSaved(t *testing.T) {
	t.Parallel()
	const image = `{"type":"image","mimeType":"text/plain","data":"aGk="}`
	o := stdio(t).run("call", "answer", `result={"messages":[{"role":"user","content":`+image+
		`}],"structuredContent":{"content":[`+image+`]}}`).exits(0)
	o.prints("Content 0 (Image):  user", "answer-8f434346.txt", "[saved as answer-8f434346.txt]",
		"File in structuredContent.content[0]", "answer-8f434346.txt")
	if strings.Contains(o.out, "aGk=") {
		t.Errorf("base64 in\n%s", o.out)
	}
}

func TestFindingsAloneDoNotFail(t *testing.T) {
	t.Parallel()
	s, args := stdio(t), []string{"call", "answer", `result={"contents":[{"uri":"x://a","blob":"aGk"}]}`}
	s.run(args...).exits(0).says("nonstandard-base64", "x://a", "unpadded")
	finding := s.run(append(args, "--json")...).exits(0).json().Get("findings").List()[0]
	if finding.Pick("code", "severity", "uri").
		Raw() != `{"code":"nonstandard-base64","severity":"warning","uri":"x://a"}` {
		t.Errorf("got %s", finding.Raw())
	}
}

func TestWhatCannotBeKeptFailsTheCommand(t *testing.T) {
	t.Parallel()
	s := stdio(t)
	s.run("read", "test://noise/2000", "--max-blob", "1KiB").exits(1).
		prints("could not be saved", "1.0 KiB", "--max-blob")
	s.run("call", "rows", "count=1000", "--max-message", "10kB").exits(1).says("over-limit", "--max-message")
	s.saveDir = write(t, filepath.Join(t.TempDir(), "file"), "")
	s.run("read", "test://noise/10").exits(1).prints("Binary content could not be saved: ", s.saveDir)
	s.run("read", "test://note/1").exits(0)
}

func TestServerTextStaysText(t *testing.T) {
	t.Parallel()
	s := stdio(t)
	for _, args := range [][]string{
		{"list"}, {"list", "--json"}, {"call", "crash"}, {"read", faulty.Controls}, {"read", faulty.Controls, "--json"},
		{"call", "x" + faulty.Controls}, {"call", "x" + faulty.Controls, "--json"}, {"call", "xstart", "a=b"},
	} {
		o := s.run(args...)
		output := o.out + o.errOut
		if !strings.Contains(output, "hijacked") || strings.ContainsFunc(output, func(r rune) bool {
			return unicode.IsControl(r) && r != '\n' || r == '\u202e'
		}) {
			t.Errorf("%q printed %q", args, output)
		}
	}
}

func TestArguments(t *testing.T) {
	t.Parallel()
	s := stdio(t, "-schema",
		`{"type":"object","properties":{"zip":{"type":"string"},"id":{"type":"integer"},"tags":{"type":"array"}}}`)
	s.run("call", "echo", "zip=01234", "id=9007199254740993", `tags=["a=b"]`).exits(0).
		prints(`got {"zip":"01234","id":9007199254740993,"tags":["a=b"]}`)
	s.run("call", "echo", "--args", `{"id":1.0,"zip":"a"}`, "zip=b").exits(0).prints(`got {"id":1.0,"zip":"b"}`)
	s.run("call", "echo", "zap=1").exits(0).says(`no argument "zap"`)
	s.run("call", "echo", "id=seven").exits(2).says("argument id", "not a number")
	s.run("call", "echo", "id=1", "id=2").exits(2).says("given twice")
	s.run("call", "echo", "id").exits(2).says("name=value")
	s.run("call", "ech", "id=1").exits(2).says("Did you mean echo?")
	s.run("call", "echo", "--args", `{"a":2,}`).exits(2).says("--args", "column 8")
	s.run("call", "echo", "--args", `[]`).exits(2).says("JSON object")
	s.stdin = `{"id":3}`
	s.run("call", "echo", "--args", "-").exits(0).prints(`got {"id":3}`)

	path := filepath.Join(t.TempDir(), "args.json")
	for _, saved := range []string{
		"\ufeff{\r\n\"zip\": \"é\"\r\n}\r\n", "\xff\xfe{\x00\"\x00z\x00i\x00p\x00\"\x00:\x00\"\x00\xe9\x00\"\x00}\x00",
	} {
		s.run("call", "echo", "--args", "@"+write(t, path, saved)).exits(0).prints(`got {"zip":"é"}`)
	}
	s.run("call", "echo", "--args", "@"+write(t, path, "{\"zip\":\"\xe9\"}")).exits(2).says("UTF-8")
}

func TestWrongUsage(t *testing.T) {
	t.Parallel()
	for want, args := range map[string][]string{
		"name a server":     {"list"},
		"only one server":   {"list", "--demo", "--url", "http://localhost"},
		"not an http://":    {"list", "--url", "localhost:3000"},
		"--url URL":         {"list", "http://localhost/mcp"},
		"did you mean list": {"lsit"},
		"goes after --":     {"npx", "server"},
		"needs a terminal":  {"--demo"},
		"'Name: value'":     {"list", "--url", "http://localhost", "--header", "Bearer secret"},
		"not a folder":      {"list", "--cwd", "no/such/folder", "--", "server"},
		"want a time":       {"list", "--demo", "--timeout", "soon"},
		"unknown flag":      {"list", "--nope"},
	} {
		var errOut bytes.Buffer
		code := Run(t.Context(), args, Streams{nil, io.Discard, &errOut})
		if code != exitUsage || !strings.Contains(errOut.String(), want) ||
			strings.Contains(errOut.String(), "secret") {
			t.Errorf("%q: exit %d, %s", args, code, &errOut)
		}
	}
}

func TestValidation(t *testing.T) {
	t.Parallel()
	s := stdio(t, "-schema",
		`{"type":"object","required":["id"],"properties":{"id":{"type":"integer","minimum":1},"size":{"enum":["s"]}}}`)
	s.run("call", "echo").exits(2).says("id: this is required", "--no-validate")
	s.run("call", "echo", "id=0").exits(2).says("id: it must be at least 1")
	s.run("call", "echo", "id=seven", "size=xl", "--no-validate").exits(0).prints(`got {"id":"seven","size":"xl"}`)
}

func TestAnArgumentFromAFile(t *testing.T) {
	t.Parallel()
	s := stdio(t, "-schema", `{"properties":{"text":{"type":"string"},"data":{"type":"string",`+
		`"contentEncoding":"base64"},"list":{"type":"array"}}}`)
	file := func(content string) string { return write(t, filepath.Join(t.TempDir(), "f"), content) }
	s.run("call", "echo", "--file", "text="+file("\ufeffa\tb\r\n"), "--file", "data="+file("\xff\x00"), "--file",
		"list="+file("[1.0]\n")).
		exits(0).prints(`got {"text":"a\tb\r\n","data":"/wA=","list":[1.0]}`)
	s.run("call", "echo", "--file", "text="+file("\xff\x00")).exits(2).says("not UTF-8")
	s.run("call", "echo", "--file", "text=no/such/file").exits(2).says("argument text", "no/such/file")
}

func TestOutputFormats(t *testing.T) {
	t.Parallel()
	s := demo(t)
	s.run("call", "sales_by_region", "--output", "csv").exits(0).
		prints("Region,Orders,kg,Revenue,Best seller\nNorth,412,760,18250.50,Morning Post\n").
		says("one of the 2 tables")
	s.run("call", "sales_by_region", "--output", "markdown").exits(0).
		prints("| quarter | Q3 |", "\n\n| Region | Orders |")
	s.run("read", "demo://sales/price-list.csv", "--output", "markdown").exits(0).prints("| 00110 | Morning Post |")
	s.run("list", "prompts", "--output", "csv").exits(0).prints("name,arguments,description\ntasting_notes,")
	s.run("read", "demo://about/welcome.md", "--output", "csv").exits(1).says("A small coffee roastery", "no table")
}

func TestAnExportSaysWhatItLeavesOutOrAlters(t *testing.T) {
	t.Parallel()
	csv := func(text string) string {
		resource := jsondoc.NewFacts("uri", "x://a", "mimeType", "text/csv", "text", text)
		return `result={"content":[{"type":"text","text":"Here."},{"type":"resource","resource":` +
			resource.Raw() + `}]}`
	}
	s := stdio(t)
	s.run("call", "answer", csv("region,2023,2024,\nnorth,1,2,audited\nsouth,3,4,draft\n"), "--output", "csv").exits(0).
		prints("region,2023,2024,(4)\nnorth").says("Not exported: 1 part")
	s.run("call", "answer", csv("Sales,,\nname,n,note\nann,1,=1+1\n\n,,\nbob,2,x\n"), "--output", "csv").exits(0).
		prints("name,n,note\nann,1,'=1+1\nbob").says("“Sales” above the header", "2 empty rows", "1 cell")
}
