package sweep

import (
	"slices"
	"strings"

	"mcploupe/render"
	"mcploupe/render/report"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// AllFindings returns the server's findings, and then each item's.
func (o Outcome) AllFindings() []result.Finding {
	all := slices.Clone(o.Findings)
	for _, item := range o.Items {
		all = append(all, item.Findings...)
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

// A Tally counts what a sweep found.
type Tally struct{ Done, Errors, Warnings, Changes, Good, Bad, NotRecorded int }

// Tally counts findings, changes and verdicts.
func (o Outcome) Tally() (t Tally) {
	count := func(findings []result.Finding, changes []result.Change) {
		t.Changes += len(changes)
		for _, finding := range findings {
			if finding.Severity == result.Error {
				t.Errors++
			} else {
				t.Warnings++
			}
		}
	}
	count(o.Findings, o.Changes)
	t.NotRecorded = o.NotRecorded
	for i := range o.Items {
		item := &o.Items[i]
		if count(item.Findings, item.Changes); item.IsDone {
			t.Done++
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

func (t Tally) String() string {
	counted := func(n int, text string) string { return render.OnlyIf(n > 0, text) }
	return render.Facts(render.Comma(t.Done)+" checked", render.Count(t.Errors, "error"), render.Count(t.Warnings, "warning"),
		counted(t.Changes, render.Count(t.Changes, "change")), counted(t.Good, render.Comma(t.Good)+" marked good"), counted(t.Bad, render.Comma(t.Bad)+" marked bad"),
		counted(t.NotRecorded, render.Comma(t.NotRecorded)+" not in the recording"))
}

// HasProblem reports whether an item has a finding, a change, or the verdict bad.
func (i Item) HasProblem() bool {
	return len(i.Findings)+len(i.Changes) > 0 || i.Verdict.Mark == result.Bad
}

// Report returns the sweep as a document.
func (o Outcome) Report() report.Document {
	document := report.Document{Title: "Check of " + o.Server, Time: o.Started, Findings: o.Findings, Changes: o.Changes, WasCompared: o.WasCompared}
	for _, item := range o.Items {
		if item.IsDone {
			section := item.Section()
			section.Findings, section.Changes, section.Verdict, section.Face = item.Findings, item.Changes, item.Verdict, item.Face
			document.Sections = append(document.Sections, section)
		}
	}
	document.NotDone = len(o.Items) - len(document.Sections)
	if o.Unmatched > 0 {
		document.Scope = "Only what matches " + strings.Join(o.Patterns, " or ") + " was checked, which leaves out " + render.Count(o.Unmatched, "item") + ". "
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
	for _, item := range o.Items {
		status := map[result.Severity]string{"": "ok", result.Warning: "warning", result.Error: "error"}[result.Worst(item.Findings)]
		items = append(items, jsondoc.NewFacts(
			"kind", item.key().Subject, "id", item.ID(), "status", status, "sha256", item.SHA256, "file", pathOf(item.Face.File()),
			"verdict", string(item.Verdict.Mark), "note", item.Verdict.Note,
		))
	}
	for _, c := range o.AllChanges() {
		change := jsondoc.NewFacts("change", string(c.Kind), "kind", c.Subject, "id", c.ID, "message", c.Summary, "before", pathOf(c.Before), "after", pathOf(c.After), "difference", pathOf(c.Difference))
		if c.Share > 0 {
			change = change.With("share", jsondoc.NewFloat(c.Share))
		}
		if c.Diff != nil {
			change = change.With("diff", jsondoc.NewStrings(c.Diff))
		}
		changes = append(changes, change)
	}
	t, count := o.Tally(), func(n int) jsondoc.Value { return jsondoc.NewInt(int64(n)) }
	summary := jsondoc.NewObject().With("checked", count(t.Done)).With("errors", count(t.Errors)).With("warnings", count(t.Warnings)).With("changes", count(t.Changes))
	return jsondoc.NewObject().With("summary", summary).With("items", jsondoc.NewArray(items...)).
		With("findings", result.FindingsJSON(o.AllFindings())).With("changes", jsondoc.NewArray(changes...))
}
