package preview

import (
	"cmp"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"mcploupe/render/archive"
	"mcploupe/render/audio"
	"mcploupe/render/code"
	"mcploupe/render/doc"
	"mcploupe/render/markdown"
	"mcploupe/render/pdf"
	"mcploupe/render/picture"
	"mcploupe/render/program"
	"mcploupe/render/sheet"
	"mcploupe/render/svg"
	"mcploupe/render/video"
)

// A kind is one sort of preview. To add one, write its package and give it a line in kinds.
type kind struct {
	handles func(mime string) bool
	open    doc.Opener
	form    form
	verify  doc.Verifier // may be nil
}

// A form is what a kind reads.
type form uint8

const (
	binary  form = iota // a saved file
	textual             // a saved file or a text part
	data                // likewise, and it is shown in a pipe too
)

var kinds = []kind{
	{picture.Handles, picture.Open, binary, picture.Verify},
	{is("application/pdf"), pdf.Open, binary, pdf.Verify},
	{audio.Handles, audio.Open, binary, audio.Verify},
	{video.Handles, video.Open, binary, nil},
	{archive.Handles, archive.Open, binary, archive.Verify},
	{program.Handles, program.Open, binary, nil},
	{is("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"), sheet.OpenXLSX, binary, nil},
	{is("text/csv", "application/csv", "text/tab-separated-values"), sheet.OpenCSV, data, nil},
	{is("application/json", "application/x-ndjson", "+json"), sheet.OpenJSON, data, nil},
	{is("image/svg+xml"), svg.Open, textual, svg.Verify},
	{is("text/markdown", "text/x-markdown"), markdown.Open, textual, nil},
	{IsText, code.Open, textual, nil},
}

// is matches MIME types, or a suffix such as +json.
func is(types ...string) func(string) bool {
	return func(mime string) bool {
		for _, t := range types {
			if mime == t || t[0] == '+' && strings.HasSuffix(mime, t) {
				return true
			}
		}
		return false
	}
}

// IsText reports whether files of a type are text.
func IsText(mime string) bool {
	for known := mimetype.Lookup(mime); known != nil; known = known.Parent() {
		if known.Is("text/plain") {
			return true
		}
	}
	return strings.HasPrefix(mime, "text/") || is("+xml", "application/yaml", "application/x-yaml", "application/toml", "application/sql")(mime)
}

// typesByExtension tells text formats apart where the type says only that it is text.
var typesByExtension = map[string]string{
	".csv": "text/csv", ".tsv": "text/tab-separated-values", ".json": "application/json", ".jsonl": "application/x-ndjson",
	".ndjson": "application/x-ndjson", ".md": "text/markdown", ".markdown": "text/markdown", ".svg": "image/svg+xml",
}

// refine returns the source with the most telling type there is for it.
func refine(source doc.Source) doc.Source {
	switch source.MIME {
	case "", "text/plain":
		source.MIME = cmp.Or(typesByExtension[source.Extension()], source.MIME)
	case "application/jsonl", "application/jsonlines", "application/x-jsonlines":
		source.MIME = "application/x-ndjson"
	}
	return source
}

func kindOf(source doc.Source) (kind, bool) {
	for _, k := range kinds {
		if k.handles(source.MIME) && (source.Path != "" || k.form != binary) {
			return k, true
		}
	}
	return kind{}, false
}
