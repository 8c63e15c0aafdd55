package ui

import (
	"cmp"
	"slices"
	"strings"

	"mcploupe/app"
	"mcploupe/render/page"
	"mcploupe/render/views/rawjson"
	"mcploupe/render/views/table"
	"mcploupe/render/views/tree"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/app/describe"
	"mcploupe/ui/pager"
)

// view returns a view whose page is built in the background, so build must not touch the model.
func (m *model) view(name string, build func() page.Page) view {
	return view{name, pager.New(m.tasks, build)}
}

func (m *model) jsonView(value jsondoc.Value) view {
	return m.view("JSON", func() page.Page { return page.Page{{Content: rawjson.Of(value)}} })
}

func (m *model) treeView(path jsondoc.Path, value func() jsondoc.Value) view {
	return m.view("Tree", func() page.Page { return page.Page{{Content: tree.New(value(), path)}} })
}

// runSheet is an entry and its run, which may be nil.
func (m *model) runSheet(entry *app.Entry, r *run) *sheet {
	entry = m.listed(entry)
	s := &sheet{title: entry.Name, entry: entry, run: r, isWaiting: r != nil && !r.hasOutcome()}
	if !r.hasOutcome() {
		s.views = []view{m.view("About", func() page.Page { return describe.Entry(entry) }), m.jsonView(entry.Definition)}
		return s
	}
	exchange, leftOut, env := r.Exchange, r.leftOut, m.Previews
	if exchange.Failure != nil {
		s.views = []view{m.view("Result", func() page.Page { return page.Failure(exchange.Failure) })}
		if exchange.Failure.Answer.Exists() {
			s.views = append(s.views, m.jsonView(exchange.Failure.Answer))
		}
	} else {
		s.views = []view{m.view("Result", func() page.Page {
			return page.Result(exchange.Result, page.Options{Env: env, Titles: entry.Titles()})
		}), m.jsonView(exchange.Result.JSON), m.treeView("", exchange.Result.Data)}
	}
	s.views = append(s.views, m.view("About", func() page.Page { return describe.Request(entry, exchange, leftOut) }))
	return s
}

// redefinedSheet is a sheet again for its entry's new definition, with the user's place kept.
func (m *model) redefinedSheet(old *sheet, entry *app.Entry) *sheet {
	s := m.runSheet(entry, old.run)
	if s.isWaiting != old.isWaiting || len(s.views) != len(old.views) {
		return s
	}
	hasSameTitles := s.entry.Definition.Get("outputSchema") == old.entry.Definition.Get("outputSchema")
	for i, v := range s.views {
		if old.run.hasOutcome() && v.name != "About" && (v.name != "Result" || hasSameTitles) {
			s.views[i] = old.views[i]
		} else {
			v.TakePlaceOf(old.views[i].Pager)
		}
	}
	s.current = old.current
	return s
}

// valueSheet is something inside the result in view.
func (m *model) valueSheet(path jsondoc.Path, value jsondoc.Value) *sheet {
	entry := m.detail.request().entry
	tables := m.view("Table", func() page.Page {
		var titles table.Titles
		if entry != nil {
			titles = entry.Titles()
		}
		return page.Page{{Content: table.At(value, path, titles)}}
	})
	// Its crumb is the way from the sheet before.
	title := strings.TrimPrefix(strings.TrimPrefix(string(path), string(m.detail.top().path)), ".")
	return &sheet{title: cmp.Or(title, "value"), path: path, views: []view{tables, m.jsonView(value), m.treeView(path, func() jsondoc.Value { return value })}}
}

func (m *model) serverSheet() *sheet {
	state := describe.ServerState{
		Target: m.client.Target(), Info: m.server.info, SaveFolder: m.client.SaveFolder(),
		Connecting: m.server.isConnecting(), Failure: m.server.failure, Notes: m.client.RecordingNotes(),
	}
	for _, label := range m.gallery.outcome.NotRun {
		state.Notes = append(state.Notes, "The baseline's call "+label+" was not run. mcploupe check --call runs it.")
	}
	if m.Config.DataDir == "" {
		state.Notes = append(state.Notes, app.NoHomeNote)
	}
	state.Findings, state.Changes = m.client.Findings(), m.gallery.outcome.Changes
	for _, l := range m.server.lists {
		state.Findings = append(state.Findings, l.Findings...)
		if l.failure != nil && m.server.failure == nil {
			state.ListFailures = append(state.ListFailures, l.failure)
		}
	}
	for _, finding := range m.gallery.outcome.Findings {
		if !slices.ContainsFunc(state.Findings, func(f result.Finding) bool { return f == finding || f.Code == finding.Code && f.Code == "stdout-noise" }) {
			state.Findings = append(state.Findings, finding)
		}
	}
	if err := m.client.RecordingErr(); err != nil {
		state.ListFailures = append(state.ListFailures, &result.Failure{Cause: "Note that " + err.Error() + "."})
	}
	return &sheet{title: m.serverName(), isServer: true, views: []view{m.view("Server", func() page.Page { return describe.Server(state) })}}
}

func (m *model) showServer() {
	if !m.detail.top().isServer {
		m.detail.push(m.serverSheet())
	}
	m.detail.form, m.inDetail = nil, true
}

// enterLine opens what the cursor is on. Elsewhere it goes to the first link in view.
func (m *model) enterLine() {
	_, act := m.lineAction()
	act()
}

func (m *model) enterHint() string {
	hint, _ := m.lineAction()
	return hint
}

// lineAction returns what enter does on the cursor's line, and a word for it.
func (m *model) lineAction() (hint string, act func()) {
	p := m.pager()
	path, value := p.Value()
	folding, _ := p.Tree()
	switch link, line := p.InView((*result.Part).IsLink); {
	case p.Part().IsLink():
		return "read link", func() { m.followLink(p.Part()) }
	case folding != nil && value.IsFilled():
		return "fold", p.Fold
	case value.IsFilled():
		return "drill in", func() { m.detail.push(m.valueSheet(path, value)) }
	case p.IsOnRow():
		return "open row", func() { m.detail.push(m.valueSheet(p.Row())) }
	case value.Exists():
		return "", func() { m.detail.push(m.valueSheet(path, value)) }
	case m.pictureAtHand() != nil && p.Part().File() != nil:
		return "", func() { m.zoomed = !m.zoomed }
	case link != nil:
		return "go to link", func() { p.MoveTo(line) }
	}
	return "", func() {}
}
