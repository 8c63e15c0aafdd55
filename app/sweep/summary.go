package sweep

import (
	"slices"
	"strings"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/render/report"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// AllFindings returns the server's findings, and then each item's.
func (o Outcome) AllFindings() []result.Finding {
	all := slices.Clone(o.Findings)
	for _, item := range o.Items {
		all = append(all, item.AllFindings()...)
	}
	return all
}

// AllChanges returns the changes to the lists, and then each item's.
func (o Outcome) AllChanges() []result.Change {
	all := slices.Clone(o.Changes)
	for _, item := range o.Items {
		all = append(all, item.Changes...)
	}
	return all
}

// AllItems returns the items, and then one for each call of the baseline that was not run.
func (o Outcome) AllItems() []Item {
	all := slices.Clip(o.Items)
	for _, label := range o.NotRun {
		all = append(all, Item{
			Exchange: app.Exchange{Entry: &app.Entry{Name: label}, Label: label}, IsDone: true,
			Inspection: result.Unchecked("the baseline has this call, which was not run. Add --call " + label),
		})
	}
	return all
}

// A Tally counts what a sweep found. Unchecked items are among those that are Done.
type Tally struct{ Done, Unchecked, Errors, Warnings, Changes, Good, Bad, NotRecorded, Masked int }

// Tally counts items, findings, changes and verdicts.
func (o Outcome) Tally() Tally {
	t := Tally{NotRecorded: o.NotRecorded, Masked: o.Masked, Done: len(o.NotRun), Unchecked: len(o.NotRun)}
	t.count(o.Findings, o.Changes)
	for i := range o.Items {
		item := &o.Items[i]
		t.count(item.AllFindings(), item.Changes)
		if item.IsDone {
			t.Done++
		}
		if item.Status() == Unchecked {
			t.Unchecked++
		}
		switch item.Verdict.Mark {
		case result.Good:
			t.Good++
		case result.Bad:
			t.Bad++
		}
	}
	return t
}

func (t *Tally) count(findings []result.Finding, changes []result.Change) {
	t.Changes += len(changes)
	for _, finding := range findings {
		if finding.Severity == result.Error {
			t.Errors++
		} else {
			t.Warnings++
		}
	}
}

func (t Tally) String() string {
	counted := func(n int, what string) string { return render.OnlyIf(n > 0, render.Comma(n)+" "+what) }
	return render.Facts(
		render.Comma(t.Done-t.Unchecked)+" checked", counted(t.Unchecked, "unchecked"),
		render.Count(t.Errors, "error"), render.Count(t.Warnings, "warning"),
		render.OnlyIf(t.Changes > 0, render.Count(t.Changes, "change")),
		counted(t.Good, "marked good"), counted(t.Bad, "marked bad"), counted(t.NotRecorded, "not in the recording"),
		render.OnlyIf(t.Masked > 0, render.Count(t.Masked, "secret")+" masked"),
	)
}

// HasProblem reports whether an item has a finding, a change, or the verdict bad.
func (i Item) HasProblem() bool {
	return len(i.Findings)+len(i.Changes) > 0 || i.Verdict.Mark == result.Bad
}

// Report returns the sweep as a document.
func (o Outcome) Report() report.Document {
	document := report.Document{
		Title:       "Check of " + o.Server,
		Time:        o.Started,
		Findings:    o.Findings,
		Changes:     o.Changes,
		WasCompared: o.WasCompared,
	}
	items := o.AllItems()
	for _, item := range items {
		if item.IsDone {
			section := item.Section()
			section.Findings = item.Findings
			section.Changes = item.Changes
			section.Verdict = item.Verdict
			section.MainPart = item.MainPart
			section.Inspection = item.Inspection
			document.Sections = append(document.Sections, section)
		}
	}
	document.NotDone = len(items) - len(document.Sections)
	if o.Unmatched > 0 {
		document.Scope = "Only what matches " + strings.Join(o.Patterns, " or ") + " was checked, which leaves out " +
			render.Count(o.Unmatched, "item") + ". "
	}
	if o.NotRecorded > 0 {
		document.Scope += "The recording lacks " + render.Count(o.NotRecorded, "item") + "."
	}
	return document
}

func pathOf(file *result.File) string {
	if file == nil {
		return ""
	}
	return file.Path
}

// JSON returns the sweep for a script.
func (o Outcome) JSON() jsondoc.Value {
	var items, changes []jsondoc.Value
	for _, item := range o.AllItems() {
		items = append(items, jsondoc.NewFacts(
			"kind", item.key().Subject, "id", item.ID(), "status", string(item.Status()),
			"how", string(item.Inspection.Depth), "reason", item.Inspection.Reason,
			"sha256", item.SHA256, "file", pathOf(item.MainPart.File()),
			"verdict", string(item.Verdict.Mark), "note", item.Verdict.Note,
		))
	}
	for _, c := range o.AllChanges() {
		change := jsondoc.NewFacts("change", string(c.Kind), "kind", c.Subject, "id", c.ID, "message", c.Summary,
			"before", pathOf(c.Before), "after", pathOf(c.After), "difference", pathOf(c.Difference))
		if c.Share > 0 {
			change = change.With("share", jsondoc.NewFloat(c.Share))
		}
		if c.Diff != nil {
			change = change.With("diff", jsondoc.NewStrings(c.Diff))
		}
		changes = append(changes, change)
	}
	t, count := o.Tally(), func(n int) jsondoc.Value { return jsondoc.NewInt(int64(n)) }
	summary := jsondoc.NewObject().With("checked", count(t.Done-t.Unchecked)).With("unchecked", count(t.Unchecked)).
		With("errors", count(t.Errors)).With("warnings", count(t.Warnings)).With("changes", count(t.Changes)).
		With("masked", count(t.Masked))
	return jsondoc.NewObject().With("summary", summary).With("items", jsondoc.NewArray(items...)).
		With("findings", result.FindingsJSON(o.AllFindings())).With("changes", jsondoc.NewArray(changes...))
}
