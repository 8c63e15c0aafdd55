package sheet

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

// headerIn returns the index of the header. Above it may be titles, which are short or mostly blank.
func headerIn(rows [][]string) int {
	usual, count := usualLength(rows)
	for i, cells := range rows {
		filled := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
		isWide := 2*len(cells) > usual && 2*len(filled) >= usual
		if !isWide || len(cells) < usual && isNote(cells, rows[i+1:]) {
			continue
		}
		if i == len(rows)-1 || i > 3*count { // one column, with a stray separator further down
			return 0
		}
		return i
	}
	return 0
}

// isNote tells a line such as "Exported,2024-01-01" from a header of years whose last column has no name.
func isNote(cells []string, below [][]string) bool {
	if strings.HasSuffix(cells[0], ":") {
		return true
	}
	if !hasValue(cells) || len(below) < 2 {
		return false
	}
	isFollowedByNames := !hasValue(below[0]) && slices.ContainsFunc(below[1:], hasValue)
	isDated := len(cells) == 2 && isValue(cells[1]) && strings.ContainsAny(cells[1], "-/:.") && len(cells[1]) >= len("1/2/2024")
	return isFollowedByNames || isDated
}
