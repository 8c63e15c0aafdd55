package preview

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"mcploupe/render/doc"
	"mcploupe/render/kinds/archive"
	"mcploupe/render/kinds/audio"
	"mcploupe/render/kinds/code"
	"mcploupe/render/kinds/markdown"
	"mcploupe/render/kinds/pdf"
	"mcploupe/render/kinds/picture"
	"mcploupe/render/kinds/program"
	"mcploupe/render/kinds/svg"
	"mcploupe/render/kinds/tabular"
	"mcploupe/render/kinds/video"
	"mcploupe/result"
	"mcploupe/result/filetype"
)

// A kind is one sort of preview. To add one, write its package and give it a line in kinds.
type kind struct {
	handles func(mime string) bool
	open    doc.Opener
	form    form
	verify  doc.Verifier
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
	{video.Handles, video.Open, binary, onlyStart("a video is not checked past its first frames")},
	{tabular.IsWorkbook, tabular.OpenXLSX, binary, archive.Verify},
	{archive.Handles, archive.Open, binary, archive.Verify},
	{program.Handles, program.Open, binary, onlyStart("a program is not checked past its headers")},
	{is("text/csv", "application/csv", "text/tab-separated-values"), tabular.OpenCSV, data, tabular.VerifyCSV},
	{is("application/json", "application/x-ndjson", "+json"), tabular.OpenJSON, data, tabular.VerifyJSON},
	{is("image/svg+xml"), svg.Open, textual, svg.Verify},
	{is("text/markdown", "text/x-markdown"), markdown.Open, textual, code.Verify},
	{IsText, code.Open, textual, code.Verify},
}

// onlyStart is the verifier of a kind that is only opened, which shows nothing of the rest of the file.
func onlyStart(reason string) doc.Verifier {
	return func(context.Context, doc.Source, *doc.Env, doc.Effort) (result.Depth, error) {
		return "", errors.New(reason)
	}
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
	return filetype.IsBuiltOn(mime, "text/plain") || strings.HasPrefix(mime, "text/") ||
		is("+xml", "application/yaml", "application/x-yaml", "application/toml", "application/sql")(mime)
}

// typesByExtension tells text formats apart where the type says only that it is text.
var typesByExtension = map[string]string{
	".csv": "text/csv", ".tsv": "text/tab-separated-values", ".json": "application/json",
	".jsonl":  "application/x-ndjson",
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
