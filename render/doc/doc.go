// Package doc is what every kind of preview takes and gives: a Source in, a Document out.
package doc

import (
	"cmp"
	"context"
	"strings"

	"mcploupe/render"
)

// An Opener reads a source of its kind. Its error says, to the user, why there is no preview.
type Opener func(context.Context, Source, *Env) (*Document, error)

// A Document is an opened source.
type Document struct {
	Facts []string
	// Warnings say what is wrong with it, or missing from its views.
	Warnings []string
	// Complaint is the cause of the warning that a check must not pass over, if there is one. It is as a
	// Verifier's error.
	Complaint error
	// Views may be empty, which leaves the hex view.
	Views []View
}

// A View is one way to look at a document.
type View struct {
	Name    string
	Content render.Content
}

// Warn adds a warning, unless it is empty.
func (d *Document) Warn(warning string) {
	if warning != "" {
		d.Warnings = append(d.Warnings, warning)
	}
}

// Complain adds a warning that says what follows from a cause, such as "It is not drawn".
func (d *Document) Complain(consequence string, cause error) {
	d.Warn(consequence + ": " + strings.TrimRight(cause.Error(), ".") + ".")
	d.Complaint = cmp.Or(d.Complaint, cause)
}

// Env is what previews share.
type Env struct {
	MaxPixels int64
	// CacheDir is for what is slow to make and safe to lose. It may be empty.
	CacheDir string
	Cache    Cache
}
