package page

import (
	"strings"

	"mcploupe/render"
	"mcploupe/render/preview"
	"mcploupe/render/views/table"
	"mcploupe/result"
)

// Slide returns a result for an audience: its content, without headings, paths or types. What has gone wrong
// is said in plain words.
func Slide(r *result.Result, options Options) Page {
	s := &slide{options: preview.Options{Env: options.Env, Static: true, Bare: true}, shown: map[string]bool{}}
	if r.IsError {
		s.addProblem("The tool reported an error")
	}
	said := map[string]bool{}
	for _, finding := range r.Findings {
		if finding.Severity == result.Error && !said[finding.Code] {
			said[finding.Code] = true
			s.addProblem(finding.Meaning())
		}
	}
	for i := range r.Parts {
		s.addPart(r, &r.Parts[i])
	}
	if r.Structured.Exists() {
		s.page.Gap()
		s.page.Add(table.At(r.Structured, "", options.Titles))
	}
	for _, attachment := range r.Attachments {
		s.addFile(&result.Part{Kind: result.Blob, Binary: attachment.Binary})
	}
	if len(s.page) == 0 {
		s.page.Add(render.Paragraph(render.Muted, "The result has no content."))
	}
	return s.page
}

// FailedSlide returns the slide of a request that has no result. A broken connection's cause may name an
// address, so that is left to the history.
func FailedSlide(failure *result.Failure) Page {
	s := &slide{}
	switch failure.Kind {
	case result.Cancelled:
		s.addProblem("It was cancelled")
	case result.Disconnected:
		s.addProblem("The connection to the server failed")
	case result.TimedOut:
		s.addProblem("The server did not answer in time")
	case result.NotSent:
		s.addProblem(strings.TrimSuffix(failure.Cause, "."))
		s.page.Add(render.Paragraph(render.Plain, failure.Evidence))
	default:
		s.addProblem("It failed")
		s.page.Add(render.Paragraph(render.Plain, failure.Cause))
	}
	return s.page
}

type slide struct {
	page    Page
	options preview.Options
	shown   map[string]bool // by the files' sums
}

func (s *slide) addProblem(words string) {
	s.page.Add(render.Hanging(render.Say(render.Error, "✕ "), render.Error, words+"."))
}

func (s *slide) addPart(r *result.Result, part *result.Part) {
	switch {
	case part.Binary != nil:
		s.addFile(part)
	case part.IsLink():
		s.page.Add(render.Hanging(render.Say(render.Accent, "• "), render.Plain, part.LinkName()))
	case !part.Text.Exists():
		s.page.Gap()
		s.addProblem("A part of the result cannot be shown")
	case !r.Repeats(part):
		s.page.Gap()
		s.page.addTo(part, preview.OfText(part, s.options))
	}
}

func (s *slide) addFile(part *result.Part) {
	file := part.File()
	switch {
	case file == nil:
		s.page.Gap()
		s.addProblem("A file in the result cannot be shown")
	case !s.shown[file.SHA256]:
		s.shown[file.SHA256] = true
		view := preview.OfFile(part, s.options)
		s.page.Gap()
		s.page = append(s.page, Item{Content: view, Part: part, Preview: view})
	}
}
