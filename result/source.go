package result

import (
	"strings"

	"mcploupe/result/jsondoc"
)

// Blobs is the binary content that was taken out of a result as it arrived.
// Each blob left a placeholder string behind.
type Blobs interface {
	// Within reports whether v is, or contains, a placeholder.
	Within(v jsondoc.Value) bool
	// IsDataURI reports whether the placeholder stands for a data: URI that is
	// a value of its own, and not the bytes of the object around it.
	IsDataURI(placeholder jsondoc.Value) bool
	// Save gives the blob its file, named after source.
	Save(placeholder jsondoc.Value, source, declaredMIME string) *Binary
}

// A Source is a result as it arrived, with a placeholder for each blob, and
// what became of those blobs. As Blobs, it saves nothing again.
type Source struct {
	Raw      jsondoc.Value
	Binaries map[jsondoc.Value]*Binary // by placeholder
	// Omitted gives the reason for each part that passed a limit.
	Omitted []string
	// MessageSize is that of the whole message on the wire.
	MessageSize int64
	// Masked counts the secrets that were masked in Raw when it was stored.
	Masked int
}

// Within implements Blobs.
func (s Source) Within(v jsondoc.Value) bool {
	if v.Kind() < jsondoc.Array {
		return s.Binaries[v] != nil
	}
	return len(s.Binaries) > 0 && strings.Contains(v.Raw(), PlaceholderMark)
}

// IsDataURI implements Blobs.
func (s Source) IsDataURI(placeholder jsondoc.Value) bool { return s.Binaries[placeholder].IsDataURI }

// Save implements Blobs.
func (s Source) Save(placeholder jsondoc.Value, _, _ string) *Binary { return s.Binaries[placeholder] }

// PlaceholderMark is how the JSON of every placeholder starts.
const PlaceholderMark = `"blob-`
