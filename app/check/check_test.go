package check

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"image"
	"image/color/palette"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"mcploupe/assets"
	"mcploupe/mcpconn/wire"
	"mcploupe/mcpconn/wire/scan"
	"mcploupe/persist/blobs"
	"mcploupe/render/doc"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

type discard struct{ io.Writer }

func (discard) Close() error { return nil }

// checked takes a result the way that a server's comes.
func checked(t *testing.T, subject Subject, body string) *result.Result {
	link := wire.NewLink(blobs.NewStore(t.TempDir(), "s"), scan.Limits{Blob: 1 << 30, Message: 1 << 28, Depth: 100},
		wire.NewLog(1<<20, nil))
	exchange := link.Begin(func(result.Progress) {})
	fmt.Fprintf(link.Stdin(discard{io.Discard}), `{"id":1,"method":"m","params":{"_meta":{"progressToken":%q}}}`,
		exchange.Token)
	_, _ = io.Copy(io.Discard,
		link.Stdout(io.NopCloser(strings.NewReader(`{"jsonrpc":"2.0","id":1,"result":`+body+"}\n"))))
	reply := exchange.End()
	r := result.Parse(reply.Result, reply.Blobs, "x")
	r.Source.MessageSize = reply.Size
	Checker{Env: &doc.Env{MaxPixels: 1 << 24}, Effort: doc.Quick}.Check(t.Context(), r, subject)
	return r
}

func codes(findings []result.Finding) string {
	var all []string
	for _, finding := range findings {
		all = append(all, string(finding.Code))
	}
	return strings.Join(all, " ")
}

func ofBlob(t *testing.T, mime string, content []byte) string {
	return codes(checked(t, Subject{URI: "x"}, fmt.Sprintf(`{"contents":[{"uri":"x","mimeType":%q,"blob":%q}]}`, mime,
		base64.StdEncoding.EncodeToString(content))).Findings)
}

