package table

import (
	"cmp"
	"context"
	"errors"
	"slices"
)

// A Loader reads all of a source of which a table has only the first rows. onProgress gets the share that is done.
type Loader func(ctx context.Context, onProgress func(share float64)) (*Table, error)

// Refusal returns the loader of a source that cannot be read whole.
func Refusal(reason string) Loader {
	return func(context.Context, func(float64)) (*Table, error) { return nil, errors.New(reason) }
}

// MarkAsPart says that a table which has just been made has only the first rows of its source.
func (t *Table) MarkAsPart(load Loader) { t.load = load }

// IsPart reports whether there are more rows than the table has. Whatever speaks of all rows needs Whole first.
func (t *Table) IsPart() bool { return t.load != nil }

// Whole returns the table of all the rows, with this one's columns hidden and widened. From then on, this one
// lays out as that.
func (t *Table) Whole(ctx context.Context, onProgress func(share float64)) (*Table, error) {
	if whole := t.whole.Load(); whole != nil {
		return whole, nil
	}
	whole, err := t.load(ctx, onProgress)
	err = cmp.Or(err, ctx.Err())
	if err != nil {
		return nil, err
	}
	if added := whole.allColumns(); len(added) >= len(t.columns) {
		arranged := *t.state.Load()
		arranged.shown = slices.Concat(arranged.shown, added[len(t.columns):])
		whole.state.Store(&arranged)
	}
	t.whole.Store(whole)
	return whole, nil
}
