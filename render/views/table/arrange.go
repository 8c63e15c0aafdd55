package table

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"mcploupe/result/jsondoc"
	"mcploupe/result/lazy"
)

// A Query says which rows to show, and in what order.
type Query struct {
	// Filter is words that a row must all have. One such as price>5, city=oslo or city:sl is about one column.
	Filter string
	// SortedBy is a column counted from 1, or 0 for the order sent.
	SortedBy   int
	Descending bool
}

// An Arrangement is a query and the rows that it gave.
type Arrangement struct {
	Query
	order []int32 // nil for every row as sent
	// problem says why the filter cannot be applied, and so passes no row.
	problem error
}

func (a *Arrangement) count(d *data) int {
	if a.order == nil {
		return len(d.rowEnds)
	}
	return len(a.order)
}

// rowOn returns the row that is shown on a line.
func (a *Arrangement) rowOn(d *data, line int) (row int, ok bool) {
	row = line - HeaderLines
	switch {
	case row < 0 || row >= a.count(d):
		return 0, false
	case a.order != nil:
		return int(a.order[row]), true
	}
	return row, true
}

// Query returns the query that was last asked for, which may not be in force yet.
func (t *Table) Query() Query { return t.asked }

// NextSort returns the query that sorts by the cursor's column: up, then down, then not at all.
func (t *Table) NextSort() Query {
	q := t.asked
	switch column := t.state.Load().column() + 1; {
	case q.SortedBy != column:
		q.SortedBy, q.Descending = column, false
	case !q.Descending:
		q.Descending = true
	default:
		q.SortedBy, q.Descending = 0, false
	}
	return q
}

// Ask returns the work that answers a query, for the background. Pass its result to Apply unless its context has ended.
func (t *Table) Ask(q Query) func(context.Context) Arrangement {
	t.asked = q
	shown := t.state.Load().shown
	return func(ctx context.Context) Arrangement {
		if q == (Query{}) {
			return Arrangement{}
		}
		order, problem := t.filter(ctx, q.Filter, shown)
		if q.SortedBy > 0 && ctx.Err() == nil {
			t.sort(order, q.SortedBy-1, q.Descending)
		}
		return Arrangement{q, order, problem}
	}
}

// Apply puts an arrangement in force.
func (t *Table) Apply(a Arrangement) { t.change(func(s *state) { s.Arrangement = a }) }

var (
	condition = lazy.Regexp(`^(.+?)(<=|>=|!=|[<>=:])(.*)$`)
	// filterWord runs to the next space that is outside double quotes.
	filterWord = lazy.Regexp(`(?:"[^"]*"?|[^\s"])+`)
)

func (d *data) filter(ctx context.Context, filter string, shown []int) ([]int32, error) {
	var tests []func(row int) bool
	for _, word := range filterWord().FindAllString(strings.ToLower(filter), -1) {
		test, err := d.test(strings.ReplaceAll(word, `"`, ""), shown)
		if err != nil {
			return []int32{}, err
		}
		tests = append(tests, test)
	}
	order := make([]int32, 0, len(d.rowEnds))
	for row := range d.rowEnds {
		if row%4096 == 0 && ctx.Err() != nil {
			return order, ctx.Err()
		}
		if !slices.ContainsFunc(tests, func(passes func(int) bool) bool { return !passes(row) }) {
			order = append(order, int32(row))
		}
	}
	return order, nil
}

// test returns whether a row passes one word of a filter, which is in lower case.
func (d *data) test(word string, shown []int) (func(row int) bool, error) {
	contains := func(value jsondoc.Value, part string) bool {
		return strings.Contains(strings.ToLower(value.Text()), part)
	}
	parts := condition().FindStringSubmatch(word)
	column := -1
	if parts != nil {
		column = d.columnNamed(parts[1])
	}
	if column < 0 {
		isShown := make([]bool, len(d.columns))
		for _, column := range shown {
			isShown[column] = true
		}
		return func(row int) bool {
			return slices.ContainsFunc(d.cellsOf(row), func(c cell) bool {
				return isShown[c.column] && contains(c.value, word)
			})
		}, nil
	}
	operator, typed, behind := parts[2], parts[3], d.columns[column].behind
	isOrdering := strings.ContainsAny(operator, "<>")
	meant, err := operandFor(behind, typed)
	if err != nil && isOrdering {
		return nil, err
	}
	operand := keyOf(jsondoc.FromCell(meant))
	if behind == jsondoc.String { // a year is the start of a date
		operand = sortKey{rank: rankText}
	}
	return func(row int) bool {
		value, exact := d.value(row, column), d.exactValue(row, column)
		if operator == ":" || typed == "" { // the second while it is still being typed
			return contains(value, typed)
		}
		if exact != value && !isOrdering && strings.EqualFold(value.Text(), typed) {
			return holds(operator, 0) // it is typed as it is shown
		}
		key := keyOf(exact)
		if key.rank == rankNumber && operand.rank == rankNumber {
			return holds(operator, key.compare(&operand))
		}
		if isOrdering && (operand.rank == rankNumber || key.rank >= rankNull) {
			return false
		}
		return holds(operator, strings.Compare(strings.ToLower(exact.Text()), typed))
	}, nil
}

// columnNamed finds a column by its name, else by its title without spaces, else by the end of its dotted name. It
// returns -1 if there is none.
func (d *data) columnNamed(name string) int {
	for _, matches := range []func(column) bool{
		func(c column) bool { return strings.EqualFold(c.name, name) },
		func(c column) bool {
			return strings.EqualFold(strings.ReplaceAll(c.label, " ", ""), strings.ReplaceAll(name, " ", ""))
		},
		func(c column) bool { return strings.HasSuffix(strings.ToLower(c.name), "."+name) },
	} {
		if at := slices.IndexFunc(d.columns, matches); at >= 0 {
			return at
		}
	}
	return -1
}

func holds(operator string, order int) bool {
	if operator == "!=" {
		return order != 0
	}
	return strings.ContainsRune(operator, rune("<=>"[order+1]))
}

// sort keeps equal rows in the order sent, and puts nulls and missing cells last in either direction.
func (d *data) sort(order []int32, column int, descending bool) {
	keys := make([]sortKey, len(d.rowEnds))
	for _, row := range order {
		keys[row] = keyOf(d.exactValue(int(row), column))
	}
	slices.SortFunc(order, func(a, b int32) int {
		result := keys[a].compare(&keys[b])
		if descending && max(keys[a].rank, keys[b].rank) < rankNull {
			result = -result
		}
		return cmp.Or(result, cmp.Compare(a, b))
	})
}
