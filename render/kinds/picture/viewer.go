package picture

import (
	"context"
	"fmt"
	"image"
	"math"
	"sync"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/graphics"
)

const (
	// iconSize is about how large a small image is made, in pixels on the screen.
	iconSize = 256
	// Each step of zoom doubles the scale. A drawing is drawn whole, so it has fewer.
	maxZoom, maxDrawingZoom = 6, 2
	// minDrawingSize keeps thin lines in a drawing that will be shrunk to half blocks.
	minDrawingSize = 800
	maxDrawingSize = 5000
)

// A Subject is something that a Viewer can show.
type Subject struct {
	ID    string // the same for the same content
	Pages int
	// IsDrawing is set if Draw fills whatever box it is given, as for a PDF.
	IsDrawing bool
	Draw      func(ctx context.Context, page int, box image.Point) (*Bitmap, error)
}

// A Viewer is content that shows a subject at a page, zoom and position. It is
// safe for concurrent use; a change shows at the next Layout.
type Viewer struct {
	subject Subject
	env     *doc.Env

	mu     sync.Mutex
	at     viewpoint
	inView [2]float64 // from the last layout
}

type viewpoint struct {
	page, zoom int
	centre     [2]float64 // as shares of the width and height
}

var middle = [2]float64{0.5, 0.5}

// NewViewer returns a viewer of the whole first page.
func NewViewer(subject Subject, env *doc.Env) *Viewer {
	return &Viewer{subject: subject, env: env, at: viewpoint{centre: middle}, inView: [2]float64{1, 1}}
}

// Pages returns the number of pages, which is 0 for a subject that has no such thing.
func (v *Viewer) Pages() int { return v.subject.Pages }

func (v *Viewer) viewpoint() viewpoint {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.at
}

// Page returns the page in view, counted from 0.
func (v *Viewer) Page() int { return v.viewpoint().page }

// IsZoomed reports whether the picture is enlarged.
func (v *Viewer) IsZoomed() bool { return v.viewpoint().zoom > 0 }

// TurnTo goes to a page, or the nearest there is.
func (v *Viewer) TurnTo(page int) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.at.page = max(0, min(page, v.subject.Pages-1))
}

// Zoom goes in or out by a number of steps.
func (v *Viewer) Zoom(by int) {
	v.mu.Lock()
	defer v.mu.Unlock()
	limit := maxZoom
	if v.subject.IsDrawing {
		limit = maxDrawingZoom
	}
	v.at.zoom = max(0, min(v.at.zoom+by, limit))
	if v.at.zoom == 0 {
		v.at.centre = middle
	}
}

// Pan moves the view by quarters of itself.
func (v *Viewer) Pan(right, down int) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for axis, by := range [2]int{right, down} {
		inside := func(centre float64) float64 { return max(v.inView[axis]/2, min(centre, 1-v.inView[axis]/2)) }
		v.at.centre[axis] = inside(inside(v.at.centre[axis]) + float64(by)*v.inView[axis]/4)
	}
}

// Layout implements render.Content.
func (v *Viewer) Layout(ctx context.Context, size render.Size) []render.Block {
	at := v.viewpoint()
	var caption string
	if v.subject.Pages > 1 {
		caption = fmt.Sprintf("page %d of %s", at.page+1, render.Comma(v.subject.Pages))
	}
	if at.zoom > 0 {
		caption = render.Facts(caption, fmt.Sprintf("zoom ×%d", 1<<at.zoom))
	}
	var blocks []render.Block
	if caption != "" {
		blocks = append(blocks, render.Lines{render.Say(render.Accent, caption)})
		size.Height = size.Height - 1
	}
	size.Width, size.Height = max(size.Width, 1), max(size.Height, 1)
	block, err := doc.Cached(&v.env.Cache, fmt.Sprint("picture ", v.subject.ID, at, size), func() (*Block, error) {
		return v.draw(ctx, at, size)
	})
	if err != nil {
		return append(blocks,
			render.Paragraph(render.Warning, "It cannot be drawn: "+err.Error()+".").Layout(ctx, size)...)
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.inView = block.inView
	if block.warning != "" {
		blocks = append(blocks, render.Paragraph(render.Warning, block.warning).Layout(ctx, size)...)
	}
	return append(blocks, block)
}

func (v *Viewer) draw(ctx context.Context, at viewpoint, size render.Size) (*Block, error) {
	display := size.Display
	room, square := image.Pt(size.Width, 2*size.Height), 2
	box := room.Mul(max(1, minDrawingSize/max(room.X, room.Y)))
	if display.Protocol.HasPixels() {
		room, square = graphics.Room(size), display.Cell.X
		box = room
	}
	box = box.Mul(1 << at.zoom)
	bitmap, err := v.subject.Draw(ctx, at.page, image.Pt(min(box.X, maxDrawingSize), min(box.Y, maxDrawingSize)))
	if err != nil {
		return nil, err
	}

	whole := bitmap.size()
	factor := min(float64(room.X)/float64(whole.X), float64(room.Y)/float64(whole.Y))
	if factor > 1 && !v.subject.IsDrawing { // a whole number, so that every pixel is the same size
		factor = min(math.Floor(factor), max(1, math.Ceil(iconSize/float64(max(whole.X, whole.Y)))))
	}
	factor *= float64(int(1) << at.zoom)
	left, width, shownWidth := window(whole.X, room.X, factor, at.centre[0])
	top, height, shownHeight := window(whole.Y, room.Y, factor, at.centre[1])
	pixels := bitmap.crop(image.Rect(left, top, left+width, top+height), image.Pt(shownWidth, shownHeight))
	onChequerboard(pixels, square)

	block := &Block{
		halves:   pixels,
		isShaded: display.Protocol == render.Shades,
		inView:   [2]float64{float64(width) / float64(whole.X), float64(height) / float64(whole.Y)},
	}
	block.warning = bitmap.Warning
	if display.Protocol.HasPixels() && ctx.Err() == nil {
		_, fromJPEG := bitmap.Image.(*image.YCbCr)
		block.Pixels = graphics.Encode(pixels, display, fromJPEG && factor <= 1)
		block.halves = scale(pixels, pixels.Rect, image.Pt(block.Pixels.Columns, 2*block.Pixels.Rows))
	}
	return block, ctx.Err()
}

// window returns, along one axis, the stretch of the source that is in view and its size on the screen.
func window(source, room int, factor, centre float64) (start, length, shown int) {
	length = max(1, min(source, int(float64(room)/factor+1e-6)))
	start = max(0, min(int(centre*float64(source))-length/2, source-length))
	return start, length, max(1, min(room, int(math.Round(float64(length)*factor))))
}
