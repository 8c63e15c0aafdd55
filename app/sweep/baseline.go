package sweep

import (
	"cmp"
	"errors"

	"mcploupe/app"
	"mcploupe/persist/baseline"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// keep puts an item's contents in the baseline that is being saved, if one is.
func (s *sweep) keep(key baseline.Key, contents []content) {
	if s.SaveTo == nil {
		return
	}
	kept, err := make([]baseline.Content, len(contents)), error(nil)
	for i, c := range contents {
		if !c.IsText && s.client.Secrets().IsInFile(c.file.Path) {
			c.File = ""
		} else {
			err = errors.Join(err, s.SaveTo.Keep(c.Content, c.write))
		}
		kept[i] = c.Content
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.read[s.masked(key)], s.saveErr = kept, cmp.Or(s.saveErr, err)
}

func (s *sweep) masked(key baseline.Key) baseline.Key {
	key.ID = s.client.Secrets().Text(key.ID)
	return key
}

// covers reports whether the sweep would have met an entry, were it there.
func (s *sweep) covers(key baseline.Key) bool {
	for kind := range app.KindCount {
		if kind.String() == key.Subject {
			return s.isWhole[kind] && (kind != app.Resource || s.matches(key.ID))
		}
	}
	return false
}

// listed returns the definitions that the sweep covers, without what changes along with the content.
func (s *sweep) listed() map[baseline.Key]jsondoc.Value {
	definitions := map[baseline.Key]jsondoc.Value{}
	for _, listing := range s.listings {
		for _, entry := range listing.Entries {
			definition := entry.Definition
			if annotations := definition.Get("annotations").Without("lastModified"); entry.Kind == app.Resource {
				if definition = definition.Without("size", "annotations"); annotations.IsFilled() {
					definition = definition.With("annotations", annotations)
				}
			}
			if entry.Kind != app.Resource || s.matches(entry.ID) {
				definitions[s.masked(baseline.Key{Subject: entry.Kind.String(), ID: entry.ID})] = s.client.Secrets().Value(definition)
			}
		}
	}
	return definitions
}

// save writes the baseline. What this sweep did not cover, or failed to read, stays as it was.
func (s *sweep) save() error {
	if s.SaveTo == nil {
		return nil
	}
	entries := map[baseline.Key]baseline.Entry{}
	for key, old := range s.SaveTo.Entries {
		if !s.covers(key) {
			entries[key] = old
		}
	}
	for key, definition := range s.listed() {
		entry := s.SaveTo.Entries[key]
		entry.Key, entry.Definition = key, definition
		entries[key] = entry
	}
	for key, contents := range s.read {
		entries[key] = baseline.Entry{Key: key, Definition: entries[key].Definition, WasRead: true, Contents: contents}
	}
	if s.saveErr == nil {
		s.saveErr = s.SaveTo.Save(entries)
	}
	if s.saveErr != nil {
		return &result.Failure{Cause: "The baseline was not saved: " + s.saveErr.Error() + "."}
	}
	return nil
}
