package ui

import (
	"strconv"
	"strings"

	"mcploupe/render"
	"mcploupe/render/kinds/picture"
	"mcploupe/render/preview"
	"mcploupe/ui/canvas"
	"mcploupe/ui/dialog"
	"mcploupe/ui/widget"
)

// pictures returns where real pixels go in this frame. Under a dialog they stay half blocks.
func (m *model) pictures() []canvas.Placement {
	_, isInFooter := m.dialog.(*dialog.Prompt)
	area := m.areas().detail
	if m.detail.sheets == nil || m.dialog != nil && !isInFooter || area.Width == 0 {
		return nil
	}
	var placements []canvas.Placement
	if m.inGrid() && m.gallery.hasRun {
		placements = m.gallery.grid.Pictures(m.tile)
	} else if m.showsPage() || m.isAsked() || m.isPresenting() {
		placements = m.pager().Pictures()
	}
	for i := range placements {
		placements[i].X += area.x + 1
		placements[i].Y += area.y + 1
	}
	return placements
}

func (m *model) previewAtHand(wanted func(*preview.Preview) bool) *preview.Preview {
	if !m.showsPage() {
		return nil
	}
	return m.pager().Preview(wanted)
}

func hasPicture(p *preview.Preview) bool { return p.Picture() != nil }
func hasViews(p *preview.Preview) bool   { return p.NextView() != "" }
func hasHex(p *preview.Preview) bool     { return p.HexSize() > 0 }

func (m *model) pictureAtHand() *picture.Viewer {
	if p := m.previewAtHand(hasPicture); p != nil {
		return p.Picture()
	}
	return nil
}

// isPanning reports whether the keys for moving are those of an enlarged picture.
func (m *model) isPanning() bool {
	viewer := m.pictureAtHand()
	return m.inDetail && viewer != nil && viewer.IsZoomed()
}

func (m *model) changePicture(change func(*picture.Viewer)) {
	p := m.previewAtHand(hasPicture)
	change(p.Picture())
	m.pager().Redraw(p)
}

func (m *model) switchPreview(by int) {
	p := m.previewAtHand(hasViews)
	p.SwitchView(by)
	m.pager().Redraw(p)
}

// askPosition goes to a page of a PDF, or else to a byte of a file.
func (m *model) askPosition() {
	shown, label := m.pager(), "Go to offset, such as 4096 or 0x1000:"
	file, pages := m.previewAtHand(hasHex), 0
	if viewer := file.Picture(); viewer != nil && viewer.Pages() > 1 {
		label, pages = "Go to page:", viewer.Pages()
	}
	m.dialog = &dialog.Prompt{Label: label, Input: widget.NewInput(""), Done: func(text string) {
		digits, isHex := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "0x")
		base := 10
		if isHex || len(digits) > 1 && digits[0] == '0' { // as the hex view prints them
			base = 16
		}
		switch position, err := strconv.ParseInt(digits, base, 64); {
		case shown != m.pager():
		case pages > 0 && (err != nil || position < 1 || position > int64(pages)):
			m.say(render.Warning, "The pages run from 1 to "+render.Comma(pages)+".")
		case pages > 0:
			file.Picture().TurnTo(int(position) - 1)
			shown.Redraw(file)
		case err != nil || position < 0 || position >= file.HexSize():
			m.say(render.Warning, "The offsets run from 0 to "+strconv.FormatInt(file.HexSize()-1, 10)+".")
		default:
			m.inDetail = true
			shown.GoToOffset(file, position)
		}
	}}
}

func previewActions() []*action {
	pan := func(name string, right, down int, defaults ...string) *action {
		return &action{name: name, keys: defaults, help: "In an enlarged picture: pan " + name, isMotion: true, when: (*model).isPanning, run: func(m *model) {
			m.changePicture(func(v *picture.Viewer) { v.Pan(right, down) })
		}}
	}
	turn := func(name, help string, by int, defaults ...string) *action {
		return &action{
			name: name, keys: defaults, help: help, hint: says(map[int]string{1: "next page"}[by]),
			when: func(m *model) bool { return m.pictureAtHand() != nil && m.pictureAtHand().Pages() > 1 },
			run:  func(m *model) { m.changePicture(func(v *picture.Viewer) { v.TurnTo(v.Page() + by) }) },
		}
	}
	anotherView := func(m *model) bool { return m.previewAtHand(hasViews) != nil }
	return []*action{
		turn("next-page", "Next page of a PDF", 1, ">", "."),
		turn("previous-page", "Previous page", -1, "<", ","),
		{name: "enlarge", keys: keys("z"), help: "Enlarge the picture, in the whole window", when: func(m *model) bool { return m.pictureAtHand() != nil }, hint: says("enlarge"), run: func(m *model) {
			by := 0 // the first press only gives it the window
			if m.zoomed {
				by = 1
			}
			m.changePicture(func(v *picture.Viewer) { v.Zoom(by) })
			m.zoomed, m.inDetail = true, true
		}},
		{name: "shrink", keys: keys("Z"), help: "Shrink the picture again", when: (*model).isPanning, hint: says("shrink"), run: func(m *model) {
			m.changePicture(func(v *picture.Viewer) { v.Zoom(-1) })
		}},
		pan("left", -1, 0, "h", "left"), pan("down", 0, 1, "j", "down"), pan("up", 0, -1, "k", "up"), pan("right", 1, 0, "l", "right"),
		{name: "next-file-view", keys: keys("v"), help: "Next view of a file: source, sheet, text or hex", when: anotherView, run: func(m *model) { m.switchPreview(1) },
			hint: func(m *model) string { return excerpt(m.previewAtHand(hasViews).NextView()) }},
		{name: "previous-file-view", keys: keys("V"), help: "Previous view of a file", when: anotherView, run: func(m *model) { m.switchPreview(-1) }},
		{name: "go-to", keys: keys("#"), help: "Go to an offset in the hex view, or to a page", when: func(m *model) bool { return m.previewAtHand(hasHex) != nil }, run: (*model).askPosition},
	}
}
