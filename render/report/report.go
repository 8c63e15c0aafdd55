// Package report writes results as one HTML page that needs no network and can run no script.
// A server's words go in only as escaped text, and its pictures only as pixels.
package report

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"html/template"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"mcploupe/assets"
	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// A Document is what a report says.
type Document struct {
	Title    string
	Time     time.Time
	Sections []Section
	// Findings and Changes are those of no one section.
	Findings    []result.Finding
	Changes     []result.Change
	WasCompared bool
	// NotDone counts what a check that was stopped did not get to.
	NotDone int
	// Scope says what was left out on purpose, if anything was.
	Scope string
	// KeepsOrder leaves the sections as they are. Otherwise those with problems come first.
	KeepsOrder bool
}

// A Section is one request and what came of it.
type Section struct {
	Title, Address, Description string
	Arguments                   jsondoc.Value
	// It has a Result or a Failure, or else at most a MainPart, which is one part of a result that was too large
	// to keep.
	Result   *result.Result
	Failure  *result.Failure
	MainPart *result.Part
	Titles   table.Titles
	Findings []result.Finding
	Changes  []result.Change
	Verdict  result.Verdict
	// Inspection says how its content was checked, or why it was not.
	Inspection result.Inspection
}

// A status is a section's state, in a word. They are in the order of the page.
type status int

const (
	faulty status = iota
	doubtful
	changed
	unchecked
	fine
)

var statusClasses = [...]string{"error", "warning", "changed", "unchecked", "fine"}

func (s status) Class() string {
	return statusClasses[s]
}

var statusLabels = [...]string{"With problems", "With warnings", "Changed", "Not checked", "Fine"}

func (s status) Label() string {
	return statusLabels[s]
}

var statusWords = [...]string{"Problem", "Warning", "Changed", "Not checked", "Fine"}

func (s status) Word() string {
	return statusWords[s]
}

func (s Section) status() status {
	isFault := func(f result.Finding) bool { return f.Code != result.NotChecked }
	switch {
	case result.Worst(s.Findings) == result.Error, s.Verdict.Mark == result.Bad, s.hasFailed():
		return faulty
	case slices.ContainsFunc(s.Findings, isFault):
		return doubtful
	case len(s.Changes) > 0:
		return changed
	case s.Inspection.Depth == "", len(s.Findings) > 0:
		return unchecked
	}
	return fine
}

// hasFailed is false where the lack of a result says nothing against the server.
func (s Section) hasFailed() bool {
	if s.Failure != nil {
		return s.Failure.Kind != result.Throttled && s.Failure.Kind != result.NotKept
	}
	return s.Result != nil && s.Result.IsError
}

// IsReport reports whether a file that starts so is a report.
func IsReport(start []byte) bool {
	return bytes.Contains(start, []byte(`content="default-src 'none'; img-src data:; media-src data:;`)) &&
		bytes.Contains(start, []byte(`<p class="headline">`))
}

// The views are what the template sees. Every string in them has been through builder.text.
type (
	pageView struct {
		Title, Time, Headline string
		Counts                []countView
		Attention             []sectionView // without their bodies
		Findings              []findingView
		Changes               []changeView
		Sections              iter.Seq[sectionView]
		// Masked is called once the sections are written.
		Masked func() string
	}
	countView struct {
		Status status
		Count  string
	}
	sectionView struct {
		Anchor, Title, Address, Description, Reason, Verdict, Inspection string
		Status                                                           status
		IsBad                                                            bool
		Arguments, Body                                                  []blockView
		Findings                                                         []findingView
		Changes                                                          []changeView
	}
	findingView struct{ Class, Meaning, Code, Message string }
	changeView  struct {
		Headline, Summary string
		Diff              []lineView
		Pictures          []blockView
	}
	lineView struct{ Class, Text string }
)

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report").Parse(assets.Report))
})

type builder struct {
	ctx     context.Context
	env     *doc.Env
	secrets *secret.Set
	// room is how many more bytes of pictures and sound the page may take, and share what one picture should.
	room, share int64
}

func (b *builder) text(text string) string { return render.InertText(b.mask(text)) }

func (b *builder) name(name string) string { return render.InertText(b.secrets.ForNames().Text(name)) }

func (b *builder) mask(text string) string { return b.secrets.Text(text) }

// Write writes the page, a section at a time.
func Write(ctx context.Context, w io.Writer, document Document, env *doc.Env, secrets *secret.Set) error {
	b := &builder{
		ctx:     ctx,
		env:     env,
		secrets: secrets.Counting(),
		room:    maxMedia,
		share:   maxMedia / int64(len(document.Sections)+1),
	}
	sections := slices.Clone(document.Sections)
	if !document.KeepsOrder {
		slices.SortStableFunc(sections, func(a, b Section) int { return cmp.Compare(a.status(), b.status()) })
	}
	view := pageView{
		Title:    b.text(document.Title),
		Time:     document.Time.Format("2 January 2006, 15:04 MST"),
		Findings: b.findings(document.Findings),
		Changes:  b.changes(document.Changes, true),
	}
	var counts [fine + 1]int
	for i, section := range sections {
		counts[section.status()]++
		if section.status() != fine {
			view.Attention = append(view.Attention, b.head(i, section))
		}
	}
	for s, count := range counts {
		isMoot := status(s) == changed && !document.WasCompared || status(s) == unchecked && count == 0
		if !isMoot {
			view.Counts = append(view.Counts, countView{status(s), render.Comma(count)})
		}
	}
	view.Headline = b.text(headline(document, len(view.Attention)-counts[unchecked], counts[unchecked]))
	view.Masked = func() string {
		return render.OnlyIf(b.secrets.Count() > 0, " Masked "+render.Count(b.secrets.Count(), "secret")+" as ***.")
	}
	view.Sections = func(yield func(sectionView) bool) {
		for i, section := range sections {
			if ctx.Err() != nil || !yield(b.section(i, section)) {
				return
			}
		}
	}
	out := bufio.NewWriter(w)
	return cmp.Or(pageTemplate().Execute(out, view), ctx.Err(), out.Flush())
}

