package sweep

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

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
	addText := func(label, mime, text string) { contents = append(contents, textContent(label, mime, text, secrets)) }
	addJSON := func(label string, value jsondoc.Value) {
		counting := secrets.Counting()
		addText(label, "application/json", counting.Value(value).Raw())
		contents[len(contents)-1].Masked += counting.Count()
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
		switch label := secrets.ForNames().Text(cmp.Or(part.URI, fmt.Sprint("content ", i))); {
		case part.Binary != nil:
			addBinary(label, part.Binary)
		case part.Text.Exists():
			addText(label, part.MIME, part.Text.Str())
		default:
			addJSON(label, part.Fields)
		}
	}
	if r.Structured.Exists() {
		addJSON("structuredContent", r.Structured)
	}
	for _, attachment := range r.Attachments {
		addBinary(string(attachment.Path), attachment.Binary)
	}
	return contents, lost
}

func textContent(label, mime, text string, secrets *secret.Set) content {
	counting := secrets.Counting()
	text = counting.Text(text)
	sum := fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
	return content{text: text, Content: baseline.Content{
		Label: label, MIME: mime, IsText: true, Size: int64(len(text)), SHA256: sum, File: sum + ".txt", Masked: counting.Count(),
	}}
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
