package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"

	"mcploupe/app"
	"mcploupe/persist/baseline"
	"mcploupe/persist/blobs"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/secret"
)

// ErrWrongBaseline is wrapped by the error for a baseline that saving this sweep would destroy.
var ErrWrongBaseline = errors.New("the baseline is left as it is")

// A saver gathers what a sweep reads, and then saves it all at once. Nothing reaches the baseline's folder
// before that, so a sweep that is stopped leaves no trace there. It is safe for concurrent use.
type saver struct {
	store *blobs.Store

	mu    sync.Mutex
	read  map[baseline.Key][]spooledContent
	spool *os.File // has the texts, which may be too many to hold; nil until there is one
	size  int64
	err   error
}

type spooledContent struct {
	content
	offset int64 // of a text in the spool
}

func (v *saver) keep(key baseline.Key, contents []content) {
	v.mu.Lock()
	defer v.mu.Unlock()
	kept := make([]spooledContent, len(contents))
	for i, c := range contents {
		kept[i] = spooledContent{c, v.size}
		if c.IsText && v.err == nil {
			v.err = v.append(c.text)
			kept[i].text = ""
		}
	}
	v.read[key] = kept
}

func (v *saver) append(text string) (err error) {
	if v.spool == nil {
		v.spool, err = v.store.Scratch()
	}
	if err == nil {
		_, err = v.spool.WriteString(text)
	}
	v.size += int64(len(text))
	return err
}

func (v *saver) close() {
	if v.spool != nil {
		_ = v.spool.Close()
		_ = os.Remove(v.spool.Name()) // or else the store does
	}
}

// write stores one content. A text is masked again, since a later result may have named a secret in it.
func (v *saver) write(update *baseline.Update, c spooledContent, secrets *secret.Set) (baseline.Content, error) {
	if !c.IsText && secrets.IsInFile(c.file.Path) {
		c.File = ""
		return c.Content, nil
	}
	if c.IsText {
		text := make([]byte, c.Size)
		if _, err := v.spool.ReadAt(text, c.offset); err != nil {
			return c.Content, err
		}
		again := textContent(c.Label, c.MIME, string(text), secrets)
		again.Masked += c.Masked
		c.content = again
	}
	return c.Content, update.Keep(c.Content, c.write)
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

// checkOwner refuses a baseline that is another server's, or that this one would empty.
func (s *sweep) checkOwner(old *baseline.Baseline) error {
	listedNow, listedThen, inCommon := 0, 0, 0
	entries := s.catalogue.rekeyed(old.Entries, s.secrets)
	for key := range entries {
		if key.Subject != callSubject {
			listedThen++
		}
	}
	for _, listing := range s.listings {
		for _, entry := range listing.Entries {
			key := baseline.Key{Subject: entry.Kind.String(), ID: entry.ID}
			listedNow++
			if _, wasThere := entries[cmp.Or(s.catalogue.keys[key], key)]; wasThere {
				inCommon++
			}
		}
	}
	const advice = "Name another folder, or delete that one first"
	switch isNamed := old.Server != ""; {
	case isNamed && old.Server != s.name:
		return fmt.Errorf("%w: %s is of the server %q, and this is %q. "+advice, ErrWrongBaseline, old.Folder,
			old.Server, s.name)
	case listedThen == 0:
		return nil
	case listedNow == 0:
		return fmt.Errorf("%w: the server lists nothing, which would empty %s", ErrWrongBaseline, old.Folder)
	case inCommon == 0, !isNamed && 2*inCommon < min(listedNow, listedThen):
		return fmt.Errorf("%w: %s seems to be of another server, since this one lists %d of its %s. "+advice,
			ErrWrongBaseline, old.Folder, inCommon, render.Count(listedThen, "item"))
	}
	return nil
}

// save writes the baseline. What this sweep did not cover, or failed to read, stays as it now is on disk.
func (s *sweep) save() error {
	if s.SaveTo == nil {
		return nil
	}
	err := s.saver.err
	if err == nil {
		err = s.update()
	}
	if err != nil && !errors.Is(err, ErrWrongBaseline) {
		return &result.Failure{Cause: "The baseline was not saved: " + err.Error() + "."}
	}
	return err
}

func (s *sweep) update() error {
	update, err := baseline.BeginUpdate(s.SaveTo.Folder)
	if err != nil {
		return err
	}
	defer update.Close()
	if err := s.checkOwner(update.Baseline); err != nil {
		return err
	}
	entries := s.catalogue.rekeyed(update.Entries, s.secrets)
	maps.DeleteFunc(entries, func(key baseline.Key, entry baseline.Entry) bool {
		// Version 1 kept a call that had failed, with a content of this label.
		isFailure := slices.ContainsFunc(entry.Contents, func(c baseline.Content) bool { return c.Label == "isError" })
		return isFailure || s.covers(key) && !s.catalogue.definitions[key].Exists()
	})
	for key, definition := range s.catalogue.definitions {
		entry := entries[key]
		entry.Key, entry.Definition = key, definition
		entries[key] = entry
	}
	for key, contents := range s.saver.read {
		entry := baseline.Entry{Key: key, Definition: entries[key].Definition, WasRead: true}
		for _, c := range contents {
			kept, err := s.saver.write(update, c, s.secrets)
			if err != nil {
				return err
			}
			entry.Contents = append(entry.Contents, kept)
		}
		entries[key] = entry
	}
	return update.Save(s.name, entries)
}
