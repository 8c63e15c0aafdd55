package sweep

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"mcploupe/app"
	"mcploupe/persist/baseline"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// A content is one text or file of a result.
type content struct {
	baseline.Content
	text string
	file *result.File
}

// contentsOf takes a result apart, with its secrets masked. The error is for a blob that we failed to keep.
func contentsOf(r *result.Result, secrets *secret.Set) (contents []content, lost error) {
	addText := func(label, mime, text string) {
		text = secrets.Text(text)
		sum := fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
		contents = append(contents, content{Content: baseline.Content{Label: label, MIME: mime, IsText: true, Size: int64(len(text)), SHA256: sum, File: sum + ".txt"}, text: text})
	}
	addBinary := func(label string, binary *result.Binary) {
		switch file := binary.File; {
		case file != nil:
			_, extension, _ := strings.Cut(filepath.Base(file.Path), ".")
			contents = append(contents, content{Content: baseline.Content{Label: label, MIME: file.MIME, Size: file.Size, SHA256: file.SHA256, File: file.SHA256 + "." + extension}, file: file})
		case binary.IsBadBase64:
			addText(label, "", "(not base64)")
		default:
			lost = binary.Err
		}
	}
	for i, part := range r.Parts {
		switch label := secrets.Text(cmp.Or(part.URI, fmt.Sprint("content ", i))); {
		case part.Binary != nil:
			addBinary(label, part.Binary)
		case part.Text.Exists():
			addText(label, part.MIME, part.Text.Str())
		default:
			addText(label, "application/json", part.Fields.Raw())
		}
	}
	if r.Structured.Exists() {
		addText("structuredContent", "application/json", r.Structured.Raw())
	}
	for _, attachment := range r.Attachments {
		addBinary(string(attachment.Path), attachment.Binary)
	}
	if r.IsError {
		addText("isError", "", "true")
	}
	return contents, lost
}

// sumOf returns the SHA-256 of a lone content, or else one of all their sums.
func sumOf(contents []content) string {
	if len(contents) <= 1 {
		return append(contents, content{})[0].SHA256
	}
	all := sha256.New()
	for _, c := range contents {
		_, _ = io.WriteString(all, c.SHA256) // cannot fail
	}
	return fmt.Sprintf("%x", all.Sum(nil))
}

func (c content) write(w io.Writer) error {
	if c.IsText {
		_, err := io.WriteString(w, c.text)
		return err
	}
	file, err := os.Open(c.file.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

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
