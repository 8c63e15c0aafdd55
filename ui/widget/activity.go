package widget

import (
	"strings"
	"time"

	"charm.land/bubbles/v2/progress"
	"charm.land/bubbles/v2/spinner"
	"github.com/charmbracelet/x/ansi"

	"mcploupe/render"
)

// Tick is how often the screen is redrawn while something is under way.
const Tick = 100 * time.Millisecond

// Spinner returns the spinner's frame. It follows the clock, so that all spinners turn together and need no state.
func Spinner() string {
	frames := spinner.MiniDot.Frames
	return frames[time.Now().UnixMilli()/Tick.Milliseconds()%int64(len(frames))]
}

// Bar returns a progress bar, filled by a share between 0 and 1. Bubbles draws it, and the theme colours it.
func Bar(share float64, width int) render.Line {
	const full, empty = '━', '─'
	bar := progress.New(progress.WithWidth(width), progress.WithoutPercentage(),
		progress.WithFillCharacters(full, empty))
	cells := ansi.Strip(bar.ViewAs(share))
	filled := strings.TrimRight(cells, string(empty))
	return render.Line{render.Text(render.Accent, filled), render.Text(render.Border, cells[len(filled):])}
}
