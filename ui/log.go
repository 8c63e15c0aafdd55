package ui

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"sort"
	"strings"

	"mcploupe/mcpconn/wire"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/views/rawjson"
	"mcploupe/render/views/tree"
	"mcploupe/result"
	"mcploupe/app/describe"
	"mcploupe/ui/dialog"
	"mcploupe/ui/pager"
	"mcploupe/app/task"
	"mcploupe/ui/widget"
)

const logSlot task.Slot = "log"

// A logView is the entries of the log that pass a filter.
type logView struct {
	filter string
	shown  logBlock
	next   int // the number of the first entry that has not been looked at
}

// with returns the view of the log as it is now. It looks only at the entries that are new.
func (v logView) with(ctx context.Context, entries []*wire.Entry) logView {
	words := strings.Fields(strings.ToLower(v.filter))
	if len(words) == 0 || len(entries) == 0 {
		return logView{filter: v.filter, shown: entries}
	}
	if v.next == 0 {
		v.shown = nil // it is what the last filter passed
	}
	oldest := entries[0].Number
	v.shown = slices.Clone(v.shown[sort.Search(len(v.shown), func(i int) bool { return v.shown[i].Number >= oldest }):])
	for _, entry := range entries[max(v.next-oldest, 0):] {
		if ctx.Err() == nil && !slices.ContainsFunc(words, func(word string) bool {
			word, isUnwanted := strings.CutPrefix(word, "!")
			return word != "" && entry.Mentions(word) == isUnwanted
		}) {
			v.shown = append(v.shown, entry)
		}
	}
	v.next = oldest + len(entries)
	return v
}

func (m *model) logSheet() *sheet {
	p := pager.New(m.tasks, nil)
	p.Follow = true
	p.Replace(m.log.shown)
	m.tasks.Stop(logSlot)
	return &sheet{title: "Log", isLog: true, views: []view{{"Log", p}}}
}

func (m *model) inLog() bool { return m.detail.top().isLog && browsing(m) }

// followLog keeps the log up to date while it is in view and the cursor is at its end.
func (m *model) followLog() {
	p := m.pager()
	if !m.inLog() || !p.Follow {
		m.tasks.Stop(logSlot)
		return
	}
	if m.tasks.Busy(logSlot) {
		return
	}
	log, was := m.client.Log(), m.log
	m.tasks.Go(logSlot, func(t *task.Task) {
		now := was.with(t, log.Entries())
		t.Post(func() {
			m.log = now
			p.Replace(now.shown)
		})
		select {
		case <-log.Changed():
			t.Sleep(tickInterval) // a flood redraws no faster than this
		case <-t.Done():
		}
	})
}

func (m *model) filterLog(filter string) {
	m.tasks.Stop(logSlot)
	m.log, m.pager().Follow = logView{filter: filter, shown: m.log.shown}, true // keys act on what is still in view
}

func (m *model) askLogFilter() {
	m.dialog = &dialog.Prompt{
		Label: "Filter, such as tools/call, stderr, failed or !http:", Input: widget.NewInput(m.log.filter),
		Changed: m.filterLog, Done: func(string) {}, Cancelled: func() { m.filterLog("") },
	}
}

// logEntry returns the entry under the cursor, or nil.
func (m *model) logEntry() *wire.Entry {
	if !m.inLog() || m.pager().Cursor >= len(m.log.shown) {
		return nil
	}
	return m.log.shown[m.pager().Cursor]
}

func (m *model) openLogEntry() {
	entry := m.logEntry()
	m.detail.push(&sheet{title: entry.Text(), views: []view{
		m.view("Tree", func() page.Page {
			p := describe.LogEntry(entry)
			if whole := describe.LogDetail(entry); whole.IsFilled() {
				p.Gap()
				p.Add(tree.New(whole, ""))
			}
			return p
		}),
		m.view("JSON", func() page.Page { return page.Page{{Content: rawjson.Of(describe.LogDetail(entry))}} }),
	}})
}

func (m *model) exportLog() export {
	view, entries := logView{filter: m.log.filter}, m.client.Log().Entries()
	return export{label: "Export the log as:", name: "log.jsonl", writer: func(string) (func(io.Writer) error, error) {
		return func(w io.Writer) error {
			out := bufio.NewWriter(w)
			for _, entry := range view.with(context.Background(), entries).shown {
				_, _ = out.WriteString(render.InertJSON(entry.JSON().Raw()) + "\n") // Flush has any error
			}
			return out.Flush()
		}, nil
	}}
}

func logActions() []*action {
	onEntry := func(m *model) bool { return m.logEntry() != nil }
	return []*action{
		{name: "open", keys: keys("enter"), help: "Open a message, with its request and answer", when: onEntry, run: (*model).openLogEntry, hint: says("open")},
		{name: "find", keys: keys("/"), help: "Filter the log", when: (*model).inLog, run: (*model).askLogFilter, hint: says("filter")},
		{name: "copy", keys: keys("y y"), help: "Copy the entry, as JSON", when: onEntry, run: func(m *model) { m.copyJSON("the entry", m.logEntry().JSON()) }},
	}
}

// logFile returns the first file of the log's entry under the cursor, or nil.
func (m *model) logFile() *result.File {
	if entry := m.logEntry(); entry != nil {
		for _, file := range entry.Files() {
			return file
		}
	}
	return nil
}

type logBlock []*wire.Entry

func (b logBlock) Len() int { return len(b) }

func (b logBlock) Line(i, _ int) render.Line {
	entry := b[i]
	mark, role := "  ", render.Literal
	switch entry.Source {
	case wire.Sent:
		mark, role = "→ ", render.Key
	case wire.Received:
		mark, role = "← ", render.Key
	case wire.HTTP:
		role = render.Muted
	case wire.Stray:
		role = render.Warning
	case wire.Client, wire.Saved:
		role = render.Accent
	}
	text := render.Text(render.Plain, entry.Text())
	if entry.File != nil {
		text = render.FileLink(render.ShortPath(entry.File.Path), entry.File.Path)
	} else if entry.IsFailure {
		text = render.Text(render.Error, entry.Text())
	}
	line := render.Line{render.Text(render.Muted, entry.Time.Format("15:04:05.000  ")), render.Text(role, fmt.Sprintf("%s%-10s", mark, entry.Source)), text}
	if entry.Elapsed > 0 {
		line = append(line, render.Text(render.Muted, " · "+render.Elapsed(entry.Elapsed)))
	}
	return line
}
