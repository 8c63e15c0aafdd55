// Package grid shows any number of tiles, and draws the thumbnails of only those that are near the view.
package grid

import (
	"context"
	"maps"
	"slices"

	"mcploupe/app/task"
	"mcploupe/render"
	"mcploupe/render/kinds/picture"
	"mcploupe/ui/canvas"
	"mcploupe/ui/widget"
)

const (
	// A tile is at least this large, frame included, unless the pane is smaller.
	minWidth, minHeight = 22, 9
	// keptPages is how many screens of thumbnails stay in memory.
	keptPages = 8
)

// Each slot draws one thumbnail at a time.
var slots = []task.Slot{"thumbnail 1", "thumbnail 2"}

// A Tile is what to show at one position.
type Tile struct {
	// ID stays the same wherever the tile is.
	ID           int
	Label, Marks render.Line
	// Draw makes the thumbnail in the background. It is nil while there is nothing to draw yet.
	Draw func(context.Context, render.Size) render.Block
}

// A Grid is a cursor among tiles. It is for the model's goroutine.
type Grid struct {
	tasks         *task.Runner
	count, cursor int
	rows          widget.Window
	size          render.Size // of the pane
	columns       int
	tile          render.Size
	thumbnails    map[int]render.Block // by ID, for the tile's size
	drawing       map[task.Slot]int    // the ID that each slot last took
}

// New returns a grid with no tiles.
func New(tasks *task.Runner) *Grid {
	g := &Grid{tasks: tasks, columns: 1, thumbnails: map[int]render.Block{}, drawing: map[task.Slot]int{}}
	g.Hide()
	return g
}

// Cursor returns the position that has the cursor.
func (g *Grid) Cursor() int { return g.cursor }

// Count returns the number of tiles.
func (g *Grid) Count() int { return g.count }

// Columns returns the number of tiles in a row.
func (g *Grid) Columns() int { return g.columns }

// PerPage returns the number of tiles that fit.
func (g *Grid) PerPage() int { return g.columns * max(g.rows.Height(), 1) }

// Window returns the rows in view, for a scroll bar.
func (g *Grid) Window() *widget.Window { return &g.rows }

// SetCount changes the number of tiles.
func (g *Grid) SetCount(count int) {
	g.count = count
	g.MoveTo(g.cursor)
}

// MoveTo puts the cursor on a position, or the nearest there is, and scrolls no more than it must.
func (g *Grid) MoveTo(position int) {
	g.cursor = max(0, min(position, g.count-1))
	g.rows.Cursor = g.cursor / g.columns
	g.rows.Resize((g.count+g.columns-1)/g.columns, g.size.Height/max(g.tile.Height, 1))
}

// At returns the position of the tile at a cell of the pane, if there is one.
func (g *Grid) At(x, y int) (position int, found bool) {
	column, row := x/max(g.tile.Width, 1), y/max(g.tile.Height, 1)
	position = (g.rows.Top+row)*g.columns + column
	return position, x >= 0 && y >= 0 && column < g.columns && row < g.rows.Height() && position < g.count
}

func (g *Grid) inView() (first, end int) {
	return g.rows.Top * g.columns, min(g.rows.Bottom()*g.columns, g.count)
}

func (g *Grid) inside() render.Size {
	return render.Size{Width: max(g.tile.Width-2, 1), Height: max(g.tile.Height-2, 1), Display: g.size.Display}
}

// Hide stops the grid's background work.
func (g *Grid) Hide() {
	for _, slot := range slots {
		g.tasks.Stop(slot)
	}
}

