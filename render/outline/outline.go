// Package outline is the one walk from a result to what is shown of it. The page, the slides, plain output
// and the report each draw an outline, so none of them can miss a part that the others show.
package outline

import (
	"cmp"
	"fmt"
	"slices"

	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// An Outline is a result from top to bottom.
type Outline struct {
	// Notes say how the result differs from what the server sent.
	Notes       []string
	IsError     bool
	Description string
	// Findings are those of no one section.
	Findings []result.Finding
	Sections []Section
	// Rest is set for a result that has no section. It has its other members, and may be empty.
	Rest jsondoc.Value
}

// An Origin says where in a result a section comes from.
type Origin uint8

// The origins, in the order of an outline.
const (
	FromContent Origin = iota
	FromStructured
	FromAttachment
)

// A Section is a part, the structured content, or a file that was found inside either.
type Section struct {
	Origin          Origin
	Heading, Detail string
	// Part is nil for the structured content. An attachment has one made for it.
	Part     *result.Part
	Findings []result.Finding
	Pieces   []Piece
}

// Kind says what a piece is.
type Kind uint8

// The kinds.
const (
	Text     Kind = iota // the part's text
	Data                 // the structured content
	Fields               // a part that has nothing that we can show as a text or a file
	Link                 // to a resource
	File                 // the part's saved file
	LostFile             // a blob that was not saved
)

// A Piece is one thing to show.
type Piece struct {
	Kind Kind
	// Value is that of Data and Fields.
	Value jsondoc.Value
	// Marked has the places in Data that break its schema.
	Marked []jsondoc.Path
	// IsRepeat is set for a file with the bytes of an earlier one, and IsSameFile if it also has its path.
	IsRepeat, IsSameFile bool
}

type walker struct {
	findings    map[*result.Part][]result.Finding
	sums, paths map[string]bool // of the files so far
}

// Of returns the outline of a result.
func Of(r *result.Result) Outline {
	w := &walker{findings: map[*result.Part][]result.Finding{}, sums: map[string]bool{}, paths: map[string]bool{}}
	var inData []result.Finding
	for _, finding := range r.Findings {
		if finding.Path != "" {
			inData = append(inData, finding)
		} else {
			w.findings[finding.Part] = append(w.findings[finding.Part], finding)
		}
	}
	o := Outline{Notes: r.Notes(), IsError: r.IsError, Description: r.Description, Findings: w.findings[nil]}
	for i := range r.Parts {
		part := &r.Parts[i]
		o.Sections = append(o.Sections, w.section(FromContent, fmt.Sprintf("Content %d (%s)", i, part.Kind), part))
	}
	if r.Structured.Exists() {
		o.Sections = append(o.Sections, Section{
			Origin:   FromStructured,
			Heading:  "StructuredContent",
			Detail:   render.OnlyIf(r.KeepsToSchema, "✓ matches outputSchema"),
			Findings: inData,
			Pieces:   []Piece{{Kind: Data, Value: r.Structured, Marked: r.Marked}},
		})
	}
	if len(o.Sections) == 0 {
		rest := r.JSON.Without("content", "contents", "messages", "isError", "resultType", "_meta")
		o.Rest = cmp.Or(rest, jsondoc.NewObject())
	}
	for _, attachment := range r.Attachments {
		part := &result.Part{Kind: result.Blob, Binary: attachment.Binary}
		o.Sections = append(o.Sections, w.section(FromAttachment, "File in "+string(attachment.Path), part))
	}
	return o
}

func (w *walker) section(origin Origin, heading string, part *result.Part) Section {
	s := Section{Origin: origin, Heading: heading, Detail: part.Role, Part: part, Findings: w.findings[part]}
	if part.IsLink() {
		s.Pieces = []Piece{{Kind: Link}}
		return s
	}
	s.Detail = render.Facts(part.Role, part.URI)
	switch {
	case part.Binary == nil && (!part.Text.Exists() || part.Kind == result.Unknown):
		s.Pieces = []Piece{{Kind: Fields, Value: part.Fields}}
	case part.Text.Exists():
		s.Pieces = []Piece{{Kind: Text}}
	}
	if part.Binary != nil {
		s.Pieces = append(s.Pieces, w.filePiece(part.File()))
	}
	return s
}

func (w *walker) filePiece(file *result.File) Piece {
	if file == nil {
		return Piece{Kind: LostFile}
	}
	piece := Piece{Kind: File, IsRepeat: w.sums[file.SHA256], IsSameFile: w.paths[file.Path]}
	w.sums[file.SHA256] = true
	w.paths[file.Path] = true
	return piece
}

// WithoutRepeatedData returns the outline without the texts that only repeat the result's structured content.
// That takes parsing them, so Of leaves it to those who need it.
func (o Outline) WithoutRepeatedData(r *result.Result) Outline {
	o.Sections = slices.DeleteFunc(slices.Clone(o.Sections), func(s Section) bool {
		return len(s.Pieces) == 1 && s.Pieces[0].Kind == Text && r.Repeats(s.Part)
	})
	return o
}
