package page

import (
	"strings"

	"mcploupe/render"
	"mcploupe/render/outline"
	"mcploupe/render/preview"
	"mcploupe/render/views/table"
	"mcploupe/result"
)

// Slide returns a result for an audience: its content, without headings, paths or types. What has gone wrong
// is said in plain words.
func Slide(r *result.Result, options Options) Page {
	o := outline.Of(r).WithoutRepeatedData(r)
	s := &slide{options: preview.Options{Env: options.Env, Static: true, Bare: true}, titles: options.Titles}
	if o.IsError {
		s.addProblem("The tool reported an error")
	}
	said := map[result.Code]bool{}
	for _, finding := range r.Findings {
		if finding.Severity == result.Error && !said[finding.Code] {
			said[finding.Code] = true
			s.addProblem(finding.Meaning())
		}
	}
	for _, section := range o.Sections {
		for _, piece := range section.Pieces {
			s.addPiece(section.Part, piece)
		}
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
	titles  table.Titles
}

func (s *slide) addProblem(words string) {
	s.page.Add(render.Hanging(render.Say(render.Error, "✕ "), render.Error, words+"."))
}

func (s *slide) addPiece(part *result.Part, piece outline.Piece) {
	if piece.IsRepeat {
		return
	}
	if piece.Kind != outline.Link {
		s.page.Gap()
	}
	switch piece.Kind {
	case outline.Text:
		s.page.addTo(part, preview.OfText(part, s.options))
	case outline.Data:
		s.page.Add(table.At(piece.Value, "", s.titles))
	case outline.Fields:
		s.addProblem("A part of the result cannot be shown")
	case outline.Link:
		s.page.Add(render.Hanging(render.Say(render.Accent, "• "), render.Plain, part.LinkName()))
	case outline.File:
		view := preview.OfFile(part, s.options)
		s.page = append(s.page, Item{Content: view, Part: part, Preview: view})
	case outline.LostFile:
		s.addProblem("A file in the result cannot be shown")
	}
}