func written(write func(io.Writer) error) []byte {
	var out bytes.Buffer
	if err := write(&out); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func samples() map[string][]byte {
	noise := image.NewNRGBA(image.Rect(0, 0, 61, 47))
	_, _ = rand.NewChaCha8([32]byte{6}).Read(noise.Pix)
	asset := func(name string) []byte {
		content, _ := assets.Demo.ReadFile("demo/" + name)
		return content
	}
	return map[string][]byte{
		"image/png":  written(func(w io.Writer) error { return png.Encode(w, noise) }),
		"image/jpeg": written(func(w io.Writer) error { return jpeg.Encode(w, noise, nil) }),
		"image/gif": written(func(w io.Writer) error {
			frame := &image.Paletted{Pix: noise.Pix[:61*47], Stride: 61, Rect: noise.Rect, Palette: palette.Plan9}
			return gif.EncodeAll(w, &gif.GIF{Image: slices.Repeat([]*image.Paletted{frame}, 4), Delay: make([]int, 4)})
		}),
		"image/bmp":  written(func(w io.Writer) error { return bmp.Encode(w, noise) }),
		"image/tiff": written(func(w io.Writer) error { return tiff.Encode(w, noise, nil) }),
		"application/zip": written(func(w io.Writer) error {
			archive := zip.NewWriter(w)
			entry, _ := archive.Create("a")
			_, _ = entry.Write(noise.Pix)
			return archive.Close()
		}),
		"application/gzip": written(func(w io.Writer) error {
			stream := gzip.NewWriter(w)
			_, _ = stream.Write(noise.Pix)
			return stream.Close()
		}),
		"application/x-tar": written(func(w io.Writer) error {
			archive := tar.NewWriter(w)
			_ = archive.WriteHeader(&tar.Header{Name: "a", Size: int64(len(noise.Pix))})
			_, _ = archive.Write(noise.Pix)
			return archive.Close()
		}),
		"image/svg+xml": []byte(`<svg xmlns="http://www.w3.org/2000/svg">` +
			strings.Repeat(`<g><circle r="1"/></g>`, 200) + `</svg>`),
		"application/pdf": asset("invoice.pdf"), "audio/wav": asset("chime.wav"),
	}
}

func TestAWholeFileIsFineAndOneCutAnywhereIsNot(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for mime, content := range samples() {
		if got := ofBlob(t, mime, content); got != "" {
			t.Errorf("a whole %s: %s", mime, got)
		}
		for range 8 {
			if cut := 600 + random.IntN(len(content)*3/4-600); ofBlob(t, mime, content[:cut]) != "corrupt" {
				t.Errorf("%s cut at %d of %d: %q", mime, cut, len(content), ofBlob(t, mime, content[:cut]))
			}
		}
	}
	for _, mime := range []string{"image/png", "application/zip", "application/gzip"} {
		flipped := slices.Clone(samples()[mime])
		flipped[len(flipped)/2] ^= 1
		if ofBlob(t, mime, flipped) != "corrupt" {
			t.Errorf("a flipped bit in %s went unseen", mime)
		}
	}
}

func TestTypes(t *testing.T) {
	of := samples()
	for _, c := range []struct {
		mime    string
		content []byte
		want    string
	}{
		{"image/png", of["image/jpeg"], "mime-mismatch"},
		{"application/pdf", []byte("<html><body>Not found</body></html>"), "mime-mismatch"},
		{"text/plain", of["image/png"], "mime-mismatch"},
		{"image/png", []byte{1, 2, 3, 4, 0, 9}, "corrupt"},
		{"", of["image/png"], "mime-missing"},
		{"image/png", nil, "empty"},
		{"IMAGE/JPG; q=1", of["image/jpeg"], ""},
		{"application/octet-stream", of["image/png"], ""},
		{"application/vnd.openxmlformats-officedocument.wordprocessingml.document", of["application/zip"], ""},
		{"application/x-our-own", of["application/gzip"], ""},
		{"application/atom+xml", of["image/svg+xml"], ""},
		{"image/svg+xml", of["application/gzip"], ""},
		{"image/x-portable-pixmap", []byte("P3 1 1 1 0 0 0"), ""},
		{"text/plain", []byte("BM is the first word here, and GIF89a another"), ""},
		{"text/markdown", []byte("MZ\n"), ""},
		{"image/svg+xml", []byte("<html><body>Not found</body></html>"), "corrupt"},
		{"image/svg+xml", []byte(`<s:svg xmlns:s="http://www.w3.org/2000/svg"/>`), ""},
		{"audio/wav", slices.Concat(of["audio/wav"][:20], []byte{2, 0}, of["audio/wav"][22:]), ""},
		{"audio/wav", slices.Concat(of["audio/wav"][:20], []byte{2, 0}, of["audio/wav"][22:900]), "corrupt"},
		{"image/heic", []byte{0, 1, 2}, ""},
		{"image/png", append(slices.Clone(of["image/png"]), "trailing"...), ""},
	} {
		if got := ofBlob(t, c.mime, c.content); got != c.want {
			t.Errorf("%s with %.12q: %q, want %q", c.mime, c.content, got, c.want)
		}
	}
}

func TestResults(t *testing.T) {
	tool := func(members string) Subject {
		definition := jsondoc.MustParse(`{"name":"t","inputSchema":{"type":"object"}` + members + `}`)
		return Subject{IsTool: true, Definition: definition, Schemas: SchemasOf(definition)}
	}
	listed := Subject{URI: "x", Definition: jsondoc.MustParse(`{"size":3,"mimeType":"text/plain"}`)}
	listedAsPNG := Subject{URI: "x", Definition: jsondoc.MustParse(`{"mimeType":"image/png"}`)}
	promising := tool(`,"outputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","required":["n"],` +
		`"properties":{"n":{"type":"integer"},"at":{"format":"date-time"},"uri":{"pattern":"^data:"}}}`)
	for _, c := range []struct {
		subject    Subject
		body, want string
	}{
		{listed, `{"contents":[{"uri":"x","text":"é!"}]}`, ""},
		{listed, `{"contents":[{"uri":"x","blob":"YWJj"}]}`, ""},
		{listed, `{"contents":[{"uri":"x","blob":"YWJjZA"}]}`, "nonstandard-base64 size-mismatch"},
		{listed, `{"contents":[{"uri":"x","blob":"!!"}]}`, "bad-base64"},
		{listed, `{"contents":[]}`, "empty"},
		{listedAsPNG, `{"contents":[{"uri":"x","size":0,"blob":""}]}`, "empty"},
		{Subject{URI: "x"}, `{"contents":[{"uri":"x","mimeType":"text/plain","size":0,"blob":""}]}`, ""},
		{listedAsPNG, `{"contents":[{"uri":"x","text":"Not found"}]}`, "mime-mismatch"},
		{
			listedAsPNG, `{"contents":[{"uri":"x","blob":"` +
				base64.StdEncoding.EncodeToString(samples()["image/jpeg"]) + `"}]}`, "mime-mismatch",
		},
		{
			listedAsPNG, `{"contents":[{"uri":"x","blob":"` +
				base64.StdEncoding.EncodeToString(samples()["image/png"]) + `"}]}`, "",
		},
		{listed, `{"contents":[{"uri":"x"}]}`, "empty"},
		{Subject{URI: "x"}, `{"contents":[{"uri":"x","text":""}]}`, ""},
		{Subject{URI: "x"}, `{"contents":[{"uri":"x","mimeType":"image/png","text":"iVBOR"}]}`, "mime-mismatch"},
		{Subject{URI: "x"}, `{"contents":[{"uri":"x","text":"` + strings.Repeat("a", 10<<20) + `"}]}`, "oversized"},
		{tool(""), `{"content":[]}`, ""},
		{tool(""), `{"content":[{"type":"resource_link","uri":"y","name":"y","size":5,"mimeType":"image/png"}]}`, ""},
		{tool(""), `{"content":[{"type":"hologram"}]}`, "unknown-content"},
		{
			promising, `{"content":[],"structuredContent":{"n":1,"at":"today","uri":"data:text/plain;base64,` +
				strings.Repeat("YWJj", 100) + `"}}`, "not-checked",
		},
		{
			promising, `{"content":[{"type":"audio","mimeType":"x/y","data":"YWJj"}],"structuredContent":{"n":1,` +
				`"uri":"http:"}}`, "output-schema",
		},
		{promising, `{"content":[],"structuredContent":{"n":1,"at":"today"}}`, ""},
		{
			promising, `{"content":[],"structuredContent":{"n":"` + strings.Repeat("a ", 9<<20) + `"}}`,
			"oversized not-checked",
		},
		{promising, `{"content":[],"structuredContent":{"n":"1"}}`, "output-schema"},
		{promising, `{"content":[]}`, "output-schema"},
		{promising, `{"content":[],"isError":true}`, ""},
		{
			tool(`,"outputSchema":{"type":"text"}`), `{"content":[],"structuredContent":{}}`,
			"invalid-schema not-checked",
		},
		{
			tool(`,"outputSchema":{"$ref":"#/$defs/gone"}`), `{"content":[],"structuredContent":{}}`,
			"invalid-schema not-checked",
		},
		{tool(`,"outputSchema":{"properties":{"a":{"$ref":"https://h/s"},"b":{"pattern":"(?P<n>\\_)"},` +
			`"c":{"minimum":0,"exclusiveMinimum":true}}}`), `{"content":[],"structuredContent":{}}`, "not-checked"},
	} {
		if got := codes(checked(t, c.subject, c.body).Findings); got != c.want {
			t.Errorf("%.200s: %q, want %q", c.body, got, c.want)
		}
	}
	r := checked(t,
		tool(`,"outputSchema":{"properties":{"rows":{"items":{"required":["n"],`+
			`"properties":{"n":{"type":"integer"}}}}}}`), `{"structuredContent":{"rows":[{"n":1},{"n":"x"},{}]}}`)
	if len(r.Findings) != 2 || r.Findings[0].Path != "structuredContent.rows[1].n" ||
		!slices.Contains(r.Marked, "rows[2].n") || r.KeepsToSchema {
		t.Errorf("%+v %v", r.Findings, r.Marked)
	}
}
