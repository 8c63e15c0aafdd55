// Package archive lists the entries of zip, tar and gzip files. It extracts nothing.
package archive

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/views/table"
	"mcploupe/result/filetype"
	"mcploupe/result/jsondoc"
)

const (
	maxEntries = 100_000
	// maxUnpacked is how far a compressed stream is followed. It can be a thousand times its size.
	maxUnpacked = 512 << 20
	// maxDirectory bounds what is read of a zip file, whose reader holds every entry.
	maxDirectory = 24 << 20
)

var errEnough = errors.New("enough")

// A listing is the entries found so far.
type listing struct {
	rows [][]jsondoc.Value
	size int64
}

// listerOf returns nil for a type that is no archive. Many types, such as DOCX and JAR, are zip files.
func listerOf(mime string) func(*listing, doc.Reader) error {
	switch mime {
	case "application/gzip":
		return (*listing).gzip
	case "application/x-tar":
		return func(l *listing, r doc.Reader) error { return l.tar(r) }
	}
	if filetype.IsBuiltOn(mime, "application/zip") {
		return (*listing).zip
	}
	return nil
}

// Handles reports whether Open can read a MIME type.
func Handles(mime string) bool { return listerOf(mime) != nil }

// Open implements doc.Opener.
func Open(ctx context.Context, source doc.Source, _ *doc.Env) (*doc.Document, error) {
	l, err := doc.Read(ctx, source, func(r doc.Reader) (*listing, error) {
		l := &listing{}
		return l, listerOf(source.MIME)(l, r)
	})
	if err != nil && (l == nil || len(l.rows) == 0 || ctx.Err() != nil) {
		return nil, err
	}
	document := &doc.Document{}
	switch {
	case errors.Is(err, errEnough):
		document.Warn(fmt.Sprintf("It is listed only as far as %s entries or %s unpacked.", render.Comma(maxEntries),
			render.Bytes(maxUnpacked)))
	case err != nil:
		document.Complain("The list is incomplete", err)
	default:
		document.Facts = []string{render.Count(len(l.rows), "item"), render.Bytes(l.size) + " unpacked"}
	}
	if len(l.rows) > 0 {
		entries := table.FromRows([]string{"name", "bytes", "modified", "mode"}, l.rows)
		if err != nil {
			entries.MarkAsPart(table.Refusal("not all of the archive could be listed"))
		}
		document.Views = []doc.View{{Name: "Entries", Content: entries}}
	}
	return document, nil
}

// add lists an entry. A size below 0 is unknown, and a zero time or mode absent.
func (l *listing) add(name string, size int64, modified time.Time, mode fs.FileMode) error {
	row := make([]jsondoc.Value, 4)
	row[0] = jsondoc.NewString(render.Shortened(name, 1000))
	if size >= 0 && !mode.IsDir() {
		row[1], l.size = jsondoc.NewInt(size), l.size+size
	}
	if modified.Unix() > 0 {
		row[2] = jsondoc.NewString(modified.Format("2006-01-02 15:04"))
	}
	if mode != 0 {
		row[3] = jsondoc.NewString(mode.String())
	}
	l.rows = append(l.rows, row)
	if len(l.rows) >= maxEntries {
		return errEnough
	}
	return nil
}

func (l *listing) zip(r doc.Reader) error {
	archive, err := OpenZip(r)
	if err != nil {
		return err
	}
	for _, file := range archive.File {
		if err := l.add(file.Name, int64(file.UncompressedSize64), file.Modified, file.Mode()); err != nil {
			return err
		}
	}
	return nil
}

// OpenZip reads a zip file's directory, unless that is enormous.
func OpenZip(r doc.Reader) (*zip.Reader, error) {
	archive, err := zip.NewReader(&rationed{r, maxDirectory}, r.Size())
	if errors.Is(err, zip.ErrFormat) {
		err = errors.New("it has no zip directory at its end, so it is cut short or no zip file")
	}
	return archive, err
}

type rationed struct {
	io.ReaderAt
	left int
}

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	r.left -= len(p)
	if r.left < 0 {
		return 0, fmt.Errorf("its directory is larger than %s", render.Bytes(maxDirectory))
	}
	return r.ReaderAt.ReadAt(p, offset)
}

func (l *listing) tar(r io.Reader) error {
	for archive := tar.NewReader(r); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		name := header.Name
		if header.Linkname != "" {
			name += " → " + header.Linkname
		}
		if err := l.add(name, header.Size, header.ModTime, header.FileInfo().Mode()); err != nil {
			return err
		}
	}
}

func (l *listing) gzip(r doc.Reader) error {
	stream, err := gzip.NewReader(r)
	if err != nil {
		return err
	}
	limited := &io.LimitedReader{R: stream, N: maxUnpacked}
	content := bufio.NewReader(limited)
	const magicAt = 257
	start, _ := content.Peek(magicAt + 5)
	isTar := len(start) == magicAt+5 && string(start[magicAt:]) == "ustar"
	if isTar {
		err = l.tar(content)
	}
	size := int64(-1)
	if err == nil { // read on, so that the checksum is verified
		size, err = io.Copy(io.Discard, content)
	}
	if limited.N == 0 {
		err = errEnough
	}
	if err != nil {
		size = -1
	}
	if !isTar {
		_ = l.add(cmp.Or(stream.Name, "(no name)"), size, stream.ModTime, 0) // the first entry is never too many
	}
	return err
}
