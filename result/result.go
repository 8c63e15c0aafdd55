// Package result is the model of a server's answer that the screen and the
// subcommands both show. Its strings are the server's own; package render
// makes them safe to display.
package result

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"mcploupe/result/jsondoc"
)

// A Result is the answer to a tool call, a resource read or a prompt request.
type Result struct {
	// JSON is the result as sent, with a reference in place of each blob.
	JSON jsondoc.Value
	// Source is what the result was parsed from, and can be parsed from again.
	Source Source
	// Description is a prompt's description.
	Description string
	Parts       []Part
	// Structured is the structuredContent, with a short note in place of each blob.
	Structured jsondoc.Value
	// Attachments are the blobs that are no part's own, such as those inside structuredContent.
	Attachments []Attachment
	// FirstFile is the first blob that was saved, or nil.
	FirstFile *File
	IsError   bool
	Findings  []Finding
	// Inspection is how far the check got into its files and texts.
	Inspection Inspection
	// KeepsToSchema is set if Structured was found to match the tool's output schema.
	// Marked has the places in it that do not, and those that hold them.
	KeepsToSchema bool
	Marked        []jsondoc.Path
	// Caveat, in a replay, says what of the request could not be compared with the recorded one.
	Caveat string
}

// Sum returns the SHA-256 of the result, in which each blob is a reference.
func (r *Result) Sum() string {
	hash := sha256.New()
	_, _ = io.WriteString(hash, r.JSON.Raw()) // cannot fail
	return hex.EncodeToString(hash.Sum(nil))
}

// Notes returns what a reader must know of a result that is no fault of the server's.
func (r *Result) Notes() []string {
	var notes []string
	if count := r.Source.Masked; count == 1 {
		notes = append(notes, "1 secret in this was masked as *** when it was stored.")
	} else if count > 1 {
		notes = append(notes, strconv.Itoa(count)+" secrets in this were masked as *** when it was stored.")
	}
	if r.Caveat != "" {
		notes = append(notes, r.Caveat)
	}
	return notes
}

// ErrorText returns the words of a result that is an error.
func (r *Result) ErrorText() string {
	var texts []string
	for _, part := range r.Parts {
		texts = append(texts, part.Text.Str())
	}
	return cmp.Or(strings.TrimSpace(strings.Join(texts, "\n")), r.Structured.Raw())
}

// Data returns the structured content, or else the first text that is a JSON object or list, or else the whole result.
func (r *Result) Data() jsondoc.Value {
	if r.Structured.Exists() {
		return r.Structured
	}
	for _, part := range r.Parts {
		if value := jsondoc.InText(part.Text.Str()); value.Exists() {
			return value
		}
	}
	return r.JSON
}

// PartKind says what a part holds. Its value is the word in the part's heading.
type PartKind string

// The kinds of part.
const (
	Text     PartKind = "Text"
	Image    PartKind = "Image"
	Audio    PartKind = "Audio"
	Blob     PartKind = "Blob"
	Resource PartKind = "Resource"
	Link     PartKind = "Resource link"
	Metadata PartKind = "Metadata"
	Unknown  PartKind = "Unknown"
)

// A Part is one content block, resource content or prompt message.
type Part struct {
	Kind PartKind
	Role string // who speaks, in a prompt
	URI  string
	MIME string // as declared
	// Text is a JSON string, or missing; an empty text is not a missing one.
	Text   jsondoc.Value
	Binary *Binary
	// Fields is the whole part, for kinds that have neither text nor bytes.
	Fields jsondoc.Value
}

// An Attachment is a blob and where in the result it was.
type Attachment struct {
	Path   jsondoc.Path
	Binary *Binary
}

// Binary is what became of one blob: a File, or else an Err.
type Binary struct {
	File *File
	Err  error
	// IsBadBase64 is set if Err is the server's fault.
	IsBadBase64 bool
	// IsDataURI is set for a data: URI that is a value of its own, and not the bytes of the object around it.
	IsDataURI bool
	// Declared is the type that the server gave it, if any.
	Declared string
	// Quirks lists how the base64 departed from the standard form.
	Quirks []string
}

// Note is the sentence that stands in for the blob.
func (b *Binary) Note() string {
	if b.Err != nil {
		return "Binary content could not be saved: " + b.Err.Error()
	}
	return "[Resource saved to " + b.File.Path + "]"
}

// A File is a saved blob.
type File struct {
	Path   string // absolute
	Size   int64
	SHA256 string
	// MIME is the declared type, unless that is absent, generic or contradicted by the bytes.
	MIME string
	// IsMislabelled is set if the bytes are plainly of another type than was declared.
	IsMislabelled bool
}

// Failed reports whether the tool reported an error, or some of the answer was lost.
func (r *Result) Failed() bool {
	return r.IsError ||
		slices.ContainsFunc(r.Parts, func(p Part) bool { return p.Binary != nil && p.Binary.Err != nil }) ||
		slices.ContainsFunc(r.Attachments, func(a Attachment) bool { return a.Binary.Err != nil }) ||
		slices.ContainsFunc(r.Findings, Finding.IsOverLimit)
}

// File returns the part's saved file, or nil. The part may be nil.
func (p *Part) File() *File {
	if p == nil || p.Binary == nil {
		return nil
	}
	return p.Binary.File
}

// IsLink reports whether the part, which may be nil, points to a resource.
func (p *Part) IsLink() bool { return p != nil && p.Kind == Link && p.URI != "" }

// LinkName returns what to call the resource that a part points to.
func (p *Part) LinkName() string {
	return cmp.Or(p.Fields.Get("title").Str(), p.Fields.Get("name").Str(), path.Base(p.URI))
}

// Repeats reports whether a part is only the structured content again, as text.
func (r *Result) Repeats(part *Part) bool {
	if !r.Structured.Exists() || !part.Text.Exists() {
		return false
	}
	value := jsondoc.InText(part.Text.Str())
	return value == r.Structured || value.Exists() && value.Sorted() == r.Structured.Sorted()
}
