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
	"mcploupe/result/secret"
)

// A content is one text or file of a result.
type content struct {
	baseline.Content
	text string
	file *result.File
	// sumAsSent is its SHA-256 before any masking.
	sumAsSent string
}

// contentsOf takes a result apart, with its secrets masked. The error is for a blob that we failed to keep.
func contentsOf(r *result.Result, secrets *secret.Set) (contents []content, lost error) {
	addText := func(label, mime, text string) { contents = append(contents, textContent(label, mime, text, secrets)) }
	addBinary := func(label string, binary *result.Binary) {
		switch file := binary.File; {
		case file != nil:
			_, extension, _ := strings.Cut(filepath.Base(file.Path), ".")
			contents = append(contents, content{
				Content: baseline.Content{
					Label:  label,
					MIME:   file.MIME,
					Size:   file.Size,
					SHA256: file.SHA256,
					File:   file.SHA256 + "." + extension,
				},
				file:      file,
				sumAsSent: file.SHA256,
			})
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
			addText(label, "application/json", part.Fields.Raw())
		}
	}
	if r.Structured.Exists() {
		addText("structuredContent", "application/json", r.Structured.Raw())
	}
	for _, attachment := range r.Attachments {
		addBinary(string(attachment.Path), attachment.Binary)
	}
	return contents, lost
}

func textContent(label, mime, text string, secrets *secret.Set) content {
	counting := secrets.Counting()
	masked := counting.Text(text)
	sum := fmt.Sprintf("%x", sha256.Sum256([]byte(masked)))
	sumAsSent := sum
	if masked != text {
		sumAsSent = fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
	}
	return content{text: masked, sumAsSent: sumAsSent, Content: baseline.Content{
		Label:  label,
		MIME:   mime,
		IsText: true,
		Size:   int64(len(masked)),
		SHA256: sum,
		File:   sum + ".txt",
		Masked: counting.Count(),
	}}
}

// sumOf returns the SHA-256 of a lone content, or else one of all their sums.
func sumOf(contents []content, sum func(content) string) string {
	if len(contents) <= 1 {
		return sum(append(contents, content{})[0])
	}
	all := sha256.New()
	for _, c := range contents {
		_, _ = io.WriteString(all, sum(c)) // cannot fail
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
