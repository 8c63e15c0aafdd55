// Package widget has the small pieces that panes and dialogs are made of.
package widget

// margin is how many rows stay in view beyond the cursor.
const margin = 2

// A Window is a cursor in a long run of rows, and the stretch that is in view.
// Only those rows are ever drawn.
type Window struct {
	Cursor, Top  int
	rows, height int
}

// Resize sets the number of rows and how many of them fit.
func (w *Window) Resize(rows, height int) {
	w.rows, w.height = rows, max(height, 1)
	w.Cursor = clamp(w.Cursor, 0, rows-1)
	w.Top = clamp(clamp(w.Top, w.Cursor-w.height+1, w.Cursor), 0, rows-w.height)
}

// Rows returns the number of rows.
func (w *Window) Rows() int { return w.rows }

// Height returns how many rows fit.
func (w *Window) Height() int { return w.height }

// Bottom returns the row after the last in view.
func (w *Window) Bottom() int { return min(w.Top+w.height, w.rows) }

// MoveTo puts the cursor on a row and brings it into view.
func (w *Window) MoveTo(row int) {
	w.Cursor = clamp(row, 0, w.rows-1)
	around := w.margin()
	w.Top = clamp(clamp(w.Top, w.Cursor+around+1-w.height, w.Cursor-around), 0, w.rows-w.height)
}

// Move moves the cursor by a number of rows.
func (w *Window) Move(by int) { w.MoveTo(w.Cursor + by) }

// Scroll moves the view, and the cursor with it.
func (w *Window) Scroll(by int) {
	w.Top = clamp(w.Top+by, 0, w.rows-w.height)
	w.MoveTo(clamp(w.Cursor+by, w.Top+min(w.Top, w.margin()), w.Bottom()-1-min(w.rows-w.Bottom(), w.margin())))
}

// Shift keeps the cursor on the same row after rows were added or removed at an index.
func (w *Window) Shift(at, added int) {
	if at <= w.Cursor {
		w.Cursor += added
	}
	if at <= w.Top && w.Top > 0 {
		w.Top += added
	}
}

func (w *Window) margin() int { return min(margin, (w.height-1)/2) }

// clamp prefers low when the range is empty.
func clamp(n, low, high int) int { return max(low, min(n, high)) }
