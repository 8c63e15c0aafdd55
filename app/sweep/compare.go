package sweep

import (
	"cmp"
	"context"
	"fmt"
	"image/png"
	"io"
	"slices"
	"strings"

	"mcploupe/persist/baseline"
	"mcploupe/render"
	"mcploupe/render/compare"
	"mcploupe/render/picture"
	"mcploupe/render/preview"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

const (
	// maxDiffed is the largest text whose lines are compared, and maxDiffLines what is kept of that.
	maxDiffed    = 8 << 20
	maxDiffLines = 200
	maxDiffWidth = 1000
)

// compareLists finds what was added to the lists, removed from them, or defined otherwise.
func (s *sweep) compareLists() {
	if s.Baseline == nil {
		return
	}
	now := s.listed()
	var changes []result.Change
	for key, definition := range now {
		change := result.Change{Kind: result.Added, Subject: key.Subject, ID: key.ID}
		if old, wasThere := s.Baseline.Entries[key]; wasThere {
			change.Kind, change.Summary = result.Changed, "Its definition is different."
			if change.Diff = shortened(compare.Values(old.Definition.Sorted(), definition.Sorted())); change.Diff == nil {
				continue
			}
		}
		changes = append(changes, change)
	}
	for key := range s.Baseline.Entries {
		if !now[key].Exists() && s.covers(key) {
			changes = append(changes, result.Change{Kind: result.Removed, Subject: key.Subject, ID: key.ID})
		}
	}
	slices.SortFunc(changes, func(a, b result.Change) int {
		return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.ID, b.ID))
	})
	items := map[baseline.Key]*Item{}
	for i := range s.outcome.Items {
		items[s.masked(s.outcome.Items[i].key())] = &s.outcome.Items[i]
	}
	for _, change := range changes {
		if item := items[baseline.Key{Subject: change.Subject, ID: change.ID}]; item != nil {
			item.Changes = append([]result.Change{change}, item.Changes...)
		} else {
			s.outcome.Changes = append(s.outcome.Changes, change)
		}
	}
}

func (s *sweep) compareContents(ctx context.Context, key baseline.Key, contents []content) (changes []result.Change) {
	if s.Baseline == nil {
		return nil
	}
	key = s.masked(key)
	add := func(label string, change result.Change) {
		if change.Kind, change.Subject, change.ID = result.Changed, key.Subject, key.ID; label != key.ID && label != "" {
			change.Summary = label + ": " + change.Summary
		}
		changes = append(changes, change)
	}
	old, wasThere := s.Baseline.Entries[key]
	switch {
	case !wasThere && key.Subject == callSubject:
		return []result.Change{{Kind: result.Added, Subject: key.Subject, ID: key.ID}}
	case !wasThere: // compareLists has it
		return nil
	case !old.WasRead:
		add("", result.Change{Summary: "It could not be read when the baseline was saved."})
		return changes
	}
	unmatched := map[string][]baseline.Content{}
	for _, was := range old.Contents {
		unmatched[was.Label] = append(unmatched[was.Label], was)
	}
	for _, now := range contents {
		candidates := unmatched[now.Label]
		if len(candidates) == 0 {
			add(now.Label, result.Change{Summary: "This part is new.", After: now.file})
			continue
		}
		was := candidates[0]
		if unmatched[now.Label] = candidates[1:]; was.SHA256 != now.SHA256 {
			if change, differs := s.compareContent(ctx, was, now); differs {
				add(now.Label, change)
			}
		} else if was.MIME != now.MIME {
			add(now.Label, result.Change{Summary: fmt.Sprintf("Its type is different: %s before, %s now.", cmp.Or(was.MIME, "none"), cmp.Or(now.MIME, "none"))})
		}
	}
	for _, was := range old.Contents {
		if len(unmatched[was.Label]) > 0 {
			unmatched[was.Label] = unmatched[was.Label][1:]
			add(was.Label, result.Change{Summary: "This part is gone."})
		}
	}
	return changes
}

// compareContent is for bytes that differ, which may still mean the same.
func (s *sweep) compareContent(ctx context.Context, was baseline.Content, now content) (change result.Change, differs bool) {
	change = result.Change{Summary: fmt.Sprintf("Its content is different: %s before, %s now.", describe(was), describe(now.Content)), After: now.file}
	kept, err := s.Baseline.Open(was)
	if err != nil {
		change.Summary += " The baseline's copy cannot be read: " + err.Error() + "."
		return change, true
	}
	defer kept.Close()
	if isTextual(was) && isTextual(now.Content) && max(was.Size, now.Size) <= maxDiffed {
		var after strings.Builder
		before, err := io.ReadAll(io.LimitReader(kept, maxDiffed))
		if cmp.Or(err, now.write(&after)) != nil {
			return change, true
		}
		change.After = nil
		change.Diff, differs = diffTexts(string(before), s.client.Secrets().Text(after.String()))
		return change, differs
	}
	if was.IsText {
		return change, true
	}
	// The copy outlives the baseline's file, which saving a new baseline may remove.
	change.Before, _ = s.client.Store().Put("before", was.MIME, func(w io.Writer) error {
		_, err := io.Copy(w, kept)
		return err
	})
	if change.Before == nil || change.After == nil {
		return change, true
	}
	return s.comparePictures(ctx, change)
}

func describe(c baseline.Content) string {
	return strings.TrimSpace(render.Bytes(c.Size) + " " + c.MIME)
}

func isTextual(c baseline.Content) bool { return c.IsText || preview.IsText(c.MIME) }

// diffTexts takes JSON for the same whatever its spacing and the order of its members.
func diffTexts(before, after string) (lines []string, differ bool) {
	if was, now := jsondoc.InText(before), jsondoc.InText(after); was.Exists() && now.Exists() {
		return shortened(compare.Values(was.Sorted(), now.Sorted())), was.Sorted() != now.Sorted()
	}
	return shortened(compare.Texts(before, after)), true
}

func shortened(lines []string) (kept []string) {
	for _, line := range lines[:min(len(lines), maxDiffLines)] {
		kept = append(kept, fmt.Sprintf("%.*s", maxDiffWidth, line))
	}
	if more := len(lines) - maxDiffLines; more > 0 {
		kept = append(kept, " … and "+render.Count(more, "line")+" more")
	}
	return kept
}

func (s *sweep) comparePictures(ctx context.Context, change result.Change) (_ result.Change, differ bool) {
	difference, err := preview.Compare(ctx, change.Before, change.After, s.client.Config().Previews)
	if err != nil { // they are not pictures, or a finding says why not
		return change, true
	} else if difference.Share == 0 {
		return change, false
	}
	share := fmt.Sprintf("%.1f%%", 100*difference.Share)
	if difference.Share < 0.001 {
		share = "Under 0.1%"
	}
	if change.Share, change.Summary = difference.Share, share+" of its pixels are different."; difference.Before != difference.After {
		change.Summary += fmt.Sprintf(" It was %s, and is %s.", picture.Dimensions(difference.Before), picture.Dimensions(difference.After))
	}
	change.Difference, _ = s.client.Store().Put("difference", "image/png", func(w io.Writer) error { return png.Encode(w, difference.Image) }) // the share says enough
	return change, true
}
