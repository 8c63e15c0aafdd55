package archive

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"compress/flate"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/result"
)

// Verify implements doc.Verifier. It unpacks every entry to its checksum, but does not look inside the entries.
func Verify(ctx context.Context, source doc.Source, _ *doc.Env, effort doc.Effort) (result.Depth, error) {
	return doc.Verify(ctx, source, func(r doc.Reader) (result.Depth, error) {
		switch source.MIME {
		case "application/gzip":
			return result.Walked, verifyGzip(r, effort.Unpacked)
		case "application/x-tar":
			return result.Walked, verifyTar(r)
		}
		return result.Walked, verifyZip(r, effort.Unpacked)
	})
}

func unpacksPast(budget int64) error {
	return doc.PastLimit(fmt.Sprintf("it unpacks to more than %d MiB", budget>>20))
}

// unpacking returns the damage in an error from a compressed stream, or else the error.
func unpacking(what string, err error) error {
	_, isCorrupt := errors.AsType[flate.CorruptInputError](err)
	if isCorrupt || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, zip.ErrChecksum) {
		return doc.Damage(fmt.Sprintf("%.200s does not unpack (%v)", what, err))
	}
	return err
}

func verifyGzip(r doc.Reader, budget int64) error {
	stream, err := gzip.NewReader(r)
	if errors.Is(err, gzip.ErrHeader) {
		return doc.Damage("it does not start as application/gzip must")
	} else if err != nil {
		return err
	}
	content := bufio.NewReader(r)
	_, _ = r.Seek(0, io.SeekStart) // cannot fail
	for left := budget; ; {
		if next, _ := content.Peek(2); string(next) != "\x1f\x8b" { // gzip itself forgives padding after a member
			return nil
		}
		if err := stream.Reset(content); err != nil {
			return err
		}
		stream.Multistream(false)
		n, err := io.Copy(io.Discard, io.LimitReader(stream, left))
		if err != nil {
			return unpacking("it", err)
		}
		left -= n
		if left == 0 {
			return unpacksPast(budget)
		}
	}
}

func verifyTar(r doc.Reader) error {
	archive := tar.NewReader(r)
	for range maxEntries {
		switch _, err := archive.Next(); {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, tar.ErrHeader) && followsBadHeader(r):
			return doc.Damage("the header of an entry is not valid")
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return err
		}
	}
	return doc.PastLimit("it has more than " + render.Count(maxEntries, "item"))
}

// followsBadHeader tells a header that fails its checksum from an extended one that Go refuses and tar reads.
func followsBadHeader(r doc.Reader) bool {
	const size, sumAt, sumSize = 512, 148, 8
	at, _ := r.Seek(0, io.SeekCurrent)
	header := make([]byte, size)
	if _, err := r.ReadAt(header, at-size); err != nil || at%size != 0 {
		return false
	}
	stated, _ := strconv.ParseInt(strings.Trim(string(header[sumAt:sumAt+sumSize]), " \x00"), 8, 64)
	copy(header[sumAt:], strings.Repeat(" ", sumSize))
	for _, b := range header {
		stated -= int64(b)
	}
	return stated != 0
}

func verifyZip(r doc.Reader, budget int64) error {
	const isEncrypted = 1
	directory := &rationed{r, maxDirectory}
	archive, err := zip.NewReader(directory, r.Size())
	if errors.Is(err, zip.ErrFormat) {
		return doc.Damage("it has no zip directory at its end")
	} else if err != nil {
		return err
	}
	directory.left = math.MaxInt
	var skipped error
	left := budget
	for _, file := range archive.File {
		switch {
		case file.FileInfo().IsDir():
		case file.Flags&isEncrypted != 0:
			skipped = fmt.Errorf("the entry %.200s is encrypted", file.Name)
		case file.Method != zip.Store && file.Method != zip.Deflate:
			skipped = fmt.Errorf("the entry %.200s is packed by a method that mcploupe does not have", file.Name)
		default:
			n, err := unpackEntry(file, left)
			if err != nil {
				return err
			}
			left -= n
			if left == 0 {
				return unpacksPast(budget)
			}
		}
	}
	return skipped
}

func unpackEntry(file *zip.File, limit int64) (n int64, _ error) {
	content, err := file.Open()
	if err == nil {
		n, err = io.Copy(io.Discard, io.LimitReader(content, limit))
	}
	if errors.Is(err, zip.ErrFormat) {
		return n, doc.Damage(fmt.Sprintf("the entry %.200s is not as its directory says", file.Name))
	}
	return n, unpacking("the entry "+file.Name, err)
}
