package history

import (
	"io"
	"slices"
	"time"

	"mcploupe/app"
	"mcploupe/app/workspace"
	stored "mcploupe/persist/history"
	"mcploupe/render/report"
	"mcploupe/ui/share"
)

// exportReport writes the chosen runs, oldest first, or else the one that has the cursor.
func exportReport(l *list) {
	runs := slices.DeleteFunc(slices.Clone(l.Workspace.Runs.Kept()), func(r *workspace.Run) bool {
		return !l.forReport[r]
	})
	if len(runs) == 0 {
		runs = []*workspace.Run{l.selected()}
	}
	client, life := l.Workspace.Client, l.Life
	title := "Results from " + app.NameOf(l.Workspace.Connection.Info(), client.Target())
	document := report.Document{Title: title, Time: time.Now(), KeepsOrder: true}
	notAtHand := map[int]*stored.Record{}
	for i, r := range runs {
		exchange := r.Exchange
		exchange.Entry = l.Workspace.Lists.Listed(r.Entry)
		document.Sections = append(document.Sections, exchange.Section())
		if !r.HasOutcome() {
			notAtHand[i] = r.Record
		}
	}
	share.Report(func(w io.Writer) error {
		for i := range document.Sections {
			part := &document.Sections[i]
			if record := notAtHand[i]; record != nil {
				part.Result, part.Failure = app.Recall(record)
			}
			client.Review(life, part)
		}
		return client.WriteReport(life, w, document)
	}).Ask(l.Host)
}
