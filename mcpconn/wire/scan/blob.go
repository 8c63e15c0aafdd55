package scan

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/dustin/go-humanize"

	"mcploupe/persist/blobs"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// placeholderPrefix opens each string left in a blob's place. It is random so
// that no server can write one.
var placeholderPrefix = result.PlaceholderMark + rand.Text() + "-"

// A blob is one base64 string being decoded into a staging file. After a
// failure it swallows the rest of its input, so that the message goes on.
type blob struct {
	decoder   decoder
	staged    *blobs.Staged
	limit     int64
	size      int64
	isDataURI bool
	err       error

	onSaved     func(*result.File) // may be nil
	saved       atomic.Pointer[result.Binary]
	isDiscarded atomic.Bool
}

func newBlob(store *blobs.Store, limit int64) *blob {
	b := &blob{limit: limit}
	b.decoder.out = writerFunc(b.store)
	b.staged, b.err = store.Stage()
	return b
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func (b *blob) store(decoded []byte) (int, error) {
	b.size += int64(len(decoded))
	if b.size > b.limit {
		return 0, blobTooLarge(b.limit)
	}
	return b.staged.Write(decoded)
}

func blobTooLarge(limit int64) error {
	return fmt.Errorf("it is larger than %s, the limit that --max-blob sets", humanize.IBytes(uint64(limit)))
}

// Write takes the next piece of the string. It never fails.
func (b *blob) Write(encoded []byte) (int, error) {
	if b.err == nil {
		_, err := b.decoder.Write(encoded)
		b.failOn(err)
	}
	return len(encoded), nil
}

func (b *blob) finish() {
	if b.err == nil {
		b.failOn(cmp.Or(b.decoder.Close(), b.staged.Close()))
	}
	b.decoder.pending, b.decoder.decoded = nil, nil
}

func (b *blob) failOn(err error) {
	if err != nil && b.err == nil {
		b.err = err
		b.discard()
	}
}

func (b *blob) discard() {
	b.isDiscarded.Store(true)
	if b.staged != nil {
		b.staged.Discard()
		b.staged = nil
	}
}

// Blobs is the staged binary content of one message. It implements
// result.Blobs; whoever receives it must call Discard in the end.
type Blobs []*blob

// add returns the placeholder for a new blob.
func (bs *Blobs) add(b *blob) []byte {
	*bs = append(*bs, b)
	return []byte(placeholderPrefix + strconv.Itoa(len(*bs)-1) + `"`)
}

func (bs Blobs) at(placeholder jsondoc.Value) *blob {
	index, _ := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(placeholder.Raw(), placeholderPrefix), `"`))
	return bs[index]
}

// Within reports whether v is, or contains, a placeholder.
func (bs Blobs) Within(v jsondoc.Value) bool {
	return len(bs) > 0 && strings.Contains(v.Raw(), placeholderPrefix)
}

// IsDataURI reports whether the placeholder stands for a data: URI of its own.
func (bs Blobs) IsDataURI(placeholder jsondoc.Value) bool { return bs.at(placeholder).isDataURI }

// Save commits the blob behind a placeholder.
func (bs Blobs) Save(placeholder jsondoc.Value, source, declaredMIME string) *result.Binary {
	b := bs.at(placeholder)
	binary := &result.Binary{
		Err:         b.err,
		IsBadBase64: errors.Is(b.err, errBadBase64),
		IsDataURI:   b.isDataURI,
		Declared:    cmp.Or(declaredMIME, b.decoder.mime),
	}
	if b.err != nil {
		b.saved.Store(binary)
		return binary
	}
	binary.File, binary.Err = b.staged.Commit(source, binary.Declared)
	if !b.isDataURI { // a data: URI is not bound by the protocol's rules
		binary.Quirks = b.decoder.quirks
	}
	b.saved.Store(binary)
	if binary.File != nil && b.onSaved != nil {
		b.onSaved(binary.File)
	}
	return binary
}

// Discard removes whatever is still staged.
func (bs Blobs) Discard() {
	for _, b := range bs {
		b.discard()
	}
}

// OnSaved has a function told of each file that the blobs become.
func (bs Blobs) OnSaved(tell func(*result.File)) {
	for _, b := range bs {
		b.onSaved = tell
	}
}

// Files returns the files that the blobs have become so far.
func (bs Blobs) Files() (files []*result.File) {
	for _, b := range bs {
		if saved := b.saved.Load(); saved != nil && saved.File != nil {
			files = append(files, saved.File)
		}
	}
	return files
}

// IsSettled reports whether each blob has been saved or discarded.
func (bs Blobs) IsSettled() bool {
	return !slices.ContainsFunc(bs, func(b *blob) bool { return b.saved.Load() == nil && !b.isDiscarded.Load() })
}

// AsLogged returns the blobs for a log: they save nothing, and tell what has become of each.
func (bs Blobs) AsLogged() result.Blobs { return loggedBlobs{bs} }

type loggedBlobs struct{ Blobs }

func (bs loggedBlobs) Save(placeholder jsondoc.Value, _, _ string) *result.Binary {
	b := bs.at(placeholder)
	notSaved := cmp.Or(b.err, fmt.Errorf("nothing has asked for these %s", humanize.Bytes(uint64(b.size))))
	return cmp.Or(b.saved.Load(), &result.Binary{Err: notSaved})
}
