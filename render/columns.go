package render

import "slices"

// Narrow takes cells from the widest columns until they add up to total, but makes none narrower than least.
func Narrow(widths []int, total, least int) {
	for limit := max(total, least); limit >= least; limit-- {
		sum := 0
		for i := range widths {
			widths[i] = min(widths[i], limit)
			sum += widths[i]
		}
		if sum <= total {
			return
		}
	}
}

// Beside wraps each cell to its width, and sets them side by side.
func Beside(cells []Lines, widths []int, separator Line) Lines {
	var lines Lines
	wrapped := make([]Lines, len(cells))
	for i, cell := range cells {
		wrapped[i] = WrapLines(cell, max(widths[i], 1), true)
		lines = append(lines, make(Lines, max(0, len(wrapped[i])-len(lines)))...)
	}
	for y := range lines {
		for i, cell := range wrapped {
			var content Line
			if y < len(cell) {
				content = cell[y]
			}
			if i < len(cells)-1 {
				content = slices.Concat(content.Fit(widths[i]), separator)
			}
			lines[y] = append(lines[y], content...)
		}
	}
	return lines
}

// WrapLines is WrapLine for each of several lines.
func WrapLines(lines Lines, width int, atWords bool) Lines {
	var wrapped Lines
	for _, line := range lines {
		wrapped = append(wrapped, WrapLine(line, width, atWords)...)
	}
	return wrapped
}
