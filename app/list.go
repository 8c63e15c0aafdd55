package app

import (
	"context"
	"slices"

	"mcploupe/app/check"
	"mcploupe/mcpconn"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// maxEmptyPages ends a list whose server hands out new cursors, and nothing else, for ever.
const maxEmptyPages = 1000

// A Listing is the entries of one kind.
type Listing struct {
	Entries  []*Entry
	Findings []result.Finding
	// HasGaps is set if the server may offer entries that are not here.
	HasGaps bool
}

func (l live) list(ctx context.Context, kind Kind, onPage func([]*Entry)) (Listing, error) {
	var listing Listing
	// A server that declares nothing at all has probably just forgotten to.
	if offers := l.Info().Capabilities; len(offers) > 0 && !slices.Contains(offers, kinds[kind].capability) {
		return listing, nil
	}
	seen := map[string]bool{}
	var cursor *string // nil for the first page, since "" is a cursor like any other
	for emptyPages := 0; ; {
		reply, err := l.ListPage(ctx, kinds[kind].list, cursor)
		switch {
		case err == nil:
		case cursor == nil && mcpconn.IsUnsupported(err):
			return listing, nil
		case cursor != nil && *cursor == "" && result.AsFailure(err).Answer.Exists():
			listing.report(result.CursorLoop, "The list of %ss gives an empty cursor, and then refuses it. "+
				"Leave nextCursor out of the last page.", kind)
			return listing, nil
		default:
			return listing, err
		}
		page := listing.entriesOf(kind, reply)
		emptyPages++
		if len(page) > 0 {
			emptyPages = 0
		}
		cursor = nextCursor(reply.Result)
		if cursor != nil && (seen[*cursor] || emptyPages > maxEmptyPages) {
			page, cursor = listing.withoutRepeats(page), nil
			listing.report(result.CursorLoop,
				"The list of %ss never ends, so it was cut off. Leave nextCursor out of the last page.", kind)
		}
		limit := l.client.config.Limits.Entries
		if room := limit - len(listing.Entries); len(page) > room {
			page, cursor = page[:room], nil
			listing.reportLimit(kind, limit)
		}
		listing.Entries = append(listing.Entries, page...)
		if onPage != nil {
			onPage(slices.Clip(listing.Entries))
		}
		if cursor == nil {
			return listing, nil
		}
		seen[*cursor] = true
	}
}

// nextCursor returns nil for the last page.
func nextCursor(page jsondoc.Value) *string {
	next := page.Get("nextCursor")
	if next.Kind() <= jsondoc.Null {
		return nil
	}
	return new(next.Text())
}

// entriesOf returns a page's entries, and reports those that are left out.
func (l *Listing) entriesOf(kind Kind, reply mcpconn.Page) []*Entry {
	reply.Blobs.Discard()
	l.Findings = append(l.Findings, check.Omitted(reply.Omitted)...)
	l.HasGaps = l.HasGaps || len(reply.Omitted) > 0
	page := l.parse(kind, reply.Result.Get(kind.ListName()), len(reply.Omitted))
	for _, name := range reply.Unusable {
		page = slices.DeleteFunc(page, func(entry *Entry) bool { return entry.ID == name })
		l.report(result.InvalidSchema,
			"Left out the tool %s, as clients must: an x-mcp-header in its schema is not valid. "+
				"Put it on a string, integer or boolean property, with a header name of its own.", name)
	}
	return page
}

func (l *Listing) reportLimit(kind Kind, limit int) {
	l.HasGaps = true
	l.report(result.OverLimit, "There are more than %s, the limit that --max-entries sets.",
		render.Count(limit, kind.String()))
}

// parse returns a page's usable entries. Of the others, omitted are already accounted for.
func (l *Listing) parse(kind Kind, definitions jsondoc.Value, omitted int) []*Entry {
	if definitions.Kind() != jsondoc.Array && definitions.Kind() != jsondoc.Null && omitted == 0 {
		l.HasGaps = true
		l.report(result.InvalidEntry, "A page has no list named %q.", kind.ListName())
	}
	var page []*Entry
	unusable := -omitted
	for _, definition := range definitions.Elements() {
		if entry := newEntry(kind, definition); entry.ID != "" {
			page = append(page, entry)
		} else {
			unusable++
		}
	}
	if unusable > 0 {
		l.report(result.InvalidEntry, "Left out %s with no %q.", render.Count(unusable, kind.String()),
			kinds[kind].idMember)
	}
	return page
}

func (l *Listing) withoutRepeats(page []*Entry) []*Entry {
	listed := make(map[Key]bool, len(l.Entries))
	for _, entry := range l.Entries {
		listed[entry.Key] = true
	}
	return slices.DeleteFunc(page, func(entry *Entry) bool { return listed[entry.Key] })
}

func (l *Listing) report(code result.Code, format string, args ...any) {
	l.Findings = append(l.Findings, code.Finding(format, args...))
}

// Find returns the listed entry that has a key, or nil.
func (l Listing) Find(key Key) *Entry {
	if i := slices.IndexFunc(l.Entries, func(e *Entry) bool { return e.Key == key }); i >= 0 {
		return l.Entries[i]
	}
	return nil
}

// KeepUnchanged puts an earlier listing's entries in the places of those that are the same, so that what shows
// them can stay.
func (l Listing) KeepUnchanged(earlier []*Entry) {
	byDefinition := make(map[jsondoc.Value]*Entry, len(earlier))
	for _, entry := range earlier {
		byDefinition[entry.Definition] = entry
	}
	for i, entry := range l.Entries {
		if same := byDefinition[entry.Definition]; same != nil {
			l.Entries[i] = same
		}
	}
}

// CheckTools adds the findings for the schemas of a listing's tools.
func (l *Listing) CheckTools(ctx context.Context) {
	for _, entry := range l.Entries {
		if entry.Kind == Tool && ctx.Err() == nil {
			l.Findings = append(l.Findings, check.Tool(ctx, entry.Definition, entry.schemas())...)
		}
	}
}
