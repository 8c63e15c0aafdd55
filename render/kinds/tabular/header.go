package tabular

import (
	"slices"
	"strings"
)

// usualLength returns the most common length among the first rows, and how many have it. Of equals the longer wins.
func usualLength(rows [][]string) (length, count int) {
	counts := map[int]int{}
	for _, cells := range rows[:min(len(rows), lookAhead)] {
		counts[len(cells)]++
		seen := counts[len(cells)]
		if len(cells) > 1 && (seen > count || seen == count && len(cells) > length) {
			length, count = len(cells), seen
		}
	}
	return length, count
}

// isValue reports whether a cell looks like a number, date or address more than like a column's name.
func isValue(cell string) bool {
	cell = strings.TrimLeft(cell, " -")
	return cell != "" && cell[0] >= '0' && cell[0] <= '9'
}

func hasValue(cells []string) bool { return slices.ContainsFunc(cells, isValue) }

// headerIn returns the index of the header. Above it may be titles, which are short or mostly blank. widthOf
// counts a row's cells with the blank ones at its end.
func headerIn(rows [][]string, widthOf func(row int) int) int {
	usual, count := usualLength(rows)
	for i, cells := range rows {
		if isTitle(cells, rows[i+1:], usual, widthOf(i) == usual) {
			continue
		}
		if i == len(rows)-1 || i > 3*count { // one column, with a stray separator further down
			return 0
		}
		return i
	}
	return 0
}

// isTitle tells a line such as "Exported,2024-01-01" from a header in which some columns have no name.
// hasAllCells is set if it has as many cells as the rows below, counting blank ones.
func isTitle(cells []string, below [][]string, usual int, hasAllCells bool) bool {
	filled := len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }))
	isMostlyBlank := 2*len(cells) <= usual || 2*filled < usual
	isFollowedByData := len(below) > 0 && hasValue(below[0])
	switch {
	case len(cells) < usual && strings.HasSuffix(cells[0], ":"):
		return true
	case hasAllCells && isFollowedByData && (filled > 1 || cells[0] == ""):
		return false
	case isMostlyBlank:
		return true
	case len(cells) >= usual || !hasValue(cells) || len(below) < 2 || hasAllCells && filled > 2:
		return false
	}
	isFollowedByNames := !isFollowedByData && slices.ContainsFunc(below[1:], hasValue)
	isDated := len(cells) == 2 && isValue(cells[1]) && strings.ContainsAny(cells[1], "-/:.") &&
		len(cells[1]) >= len("1/2/2024")
	return isFollowedByNames || isDated
}
