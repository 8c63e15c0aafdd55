package ui

import (
	"io"
	"slices"
	"time"

	"mcploupe/app"
	"mcploupe/persist/history"
	"mcploupe/render/report"
)

// exportReport returns the export of a document. stored has, by section, the records whose outcomes are not at hand.
// It is nil for a sweep's document, which is complete and checked.
func (m *model) exportReport(document report.Document, stored map[int]*history.Record) export {
	client, life := m.client, m.life
	return export{label: "Write the report as:", name: "report.html", writer: func(string) (func(io.Writer) error, error) {
		return func(w io.Writer) error {
			for i, record := range stored {
				section := &document.Sections[i]
				section.Result, section.Failure = app.Recall(record)
			}
			for i := range document.Sections {
				if stored != nil {
					client.Review(life, &document.Sections[i])
				}
			}
			return client.WriteReport(life, w, document)
		}, nil
	}}
}

// reportHistory exports the chosen entries, oldest first, or else the one that has the cursor.
func (m *model) reportHistory() {
	chosen := slices.DeleteFunc(slices.Clone(m.runs.history), func(r *run) bool { return !r.isChosen })
	if len(chosen) == 0 {
		chosen = []*run{m.detail.subject.run}
	}
	document := report.Document{Title: "Results from " + app.NameOf(m.server.info, m.client.Target()), Time: time.Now(), KeepsOrder: true}
	stored := map[int]*history.Record{}
	for i, r := range chosen {
		exchange := r.Exchange
		if exchange.Entry = m.listed(r.Entry); !r.hasOutcome() {
			stored[i] = r.record
		}
		document.Sections = append(document.Sections, exchange.Section())
	}
	m.askToExport(m.exportReport(document, stored))
}
