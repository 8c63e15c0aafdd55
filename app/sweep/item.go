package sweep

import (
	"context"
	"slices"
	"strings"

	"mcploupe/app"
	"mcploupe/persist/baseline"
	"mcploupe/result"
)

// An Item is one resource or saved call.
type Item struct {
	app.Exchange
	IsDone bool
	// Findings include a failure's. Result may be nil without one, if there was no room to keep it; Face is then still there.
	Findings []result.Finding
	// Face is the part that stands for the item, or nil.
	Face *result.Part
	// SHA256 is that of its content, if it has any, and Verdict the user's on that content.
	SHA256  string
	Verdict result.Verdict
	Changes []result.Change
}

// ID returns the item's URI, or its name as a saved call.
func (i Item) ID() string { return i.key().ID }

func (i Item) key() baseline.Key {
	if i.Label != "" {
		return baseline.Key{Subject: callSubject, ID: i.Label}
	}
	return baseline.Key{Subject: i.Entry.Kind.String(), ID: i.Entry.ID}
}

func (s *sweep) examine(ctx context.Context, item *Item) {
	r := item.Result
	item.Findings, item.Face = slices.Clone(r.Findings), faceOf(r)
	for i := range item.Findings {
		if item.Findings[i].URI == "" {
			item.Findings[i].URI = item.ID()
		}
	}
	contents, lost := contentsOf(r, s.client.Secrets())
	if lost != nil {
		item.Findings = append(item.Findings, result.Finding{Code: result.ReadFailed, Severity: result.Error, URI: item.ID(), Message: "It could not be checked: " + lost.Error() + "."})
	}
	if item.SHA256 = sumOf(contents); item.SHA256 != "" {
		item.Verdict, _ = app.Verdicts(s.client.Config().DataDir).Get(item.SHA256) // one that cannot be read is asked for again
	}
	if lost == nil {
		item.Changes = s.compareContents(ctx, item.key(), contents)
		s.keep(item.key(), contents)
	}
}

func faceOf(r *result.Result) *result.Part {
	if r.FirstFile != nil {
		return &result.Part{Kind: result.Blob, Binary: &result.Binary{File: r.FirstFile}}
	}
	if i := slices.IndexFunc(r.Parts, func(p result.Part) bool { return p.Text.Exists() }); i >= 0 {
		return &r.Parts[i]
	}
	return nil
}

// release lets go of all that holds on to the result's text.
func (i *Item) release() {
	if i.Result = nil; i.Face.File() == nil {
		i.Face = nil
	}
	for n := range i.Findings {
		i.Findings[n].Part, i.Findings[n].URI = nil, strings.Clone(i.Findings[n].URI)
	}
}
