package table

import (
	"bytes"
	"encoding/json"
	"testing"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

func FuzzRowsAndFilter(f *testing.F) {
	f.Add(`[{"a":1e3,"b":{"c":"x y"}},{"a":-0.10,"d":[null]},{"a":"7"}]`, `a>=1 b.c:"x y"`, uint8(1))
	f.Fuzz(func(t *testing.T, text, filter string, column uint8) {
		value, err := jsondoc.Parse([]byte(text))
		if err != nil {
			return
		}
		for _, block := range Of(value).Layout(t.Context(), render.Size{Width: 40, Height: 10}) {
			grid, isTable := block.(*Table)
			if !isTable {
				continue
			}
			grid.MoveCursor(int(column), 40)
			query := grid.NextSort()
			query.Filter = filter
			grid.Apply(grid.Ask(query)(t.Context()))
			grid.Summary()
			for i := range grid.Len() {
				grid.LineWithCursor(i, 40)
			}
			var exported bytes.Buffer
			if err := grid.Export().WriteJSON(&exported); err != nil || !json.Valid(exported.Bytes()) {
				t.Errorf("%v: %s", err, &exported)
			}
		}
	})
}
