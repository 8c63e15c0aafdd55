package sweep

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"mcploupe/app"
	"mcploupe/app/check"
	"mcploupe/persist/baseline"
	"mcploupe/result"
)

// An Item is one resource or saved call.
type Item struct {
	app.Exchange
	IsDone bool
	// Findings include a failure's. Result may be nil without one, if there was no room to keep it; MainPart is
	// then still there.
	Findings []result.Finding
	// MainPart is the part that stands for the item, or nil.
	MainPart *result.Part
	// SHA256 is that of its content, if it has any, and Verdict the user's on that content.
	SHA256  string
	Verdict result.Verdict
	Changes []result.Change
	// Inspection says how its content was checked, or why it was not.
	Inspection result.Inspection
}

// ID returns the item's URI, or its name as a saved call.
func (i Item) ID() string { return i.key().ID }

func (i Item) key() baseline.Key {
	if i.Label != "" {
		return baseline.Key{Subject: callSubject, ID: i.Label}
	}
	return baseline.Key{Subject: i.Entry.Kind.String(), ID: i.Entry.ID}
}

// A Status is the worst that can be said of an item.
type Status string

// The statuses. Only what was decoded, or walked to its end, is OK.
const (
	OK        Status = "ok"
	Unchecked Status = "unchecked"
	Warned    Status = "warning"
	Failed    Status = "error"
)

// Status returns the item's status.
func (i Item) Status() Status {
	isFault := func(f result.Finding) bool { return f.Code != result.NotChecked }
	switch {
	case i.Verdict.Mark == result.Bad, result.Worst(i.Findings) == result.Error:
		return Failed
	case slices.ContainsFunc(i.Findings, isFault):
		return Warned
	case i.Inspection.IsUnchecked():
		return Unchecked
	}
	return OK
}

// AllFindings returns its findings, and one more if the user has marked it bad.
func (i Item) AllFindings() []result.Finding {
	if i.Verdict.Mark != result.Bad {
		return i.Findings
	}
	message := "You marked it bad."
	if i.Verdict.Note != "" {
		message = "You marked it bad: " + i.Verdict.Note
	}
	return append(slices.Clip(i.Findings), result.MarkedBad.Finding("%s", message).About(i.ID()))
}

// noteFailure is for an item that has no result.
func (i *Item) noteFailure() {
	switch failure := i.Failure; failure.Kind {
	case result.Throttled:
		i.Findings = []result.Finding{result.Abandoned("It was", errThrottled)}
	case result.NotKept:
		i.Inspection = result.Unchecked("the recording has several that differ only in a secret")
	case result.NotSent:
		i.Findings = []result.Finding{check.CallFailed(i.ID(), failure.Cause+" "+failure.Evidence+".")}
	default:
		i.Findings = []result.Finding{check.ReadFailed(i.ID(), failure)}
	}
}

var errThrottled = errors.New("the server kept answering that it has had too many requests (HTTP 429)")

func (s *sweep) examine(ctx context.Context, item *Item) {
	r := item.Result
	item.Findings = slices.Clone(r.Findings)
	item.MainPart = mainPartOf(r)
	item.Inspection = r.Inspection
	if r.IsError {
		cause := "The tool reported an error: " + cmp.Or(r.ErrorText(), "it gave no reason.")
		item.Findings = append(item.Findings, check.CallFailed(item.ID(), cause))
		return
	}
	contents, lost := contentsOf(r, s.secrets)
	if lost != nil {
		item.Findings = append(item.Findings, result.ReadFailed.Finding("It could not be checked: %v.", lost))
	}
	s.findVerdict(item, contents)
	if lost != nil {
		return
	}
	key := s.catalogue.keyOf(item)
	item.Changes = s.compareContents(ctx, key, contents)
	if s.SaveTo != nil {
		s.saver.keep(key, contents)
	}
}

// findVerdict goes by the content as it was sent, which does not depend on what secrets are known. The first
// release went by the masked content, and its verdicts still count.
func (s *sweep) findVerdict(item *Item, contents []content) {
	asSent := sumOf(contents, func(c content) string { return c.sumAsSent })
	masked := sumOf(contents, func(c content) string { return c.SHA256 })
	item.SHA256 = asSent
	for _, sum := range slices.Compact([]string{asSent, masked}) {
		verdict, err := app.Verdicts(s.client.Config().DataDir).Get(sum)
		if err != nil {
			item.Findings = append(item.Findings, result.Abandoned("Your verdict on it was", err))
		}
		if verdict.Mark != "" {
			item.SHA256, item.Verdict = sum, verdict
			return
		}
	}
}

// settle names the item in its findings, and takes a check that was given up for the reason that it is unchecked.
func (i *Item) settle() {
	for n, finding := range i.Findings {
		i.Findings[n].URI = cmp.Or(finding.URI, i.ID())
		if finding.Code == result.NotChecked {
			_, reason, _ := strings.Cut(finding.Message, "not checked: ")
			i.Inspection = i.Inspection.And(result.Unchecked(reason))
		}
	}
}

func mainPartOf(r *result.Result) *result.Part {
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
	i.Result = nil
	if i.MainPart.File() == nil {
		i.MainPart = nil
	}
	for n := range i.Findings {
		i.Findings[n].Part, i.Findings[n].URI = nil, strings.Clone(i.Findings[n].URI)
	}
}
