package ui

import (
	"math"
	"slices"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/render/kinds/picture"
	"mcploupe/result/jsondoc"
	"mcploupe/ui/argsform"
	"mcploupe/ui/pager"
)

// A sheet is one thing in the detail pane, with its views.
type sheet struct {
	title string
	entry *app.Entry // nil unless it is about a request
	run   *run
	// isWaiting says that the views were made before the run had an outcome.
	isWaiting bool
	isServer  bool
	path      jsondoc.Path // of a value inside a result
	isLog     bool
	isGallery bool

	views   []view
	current int
}

type view struct {
	name string
	*pager.Pager
}

func (s *sheet) pager() *pager.Pager { return s.views[s.current].Pager }

// detail is the right pane: the selection's sheet, and those opened from it.
type detail struct {
	sheets []*sheet
	form   *argsform.Form // shown in the sheets' place
	// subject is what the first sheet was made for.
	subject  subject
	followed followed
	shown    *pager.Pager
}

type subject struct {
	section section
	entry   *app.Entry
	run     *run
}

func (d *detail) top() *sheet { return d.sheets[len(d.sheets)-1] }

func (d *detail) push(s *sheet) { d.sheets = append(d.sheets, s) }

// replace puts a sheet in another's place, and closes those that were opened from that one.
func (d *detail) replace(old, replacement *sheet) {
	d.sheets = append(d.sheets[:slices.Index(d.sheets, old)], replacement)
}

// request returns the innermost sheet that is about a request, or else the first.
func (d *detail) request() *sheet {
	for _, s := range slices.Backward(d.sheets) {
		if s.entry != nil {
			return s
		}
	}
	return d.sheets[0]
}

// form returns the form in view, or nil.
func (m *model) form() *argsform.Form {
	if m.isAsked() {
		return m.questions.shown.form
	}
	return m.detail.form
}

func (m *model) inForm() bool {
	return (m.inDetail && !m.isPresenting() || m.isAsked()) && m.form() != nil
}

func (m *model) pager() *pager.Pager {
	if m.isAsked() {
		return m.questions.shown.page
	} else if m.isPresenting() {
		return m.slidePager()
	}
	return m.detail.top().pager()
}

// followSelection makes the first sheet that of the selection and its latest run.
func (m *model) followSelection() {
	d := &m.detail
	entry, r := m.selected()
	was, now := d.subject, subject{m.sidebar.section, entry, r}
	d.subject = now
	isSameSection := d.sheets != nil && was.section == now.section
	isSame := isSameSection && (was.entry == entry || was.entry != nil && entry != nil && was.entry.Key == entry.Key)
	switch {
	case !isSame || now.section == historySection && was.run != r:
		if was.run != r {
			m.dropPreview(was.run)
		}
		m.tasks.Stop(restSlot)
		sheets := []*sheet{m.sheetFor(now)}
		// Where arriving entries, and not the user, have moved the selection, the user goes on reading about the server.
		if isSameSection && entry != nil && !m.sidebar.isHeld[now.section] && m.inDetail && d.top().isServer {
			sheets = append(sheets, d.top())
		}
		d.sheets, d.form = sheets, nil
	case was.run != r && !d.top().isServer && d.request() == d.sheets[0]:
		d.sheets = []*sheet{m.sheetFor(now)}
	case was != now && d.sheets[0].entry != nil && d.sheets[0].run == r:
		d.sheets[0] = m.redefinedSheet(d.sheets[0], entry)
	case was != now:
		d.sheets[0] = m.sheetFor(now)
	}
	if m.wantsPreview(entry) && !m.tasks.Busy(restSlot) {
		m.previewSoon(entry)
	}
}

func (m *model) sheetFor(s subject) *sheet {
	switch {
	case s.section == logSection:
		return m.logSheet()
	case s.section == gallerySection:
		return m.gallerySheet()
	case s.entry == nil:
		return m.serverSheet()
	}
	return m.runSheet(s.entry, s.run)
}

func (m *model) refreshServerSheet() {
	for i, s := range m.detail.sheets {
		if s.isServer {
			m.detail.sheets[i] = m.serverSheet()
		}
	}
}

// refreshUnlistedSheet gives a run from the history its definition, once the lists have it.
func (m *model) refreshUnlistedSheet() {
	if s := m.detail.sheets[0]; s.entry != nil && m.listed(s.entry) != s.entry {
		m.detail.sheets[0] = m.redefinedSheet(s, s.entry)
	}
}

func (m *model) settleDetail(area area) {
	d := &m.detail
	for i, s := range d.sheets {
		if s.isWaiting && s.run.hasOutcome() {
			d.sheets[i] = m.runSheet(s.entry, s.run)
		}
	}
	if d.shown != nil && d.shown != m.pager() {
		d.shown.Hide()
	}
	if d.shown = m.pager(); area.Width > 0 {
		size := area.inside()
		if m.isAsked() {
			size = m.questions.shown.pageSize(size)
		}
		size.Display, _ = m.probe.Choose(m.Graphics)
		d.shown.Show(size)
		m.settleGallery(size)
	}
	m.followLog()
	if r := d.top().run; r != nil && !r.isRunning() && !r.hasOutcome() && !m.tasks.Busy(recallSlot) {
		m.recall(r, func() {})
	}
}

// back is esc: it undoes the last step in, and never quits.
func (m *model) back() {
	switch d := &m.detail; {
	case d.form != nil:
		d.form, m.inDetail, m.zoomed = nil, false, false
	case m.pager().Needle() != "":
		m.pager().SetNeedle("")
	case m.inLog() && m.log.filter != "":
		m.filterLog("")
	case m.pager().Table() != nil && m.pager().Table().Query().Filter != "":
		m.filterTable(m.pager().Table(), "")
	case m.isPanning():
		m.changePicture(func(v *picture.Viewer) { v.Zoom(math.MinInt32) })
	case len(d.sheets) > 1:
		wasServer := d.top().isServer
		d.sheets = d.sheets[:len(d.sheets)-1]
		if wasServer && len(d.sheets) == 1 && !m.sidebar.isHidden() {
			m.inDetail = false
		}
	case m.zoomed:
		m.zoomed = false
	case !m.sidebar.isHidden():
		m.inDetail = false
	}
}

func (m *model) switchView(by int) {
	s := m.detail.top()
	s.current = (s.current + by + len(s.views)) % len(s.views)
}

// showsProgress reports whether the pane has a progress bar in place of a view.
func (s *sheet) showsProgress() bool {
	return s.run.isRunning() && (!s.run.isPreview || sinceStart(s.run) > slowPreview)
}

func (d *detail) breadcrumbs() render.Line {
	var line render.Line
	for _, s := range d.sheets[:len(d.sheets)-1] {
		if !d.top().isServer {
			line = append(line, render.Text(render.Muted, excerpt(s.title)+" › "))
		}
	}
	return append(line, render.Text(render.Strong, excerpt(d.top().title)))
}
