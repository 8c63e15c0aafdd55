package table

import (
	"strings"
	"sync"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

const maxShortList = 200 // bytes

// isShortList reports whether value is a few scalars that read well, and
// without ambiguity, with commas between them.
func isShortList(value jsondoc.Value) bool {
	if value.Kind() != jsondoc.Array || !value.IsFilled() || len(value.Raw()) > maxShortList {
		return false
	}
	for _, element := range value.Elements() {
		if element.Kind() >= jsondoc.Array || strings.Contains(element.Raw(), ",") {
			return false
		}
	}
	return true
}

// CellText returns a value as a cell shows it, whole.
func CellText(value jsondoc.Value) string { return textOf(value, 0) }

// textOf returns a value as a cell shows it, from at most limit bytes unless that is 0.
func textOf(value jsondoc.Value, limit int) string {
	switch raw := value.Raw(); {
	// without quotes, these strings would pass for nothing, null, a list or an object
	case raw == `""` || raw == `"null"` || raw == `"[]"` || raw == `"{}"`:
		return value.Raw()
	case isShortList(value):
		var texts []string
		for _, element := range value.Elements() {
			texts = append(texts, textOf(element, 0))
		}
		return strings.Join(texts, ", ")
	case limit > 0:
		return value.Excerpt(limit)
	}
	return value.Text()
}

func styleOf(value jsondoc.Value) render.Role {
	switch kind := value.Kind(); {
	case kind == jsondoc.Number:
		return render.Number
	case kind == jsondoc.Bool:
		return render.Literal
	case kind == jsondoc.Null, len(value.Raw()) == 2:
		return render.Muted
	}
	return render.Plain
}

// separator is made on first use, since measuring it loads the tables of widths.
var separator = sync.OnceValue(func() render.Span { return render.Text(render.Border, " │ ") })
