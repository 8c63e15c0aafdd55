package ui

import (
	"context"

	"mcploupe/app"
	"mcploupe/render/page"
	"mcploupe/render/rawjson"
	"mcploupe/render/table"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/ui/about"
	"mcploupe/ui/pager"
)

// view returns a view whose page is built in the background, so build must not touch the model.
func (m *model) view(name string, build func() page.Page) view {
	return view{name, pager.New(m.tasks, func(context.Context) page.Page { return build() })}
}

func (m *model) jsonView(value jsondoc.Value) view {
	return m.view("JSON", func() page.Page { return page.Page{{Content: rawjson.Of(value)}} })
}

// runSheet is an entry and its run, which may be nil.
func (m *model) runSheet(entry *app.Entry, r *run) *sheet {
	s := &sheet{title: entry.Name, entry: entry, run: r, wasRunning: r.isRunning()}
	description := m.view("About", func() page.Page { return about.Entry(entry) })
	if r == nil || r.isRunning() {
		s.views = []view{description, m.jsonView(entry.Definition)}
		return s
	}
	answer, failure, options := r.result, r.failure, page.Options{Env: m.Previews}
	if failure != nil {
		s.views = []view{m.view("Result", func() page.Page { return page.Failure(failure) })}
		if failure.Answer.Exists() {
			s.views = append(s.views, m.jsonView(failure.Answer))
		}
	} else {
		s.views = []view{m.view("Result", func() page.Page { return page.Result(answer, options) }), m.jsonView(answer.JSON)}
	}
	s.views = append(s.views, description)
	return s
}

// valueSheet is one row or field of a table, in full.
func (m *model) valueSheet(path jsondoc.Path, value jsondoc.Value) *sheet {
	tables := m.view("Table", func() page.Page { return page.Page{{Content: table.Of(value, path)}} })
	return &sheet{title: string(path), views: []view{tables, m.jsonView(value)}}
}

func (m *model) serverSheet() *sheet {
	state := about.ServerState{
		Target: m.Client.Target(), Info: m.server.info, SaveFolder: m.Client.SaveFolder(),
		Connecting: m.server.isConnecting(), Failure: m.server.failure,
	}
	for _, l := range m.server.lists {
		state.Findings = append(state.Findings, l.Findings...)
		if l.failure != nil && m.server.failure == nil {
			state.ListFailures = append(state.ListFailures, l.failure)
		}
	}
	return &sheet{title: m.serverName(), isServer: true, views: []view{m.view("Server", func() page.Page { return about.Server(state) })}}
}

func (m *model) showServer() {
	if !m.detail.top().isServer {
		m.detail.push(m.serverSheet())
	}
	m.detail.form, m.inDetail = nil, true
}

// enterLine opens what the cursor is on: a link, a row or a picture. Elsewhere it goes to the first link in view.
func (m *model) enterLine() {
	p := m.pager()
	switch path, value := p.Value(); {
	case p.Part().IsLink():
		m.followLink(p.Part())
	case value.Exists():
		m.detail.push(m.valueSheet(path, value))
	case m.pictureAtHand() != nil && p.Part().File() != nil:
		m.zoomed = !m.zoomed
	default:
		if link, line := p.InView((*result.Part).IsLink); link != nil {
			p.MoveTo(line)
		}
	}
}

// enterHint says what enterLine would do, or nothing.
func (m *model) enterHint() string {
	p := m.pager()
	link, _ := p.InView((*result.Part).IsLink)
	switch _, value := p.Value(); {
	case p.Part().IsLink():
		return "read link"
	case value.Exists():
		return "open row"
	case m.pictureAtHand() != nil && p.Part().File() != nil:
		return ""
	case link != nil:
		return "go to link"
	}
	return ""
}