func headline(document Document, needAttention, notChecked int) string {
	checked := len(document.Sections) - notChecked
	total := render.Count(checked, "item")
	var text string
	switch {
	case checked == 0:
		text = "Nothing was checked."
	case needAttention == 0:
		text = "No problems were found in " + total + "."
	case needAttention == 1:
		text = "1 of " + total + " needs a look."
	default:
		text = render.Comma(needAttention) + " of " + total + " need a look."
	}
	if notChecked > 0 {
		text += " " + render.Count(notChecked, render.OnlyIf(checked > 0, "more ")+"item") + " could not be checked."
	}
	if slices.ContainsFunc(document.Findings, result.Finding.IsReadFailure) {
		text = "The check is incomplete, since the server failed to say what it offers. " + text
	}
	if count := len(document.Findings) + len(document.Changes); count > 0 {
		text += " The server as a whole has " + render.Count(count, "remark") + "."
	}
	if document.NotDone > 0 {
		text += " The check was stopped with " + render.Count(document.NotDone, "item") + " to go."
	}
	return strings.TrimSpace(text + " " + document.Scope)
}

func (b *builder) head(index int, s Section) sectionView {
	view := sectionView{
		Anchor:     "item-" + strconv.Itoa(index+1),
		Title:      b.name(s.Title),
		Inspection: b.text(s.Inspection.Sentence()),
		Status:     s.status(),
		Findings:   b.findings(s.Findings),
		IsBad:      s.Verdict.Mark == result.Bad,
	}
	if s.Address != s.Title {
		view.Address = b.name(s.Address)
	}
	if s.Verdict.Mark != "" {
		view.Verdict = b.text(strings.TrimSuffix("Marked "+string(s.Verdict.Mark)+": "+s.Verdict.Note, ": "))
	}
	switch {
	case len(view.Findings) > 0:
		view.Reason = view.Findings[0].Meaning
	case view.IsBad:
		view.Reason = view.Verdict
	case s.hasFailed():
		view.Reason = "It failed"
	case len(s.Changes) > 0:
		view.Reason = b.text(cmp.Or(s.Changes[0].Summary, "It is new"))
	default:
		view.Reason = view.Inspection
	}
	return view
}

func (b *builder) section(index int, s Section) sectionView {
	view := b.head(index, s)
	view.Description, view.Changes = b.text(s.Description), b.changes(s.Changes, false)
	if !s.isShownByItsChange() {
		view.Body = b.body(s)
	}
	if s.Arguments.IsFilled() {
		view.Arguments = b.blocks(table.Of(b.secrets.Value(s.Arguments)))
	}
	return view
}

// isShownByItsChange reports whether all that the section holds is a picture that is already there as "After".
func (s Section) isShownByItsChange() bool {
	return s.Result != nil && len(s.Result.Parts) == 1 && !s.Result.Structured.Exists() &&
		slices.ContainsFunc(s.Changes, func(c result.Change) bool { return c.Difference != nil })
}

func (b *builder) findings(findings []result.Finding) (views []findingView) {
	for _, f := range findings {
		views = append(views,
			findingView{string(f.Severity), b.text(f.Meaning()), b.text(string(f.Code)), b.text(f.Message)})
	}
	return views
}

var diffClasses = map[byte]string{'-': "removed", '+': "added"}

func (b *builder) changes(changes []result.Change, namesSubject bool) (views []changeView) {
	for _, c := range changes {
		subject := "It"
		if namesSubject {
			subject = "The " + c.Subject + " " + c.ID
		}
		view := changeView{Headline: b.text(subject + " was " + string(c.Kind) + "."), Summary: b.text(c.Summary)}
		for _, line := range c.Diff {
			if line[0] == '@' {
				line = "⋯"
			}
			view.Diff = append(view.Diff, lineView{diffClasses[line[0]], b.text(line)})
		}
		for i, file := range c.Files() {
			if file != nil {
				shown := b.file(&result.Part{Binary: &result.Binary{File: file}})[0]
				shown.Caption = result.ChangeFileLabels[i]
				if shown.Picture+shown.Audio == "" && shown.Table == nil && shown.Text == "" {
					shown.Caption += ": it cannot be shown"
				}
				view.Pictures = append(view.Pictures, shown)
			}
		}
		views = append(views, view)
	}
	return views
}
