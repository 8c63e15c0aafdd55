package ui

import (
	"fmt"

	"mcploupe/mcpconn/wire"
	"mcploupe/render"
	"mcploupe/result/jsondoc"
	"mcploupe/ui/pager"
	"mcploupe/ui/task"
)

const logSlot task.Slot = "log"

func (m *model) logSheet() *sheet {
	p := pager.New(m.tasks, nil)
	p.Follow = true
	m.tasks.Stop(logSlot)
	return &sheet{title: "Log", isLog: true, views: []view{{"Log", p}}}
}

// followLog keeps the log up to date while it is in view and the cursor is at its end.
func (m *model) followLog() {
	p := m.pager()
	if !m.detail.top().isLog || !p.Follow {
		m.tasks.Stop(logSlot)
		return
	}
	if m.tasks.Busy(logSlot) {
		return
	}
	log := m.Client.Log()
	p.Replace(logBlock(log.Entries()))
	m.tasks.Go(logSlot, func(t *task.Task) {
		select {
		case <-log.Changed():
			t.Sleep(tickInterval) // a flood redraws no faster than this
		case <-t.Done():
		}
	})
}

type logBlock []wire.Entry

func (b logBlock) Len() int { return len(b) }

func (b logBlock) Line(i, _ int) render.Line {
	entry, role := b[i], render.Key
	switch entry.Source {
	case wire.Stderr, wire.Message:
		role = render.Literal
	case wire.Stray:
		role = render.Warning
	case wire.Client:
		role = render.Accent
	}
	return render.Line{
		render.Text(render.Muted, entry.Time.Format("15:04:05.000  ")),
		render.Text(role, fmt.Sprintf("%-10s", entry.Source)),
		render.Text(render.Plain, entry.Text),
	}
}

// ValueAt lets enter show a line that is too long for the pane.
func (b logBlock) ValueAt(i int) (jsondoc.Path, jsondoc.Value) {
	return jsondoc.Path(b[i].Source), jsondoc.NewString(b[i].Text)
}
