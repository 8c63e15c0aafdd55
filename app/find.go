package app

import (
	"context"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"
)

// enoughMatches is the number of plain matches past which fuzzy ones would only be noise.
const enoughMatches = 50

// Find returns the entries that match a query, best first: by whole name,
// start of name, part of the name, title or URI, description, and last the
// query's letters in order. It returns nil if ctx ends first.
func Find(ctx context.Context, query string, lists ...[]*Entry) []*Entry {
	query = strings.ToLower(strings.TrimSpace(query))
	var ranks [4][]*Entry
	var rest entryNames
	for _, list := range lists {
		for i, entry := range list {
			if i%1024 == 0 && ctx.Err() != nil {
				return nil
			}
			if rank, matches := rankOf(entry, query); matches {
				ranks[rank] = append(ranks[rank], entry)
			} else {
				rest = append(rest, entry)
			}
		}
	}
	found := slices.Concat(ranks[:]...)
	if len(found) < enoughMatches {
		for _, match := range fuzzy.FindFrom(strings.ReplaceAll(query, " ", ""), rest) {
			found = append(found, rest[match.Index])
		}
	}
	return found
}

func rankOf(entry *Entry, query string) (rank int, matches bool) {
	has := func(text string) bool { return strings.Contains(strings.ToLower(text), query) }
	switch name := strings.ToLower(entry.Name); {
	case name == query || strings.EqualFold(entry.ID, query):
		return 0, true
	case strings.HasPrefix(name, query):
		return 1, true
	case strings.Contains(name, query) || has(entry.ID) || has(entry.Title):
		return 2, true
	}
	return 3, has(entry.Description)
}

type entryNames []*Entry

func (e entryNames) Len() int            { return len(e) }
func (e entryNames) String(i int) string { return e[i].Name }
