package table

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

const (
	bins, barWidth = 8, 24
	// maxSummed bounds the size and precision of what is added up exactly.
	maxSummed = 1000
)

// A tally is one distinct value, and how often it occurs.
type tally struct {
	value jsondoc.Value
	count int
}

// Summary describes the cursor's column, over the rows that pass the filter. It looks at every one of them.
func (t *Table) Summary() (title string, lines render.Lines) {
	s := t.state.Load()
	tallies := map[sortKey]tally{}
	for line := range s.count(t.data) {
		row, _ := s.rowOn(t.data, HeaderLines+line)
		value := t.exactValue(row, s.column())
		key := keyOf(value)
		if key.rank == rankText {
			key.text += "\x00" + value.Raw() // case counts here
		}
		if key.rank == rankNumber {
			value = jsondoc.FromCell(value.Text())
		}
		tallies[key] = tally{cmp.Or(tallies[key].value, value), tallies[key].count + 1}
	}
	nulls := tallies[sortKey{rank: rankNull}].count
	missing := tallies[sortKey{rank: rankMissing}].count
	maps.DeleteFunc(tallies, func(key sortKey, _ tally) bool { return key.rank >= rankNull })
	keys := slices.SortedFunc(maps.Keys(tallies), func(a, b sortKey) int { return a.compare(&b) })
	var all, numbers []tally
	for _, key := range keys {
		all = append(all, tallies[key])
		if key.rank == rankNumber {
			numbers = all
		}
	}

	add := func(name, text string) {
		lines = append(lines,
			render.Line{render.Text(render.Key, fmt.Sprintf("%-10s", name)), render.Text(render.Plain, text)})
	}
	add("count", render.Comma(s.count(t.data)-nulls-missing))
	if nulls+missing > 0 {
		add("null", render.Comma(nulls))
		add("missing", render.Comma(missing))
	}
	add("distinct", render.Comma(len(all)))
	ranged := all
	if numbers != nil {
		ranged = numbers
		if len(numbers) < len(all) {
			add("text", render.Count(len(all)-len(numbers), "value")+", left out of min, max and sum")
		}
	}
	if ranged != nil {
		add("min", textOf(ranged[0].value, cellExcerpt))
		add("max", textOf(ranged[len(ranged)-1].value, cellExcerpt))
	}
	if numbers != nil {
		add("sum", sum(numbers))
	}
	return t.columns[s.column()].label, append(append(lines, nil), histogram(all, numbers)...)
}

// sum is exact, and has as many decimals as the most precise number.
func sum(numbers []tally) string {
	total, decimals := new(big.Rat), 0
	for _, n := range numbers {
		key := keyOf(n.value)
		if key.sign == 0 {
			continue
		}
		if max(key.exponent, -key.exponent, int64(len(n.value.Raw()))) > maxSummed {
			return "too many digits to add up"
		}
		term, _ := new(big.Rat).SetString(n.value.Text())
		total.Add(total, term.Mul(term, big.NewRat(int64(n.count), 1)))
		decimals = max(decimals, len(key.text)-int(key.exponent))
		if _, written, _ := strings.Cut(n.value.Text(), "."); !strings.ContainsAny(written, "eE") {
			decimals = max(decimals, len(written))
		}
	}
	return total.FloatString(decimals)
}

// histogram has ranges for a column of many numbers, and otherwise the most common values.
func histogram(all, numbers []tally) render.Lines {
	var bars []tally
	if len(numbers) > bins {
		bars = ranges(numbers)
	}
	if bars == nil {
		bars = slices.Clone(all)
		if len(bars) > bins || len(numbers) < len(all) {
			slices.SortStableFunc(bars, func(a, b tally) int { return cmp.Compare(b.count, a.count) })
		}
		bars = bars[:min(len(bars), bins)]
	}
	longest, labelWidth := 1, 0
	labels := make(render.Lines, len(bars))
	for i, bar := range bars {
		labels[i] = render.Say(render.Plain, textOf(bar.value, cellExcerpt)).Clip(maxCellWidth)
		longest, labelWidth = max(longest, bar.count), max(labelWidth, labels[i].Width())
	}
	for i, bar := range bars {
		length := (bar.count*barWidth + longest - 1) / longest
		labels[i] = append(labels[i].Fit(labelWidth+2), render.Text(render.Accent, strings.Repeat("▆", length)),
			render.Text(render.Muted, " "+render.Comma(bar.count)))
	}
	return labels
}

// ranges returns nil if floats cannot span the numbers, which are in order.
func ranges(numbers []tally) []tally {
	low, high := numbers[0].value, numbers[len(numbers)-1].value
	step := high.Float()/bins - low.Float()/bins
	if step <= 0 || max(keyOf(low).exponent, keyOf(high).exponent) > 300 {
		return nil
	}
	bars := make([]tally, bins)
	for i := range bars {
		bars[i].value = jsondoc.NewString(fmt.Sprintf("from %.6g", low.Float()+float64(i)*step))
	}
	for _, n := range numbers {
		bars[max(0, min(int((n.value.Float()-low.Float())/step), bins-1))].count += n.count
	}
	return bars
}
