package wirelog

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"

	"mcploupe/mcpconn/wire"
	"mcploupe/render"
)

// filtered is the entries of the log that pass a filter.
type filtered struct {
	filter string
	shown  block
	next   int // the number of the first entry that has not been looked at
}

// with returns those of the log as it is now. It looks only at the entries that are new.
func (v filtered) with(ctx context.Context, entries []*wire.Entry) filtered {
	words := strings.Fields(strings.ToLower(v.filter))
	if len(words) == 0 || len(entries) == 0 {
		return filtered{filter: v.filter, shown: entries}
	}
	if v.next == 0 {
		v.shown = nil // it is what the last filter passed
	}
	oldest := entries[0].Number
	v.shown = slices.Clone(v.shown[sort.Search(len(v.shown), func(i int) bool { return v.shown[i].Number >= oldest }):])
	for _, entry := range entries[max(v.next-oldest, 0):] {
		if ctx.Err() == nil && !slices.ContainsFunc(words, func(word string) bool {
			word, isUnwanted := strings.CutPrefix(word, "!")
			return word != "" && entry.Mentions(word) == isUnwanted
		}) {
			v.shown = append(v.shown, entry)
		}
	}
	v.next = oldest + len(entries)
	return v
}

type block []*wire.Entry

func (b block) Len() int { return len(b) }

func (b block) Line(i, _ int) render.Line {
	entry := b[i]
	mark, role := "  ", render.Literal
	switch entry.Source {
	case wire.Sent:
		mark, role = "→ ", render.Key
	case wire.Received:
		mark, role = "← ", render.Key
	case wire.HTTP:
		role = render.Muted
	case wire.Stray:
		role = render.Warning
	case wire.Client, wire.Saved:
		role = render.Accent
	}
	text := render.Text(render.Plain, entry.Text())
	if entry.File != nil {
		text = render.FileLink(render.ShortPath(entry.File.Path), entry.File.Path)
	} else if entry.IsFailure {
		text = render.Text(render.Error, entry.Text())
	}
	line := render.Line{
		render.Text(render.Muted, entry.Time.Format("15:04:05.000  ")),
		render.Text(role, fmt.Sprintf("%s%-10s", mark, entry.Source)), text,
	}
	if entry.Elapsed > 0 {
		line = append(line, render.Text(render.Muted, " · "+render.Elapsed(entry.Elapsed)))
	}
	return line
}