// Show starts whatever thumbnails the pane needs, and then those of the next page. Call it after every change.
func (g *Grid) Show(size render.Size, tileAt func(int) Tile) {
	if size != g.size {
		g.size, g.columns = size, max(size.Width/minWidth, 1)
		g.tile = render.Size{
			Width: max(size.Width/g.columns, 2), Height: max(size.Height/max(size.Height/minHeight, 1), 2),
		}
		clear(g.thumbnails)
		g.Hide()
		g.MoveTo(g.cursor)
	}
	first, end := g.inView()
	near, wanted := map[int]bool{}, []Tile{}
	for position := first; position < min(end+g.PerPage(), g.count); position++ {
		tile := tileAt(position)
		near[tile.ID] = true
		if tile.Draw != nil && g.thumbnails[tile.ID] == nil {
			wanted = append(wanted, tile)
		}
	}
	if len(g.thumbnails) > keptPages*g.PerPage() {
		maps.DeleteFunc(g.thumbnails, func(id int, _ render.Block) bool { return !near[id] })
	}
	for _, slot := range slots {
		if id := g.drawing[slot]; !near[id] {
			g.tasks.Stop(slot)
		} else if g.tasks.Busy(slot) {
			wanted = slices.DeleteFunc(wanted, func(tile Tile) bool { return tile.ID == id })
		}
	}
	for _, slot := range slots {
		if !g.tasks.Busy(slot) && len(wanted) > 0 {
			g.draw(slot, wanted[0])
			wanted = wanted[1:]
		}
	}
}

func (g *Grid) draw(slot task.Slot, tile Tile) {
	g.drawing[slot] = tile.ID
	size := g.inside()
	g.tasks.Go(slot, func(t *task.Task) {
		block := tile.Draw(t, size)
		t.Post(func() { g.thumbnails[tile.ID] = block })
	})
}

// margins centre a picture in its tile.
func (g *Grid) margins(block render.Block) (left, top int) {
	if _, isPicture := block.(*picture.Block); !isPicture {
		return 0, 0
	}
	inside := g.inside()
	return max(inside.Width-block.Line(0, 0).Width(), 0) / 2, max(inside.Height-block.Len(), 0) / 2
}

// Lines returns as many lines as the pane has.
func (g *Grid) Lines(tileAt func(int) Tile) []render.Line {
	lines, inside := make([]render.Line, max(g.size.Height, g.tile.Height)), g.inside()
	first, end := g.inView()
	for position := first; position < end; position++ {
		tile, body := tileAt(position), []render.Line{render.Say(render.Muted, " …")}
		if block := g.thumbnails[tile.ID]; block != nil {
			left, top := g.margins(block)
			body = make([]render.Line, top)
			for i := range min(block.Len(), inside.Height) {
				body = append(body, append(render.Line{render.Space(left)}, block.Line(i, inside.Width)...))
			}
		}
		if position == g.cursor {
			tile.Label = slices.Concat(render.Say(render.Plain, "› "), tile.Label).As(render.Inverse)
		}
		tile.Label = tile.Label.ClipMiddle(g.tile.Width - 6) // all that a frame has room for
		y := (position - first) / g.columns * g.tile.Height
		for i, line := range (widget.Frame{TopLeft: tile.Marks, BottomLeft: tile.Label, Focused: position == g.cursor}).
			Draw(body, g.tile) {
			lines[y+i] = append(lines[y+i], line...)
		}
	}
	return lines
}

// Pictures returns where the thumbnails that have real pixels are, counted from the pane's corner.
func (g *Grid) Pictures(tileAt func(int) Tile) (placements []canvas.Placement) {
	first, end := g.inView()
	for position := first; position < end && g.tile.Height > 2; position++ {
		if shown, ok := g.thumbnails[tileAt(position).ID].(*picture.Block); ok && shown.Pixels != nil {
			left, top := g.margins(shown)
			x := (position-first)%g.columns*g.tile.Width + 1 + left
			y := (position-first)/g.columns*g.tile.Height + 1 + top
			placements = append(placements,
				canvas.Placement{Picture: shown.Pixels, X: x, Y: y, Width: shown.Pixels.Columns, Rows: shown.Len()})
		}
	}
	return placements
}
