package pageview

import (
	"strconv"
	"strings"

	"mcploupe/render"
	"mcploupe/render/kinds/picture"
	"mcploupe/render/preview"
	"mcploupe/ui/dialog"
	"mcploupe/ui/keys"
	"mcploupe/ui/widget"
)

func hasPicture(shown *preview.Preview) bool    { return shown.Picture() != nil }
func hasOtherViews(shown *preview.Preview) bool { return shown.NextView() != "" }
func hasHex(shown *preview.Preview) bool        { return shown.HexSize() > 0 }

// canSee returns the condition that there is a preview at hand which passes a test.
func canSee(wanted func(*preview.Preview) bool) func(*Pane) bool {
	return func(p *Pane) bool { return p.Pager().Preview(wanted) != nil }
}

func pictureAtHand(p *Pane) *picture.Viewer {
	if shown := p.Pager().Preview(hasPicture); shown != nil {
		return shown.Picture()
	}
	return nil
}

// isPanning reports whether the keys for moving are those of an enlarged picture.
func isPanning(p *Pane) bool {
	viewer := pictureAtHand(p)
	return p.hasFocus() && viewer != nil && viewer.IsZoomed()
}

func changePicture(p *Pane, change func(*picture.Viewer)) {
	shown := p.Pager().Preview(hasPicture)
	change(shown.Picture())
	p.Pager().Redraw(shown)
}

func pan(name, defaults string, right, down int) spec {
	return spec{
		Name: name, Keys: defaults, Help: "In an enlarged picture: pan " + name, IsMotion: true, When: isPanning,
		Run: func(p *Pane) { changePicture(p, func(v *picture.Viewer) { v.Pan(right, down) }) },
	}
}

func turn(name, defaults, help, hint string, by int) spec {
	return spec{
		Name: name, Keys: defaults, Help: help, Hint: says(hint),
		When: func(p *Pane) bool { return pictureAtHand(p) != nil && pictureAtHand(p).Pages() > 1 },
		Run:  func(p *Pane) { changePicture(p, func(v *picture.Viewer) { v.TurnTo(v.Page() + by) }) },
	}
}

var previewKeys = keys.NewTable(keys.Previews, []spec{
	turn("next-page", ">, .", "Next page of a PDF", "next page", 1),
	turn("previous-page", "<, comma", "Previous page", "", -1),
	{
		Name: "enlarge", Keys: "z", Help: "Enlarge the picture, in the whole window", Hint: says("enlarge"),
		When: canSee(hasPicture), Run: enlarge,
	},
	{
		Name: "shrink", Keys: "Z", Help: "Shrink the picture again", Hint: says("shrink"), When: isPanning,
		Run: func(p *Pane) { changePicture(p, func(v *picture.Viewer) { v.Zoom(-1) }) },
	},
	pan("left", "h, left", -1, 0),
	pan("down", "j, down", 0, 1),
	pan("up", "k, up", 0, -1),
	pan("right", "l, right", 1, 0),
	{
		Name: "next-file-view", Keys: "v", Help: "Next view of a file: source, sheet, text or hex",
		When: canSee(hasOtherViews),
		Run:  func(p *Pane) { switchFileView(p, 1) },
		Hint: func(p *Pane) string { return render.Excerpt(p.Pager().Preview(hasOtherViews).NextView()) },
	},
	{
		Name: "previous-file-view", Keys: "V", Help: "Previous view of a file",
		When: canSee(hasOtherViews), Run: func(p *Pane) { switchFileView(p, -1) },
	},
	{
		Name: "go-to", Keys: "#", Help: "Go to an offset in the hex view, or to a page",
		When: canSee(hasHex), Run: askForPosition,
	},
})

func enlarge(p *Pane) {
	stack := p.host.Stack
	by := 0 // the first press only gives it the window
	if stack.IsZoomed {
		by = 1
	}
	changePicture(p, func(v *picture.Viewer) { v.Zoom(by) })
	stack.IsZoomed, stack.IsFocused = true, true
}

func switchFileView(p *Pane, by int) {
	shown := p.Pager().Preview(hasOtherViews)
	shown.SwitchView(by)
	p.Pager().Redraw(shown)
}

// askForPosition goes to a page of a PDF, or else to a byte of a file.
func askForPosition(p *Pane) {
	shown, label := p.Pager(), "Go to offset, such as 4096 or 0x1000:"
	file, pages := shown.Preview(hasHex), 0
	if viewer := file.Picture(); viewer != nil && viewer.Pages() > 1 {
		label, pages = "Go to page:", viewer.Pages()
	}
	p.host.Dialogs.Push(&dialog.Prompt{Label: label, Input: widget.NewInput(""), Done: func(text string) {
		switch position, err := parsePosition(text); {
		case shown != p.successor().shown:
		case pages > 0 && (err != nil || position < 1 || position > int64(pages)):
			p.host.Say(render.Warning, "The pages run from 1 to "+render.Comma(pages)+".")
		case pages > 0:
			file.Picture().TurnTo(int(position) - 1)
			shown.Redraw(file)
		case err != nil || position < 0 || position >= file.HexSize():
			p.host.Say(render.Warning, "The offsets run from 0 to "+strconv.FormatInt(file.HexSize()-1, 10)+".")
		default:
			p.host.Stack.IsFocused = true
			shown.GoToOffset(file, position)
		}
	}})
}

// parsePosition takes a number with 0x or a leading 0 for hexadecimal, which is how the hex view prints them.
func parsePosition(text string) (int64, error) {
	digits, isHex := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "0x")
	if isHex || len(digits) > 1 && digits[0] == '0' {
		return strconv.ParseInt(digits, 16, 64)
	}
	return strconv.ParseInt(digits, 10, 64)
}
