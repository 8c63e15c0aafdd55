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
	"mcploupe/persist/history"
	"mcploupe/render"
	"mcploupe/render/kinds/picture"
	"mcploupe/render/preview"
	"mcploupe/render/views/compare"
	"mcploupe/result"
	"mcploupe/result/filetype"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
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
	now := s.catalogue.definitions
	var changes []result.Change
	for key, definition := range now {
		change := result.Change{Kind: result.Added, Subject: key.Subject, ID: key.ID}
		if old, wasThere := s.earlier[key]; wasThere {
			change.Kind, change.Summary = result.Changed, "Its definition is different."
			before := s.secrets.ForNames().Value(cmp.Or(old.Definition, jsondoc.NewObject())).Sorted()
			after := definition.Sorted()
			if before == after || s.secrets.Explains(before.Raw(), after.Raw()) {
				continue
			}
			change.Diff = shortened(compare.Values(before, after))
		}
		changes = append(changes, change)
	}
	for key := range s.earlier {
		if key.Subject == callSubject && !slices.ContainsFunc(s.Calls, func(call history.Call) bool {
			return call.Label == key.ID
		}) {
			s.outcome.NotRun = append(s.outcome.NotRun, key.ID)
		}
		if !now[key].Exists() && s.covers(key) {
			changes = append(changes, result.Change{Kind: result.Removed, Subject: key.Subject, ID: key.ID})
		}
	}
	slices.Sort(s.outcome.NotRun)
	slices.SortFunc(changes, func(a, b result.Change) int {
		return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.ID, b.ID))
	})
	items := map[baseline.Key]*Item{}
	for i := range s.outcome.Items {
		items[s.catalogue.keyOf(&s.outcome.Items[i])] = &s.outcome.Items[i]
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
	add := func(label string, change result.Change) {
		change.Kind, change.Subject, change.ID = result.Changed, key.Subject, key.ID
		if label != key.ID && label != "" {
			change.Summary = label + ": " + change.Summary
		}
		changes = append(changes, change)
	}
	old, wasThere := s.earlier[key]
	switch {
	case !wasThere && key.Subject == callSubject:
		return []result.Change{{Kind: result.Added, Subject: key.Subject, ID: key.ID}}
	case !wasThere: // compareLists has it
		return nil
	case !old.WasRead:
		add("", result.Change{Summary: "It could not be read when the baseline was saved."})
		return changes
	}
	pairs, gone := s.pair(old.Contents, contents)
	for i, now := range contents {
		switch was := pairs[i]; {
		case was == nil:
			add(now.Label, result.Change{Summary: "This part is new.", After: now.file})
		case was.SHA256 != now.SHA256:
			if change, differs := s.compareContent(ctx, *was, now); differs {
				add(now.Label, change)
			}
		case was.MIME != now.MIME && !isBetterKnown(*was, now.Content):
			const format = "Its type is different: %s before, %s now."
			add(now.Label,
				result.Change{Summary: fmt.Sprintf(format, cmp.Or(was.MIME, "none"), cmp.Or(now.MIME, "none"))})
		}
	}
	for _, was := range gone {
		add(was.Label, result.Change{Summary: "This part is gone."})
	}
	return changes
}

// pair returns for each content the earlier one of its label, or nil, and then the earlier ones that are left.
func (s *sweep) pair(
	earlier []baseline.Content, contents []content,
) (pairs []*baseline.Content, gone []baseline.Content) {
	byLabel, isPaired := map[string][]int{}, make([]bool, len(earlier))
	for i, was := range earlier {
		label := s.secrets.ForNames().Text(was.Label)
		byLabel[label] = append(byLabel[label], i)
	}
	pairs = make([]*baseline.Content, len(contents))
	for i, now := range contents {
		if candidates := byLabel[now.Label]; len(candidates) > 0 {
			pairs[i] = &earlier[candidates[0]]
			isPaired[candidates[0]] = true
			byLabel[now.Label] = candidates[1:]
		}
	}
	for i, was := range earlier {
		at := -1
		if !isPaired[i] && strings.Contains(was.Label, secret.Mask) {
			at = slices.IndexFunc(contents, func(now content) bool { return s.secrets.Explains(was.Label, now.Label) })
		}
		if at >= 0 && pairs[at] == nil {
			pairs[at] = &earlier[i]
		} else if !isPaired[i] {
			gone = append(gone, was)
		}
	}
	return pairs, gone
}

// isBetterKnown reports whether a file's type is new only because version 1 took the file for what it is built on.
func isBetterKnown(was, now baseline.Content) bool {
	isSameContainer := filetype.IsBuiltOn(now.MIME, was.MIME) || was.MIME == "audio/mp4" && now.MIME == "audio/x-m4a"
	isUnknownText := filetype.Lookup(now.MIME) == nil && preview.IsText(was.MIME)
	return was.IsFromVersion1 && !was.IsText && (isSameContainer || isUnknownText)
}

// compareContent is for bytes that differ, which may still mean the same.
func (s *sweep) compareContent(
	ctx context.Context, was baseline.Content, now content,
) (change result.Change, differs bool) {
	change = result.Change{
		Summary: fmt.Sprintf("Its content is different: %s before, %s now.", describe(was), describe(now.Content)),
		After:   now.file,
	}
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
		hasMasks := was.Masked > 0 || was.IsFromVersion1
		change.Diff, differs = diffTexts(string(before), after.String(), s.secrets, hasMasks)
		// its bytes are not masked, so it is a secret that differs
		if !was.IsText && !differs && s.secrets.IsInFile(now.file.Path) {
			return change, true
		}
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

// diffTexts takes JSON for the same whatever its spacing and the order of its members. Both texts are masked
// first. With hasMasks, the earlier one's masks may stand for secrets that are not known as such now.
func diffTexts(before, after string, secrets *secret.Set, hasMasks bool) (lines []string, differ bool) {
	isSame := func(before, after string) bool { return before == after || hasMasks && secrets.Explains(before, after) }
	if was, now := jsondoc.InText(before), jsondoc.InText(after); was.Exists() && now.Exists() {
		was, now = secrets.Value(was).Sorted(), secrets.Value(now).Sorted()
		return shortened(compare.Values(was, now)), !isSame(was.Raw(), now.Raw())
	}
	before, after = secrets.Text(before), secrets.Text(after)
	return shortened(compare.Texts(before, after)), !isSame(before, after)
}

func shortened(lines []string) (kept []string) {
	for _, line := range lines[:min(len(lines), maxDiffLines)] {
		kept = append(kept, render.Shortened(line, maxDiffWidth))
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
	change.Share, change.Summary = difference.Share, share+" of its pixels are different."
	if difference.Before != difference.After {
		change.Summary += fmt.Sprintf(" It was %s, and is %s.", picture.Dimensions(difference.Before),
			picture.Dimensions(difference.After))
	}
	// the share says enough
	change.Difference, _ = s.client.Store().Put("difference", "image/png", func(w io.Writer) error {
		return png.Encode(w, difference.Image)
	})
	return change, true
}
