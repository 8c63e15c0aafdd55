package ui

import (
	"context"
	"path/filepath"

	"mcploupe/app"
	"mcploupe/render/hexdump"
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
	answer, failure, options := r.result, r.failure, page.Options{Preview: m.Preview}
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

// fileSheet is every byte of a part's file.
func (m *model) fileSheet(part *result.Part) *sheet {
	file := part.File()
	hex := m.view("Hex", func() page.Page { return page.Page{{Content: hexdump.Of(file.Path, file.Size), Part: part}} })
	return &sheet{title: filepath.Base(file.Path), views: []view{hex}}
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

// enterLine opens what the cursor is on: a link, a row or a file. Elsewhere it goes to the first link in view.
func (m *model) enterLine() {
	p := m.pager()
	switch path, value := p.Value(); {
	case p.Part().IsLink():
		m.followLink(p.Part())
	case value.Exists():
		m.detail.push(m.valueSheet(path, value))
	case p.Part().File() != nil:
		if !m.showsFileAlone() {
			m.detail.push(m.fileSheet(p.Part()))
		}
	default:
		if link, line := p.InView((*result.Part).IsLink); link != nil {
			p.MoveTo(line)
		}
	}
}

func (m *model) showsFileAlone() bool { return m.detail.top().views[0].name == "Hex" }

// enterHint says what enterLine would do, or nothing.
func (m *model) enterHint() string {
	p := m.pager()
	link, _ := p.InView((*result.Part).IsLink)
	switch _, value := p.Value(); {
	case p.Part().IsLink():
		return "read link"
	case value.Exists():
		return "open row"
	case p.Part().File() != nil && !m.showsFileAlone():
		return "hex"
	case link != nil:
		return "go to link"
	}
	return ""
}
