package doc

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"mime"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mcploupe/result"
	"mcploupe/result/lazy"
)

// A Source is a saved file or a text part.
type Source struct {
	Name string // a URI or a path, for its extension
	MIME string // without parameters; may be empty for text
	Size int64
	Path string // empty for text

	charset string
	text    string
	id      string
}

// FromFile returns the source for a saved file. declaredMIME may name its charset.
func FromFile(file *result.File, uri, declaredMIME string) Source {
	_, parameters, _ := mime.ParseMediaType(declaredMIME)
	return Source{
		Name:    cmp.Or(uri, file.Path),
		MIME:    file.MIME,
		Size:    file.Size,
		Path:    file.Path,
		charset: parameters["charset"],
		id:      file.SHA256,
	}
}

// FromText returns the source for a text part.
func FromText(text, uri, declaredMIME string) Source {
	essence, _, _ := mime.ParseMediaType(declaredMIME)
	return Source{Name: uri, MIME: essence, Size: int64(len(text)), text: text}
}

// ID is the same for sources with the same content.
func (s Source) ID() string {
	if s.id == "" {
		return fmt.Sprintf("%x", sha256.Sum256([]byte(s.text)))
	}
	return s.id
}

// A Reader reads a source. Once its context has ended every read fails, which is what stops a decoder.
type Reader struct {
	*io.SectionReader
	io.Closer
}

// Open returns a reader of the source's bytes.
func (s Source) Open(ctx context.Context) (Reader, error) {
	if s.Path == "" {
		return Reader{
			io.NewSectionReader(interruptible{ctx, strings.NewReader(s.text)}, 0, s.Size), io.NopCloser(nil),
		}, nil
	}
	file, err := os.Open(s.Path)
	if err != nil {
		return Reader{}, err
	}
	return Reader{io.NewSectionReader(interruptible{ctx, file}, 0, s.Size), file}, nil
}

type interruptible struct {
	ctx    context.Context
	reader io.ReaderAt
}

func (r interruptible) ReadAt(p []byte, offset int64) (int, error) {
	if r.ctx.Err() != nil {
		return 0, context.Cause(r.ctx)
	}
	return r.reader.ReadAt(p, offset)
}

// Read runs use on a reader of the source. It puts an early end of the file into words.
func Read[T any](ctx context.Context, s Source, use func(Reader) (T, error)) (T, error) {
	reader, err := s.Open(ctx)
	if err != nil {
		var none T
		return none, err
	}
	defer func() { _ = reader.Close() }()
	value, err := use(reader)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = ErrTruncated
	}
	return value, err
}

// ErrTruncated is the error for a file that ends too soon.
var ErrTruncated = errors.New("the file is cut short")

// Text is a source as text.
type Text struct {
	Content string
	// IsCut is set if the file is longer, and Content its first lines.
	IsCut bool
	// Warning says what is missing or wrong, if anything.
	Warning string
	// BadEncoding is a BadEncoding, or nil.
	BadEncoding error
}

var charsetInMarkup = lazy.Regexp(`(?i)<(?:\?xml[^>]*encoding|meta[^>]*charset)\s*=\s*["']?([\w-]+)`)

// ReadText decodes a file by its byte-order mark or declared charset, or else
// as UTF-8. It reads no more than limit bytes. A text part is already decoded, and whole.
func (s Source) ReadText(ctx context.Context, limit int64) (Text, error) {
	if s.Path == "" {
		return Text{Content: strings.TrimPrefix(s.text, "\ufeff")}, nil
	}
	raw, err := Read(ctx, s, func(r Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, limit)) })
	if err != nil {
		return Text{}, err
	}
	label := cmp.Or(s.charset, "utf-8")
	declared := charsetInMarkup().FindSubmatch(raw[:min(len(raw), 1024)])
	if declared != nil && s.charset == "" && strings.Contains(s.MIME, "ml") {
		label = string(declared[1])
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return Text{}, fmt.Errorf("the charset %q is unknown", label)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), raw)
	text := Text{Content: string(decoded), IsCut: s.Size > limit}
	if text.IsCut {
		text.Content = text.Content[:cmp.Or(strings.LastIndexByte(text.Content, '\n')+1, len(text.Content))]
		text.Warning = fmt.Sprintf("Only the first %d MiB are shown.", limit>>20)
	} else if strings.ContainsRune(text.Content, utf8.RuneError) && !utf8.Valid(raw) {
		text.Warning = "Some bytes are not " + label + ", and show as \ufffd. Declare the charset, as in " + s.MIME +
			"; charset=windows-1252."
		text.BadEncoding = BadEncoding(text.Warning)
	}
	return text, err
}

var extension = lazy.Regexp(`[^/]/[^?#]*?(\.\w{1,10})(?:[?#].*)?$`)

// Extension returns the extension of the source's name, in lower case, or "".
func (s Source) Extension() string {
	if match := extension().FindStringSubmatch(s.Name); match != nil {
		return strings.ToLower(match[1])
	}
	return ""
}
