package archive

import (
	"archive/tar"
	"archive/zip"
	"compress/flate"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"mcploupe/render/doc"
)

// Verify implements doc.Verifier, for the types that Handles and for those that are built on zip.
func Verify(ctx context.Context, source doc.Source, _ *doc.Env, effort doc.Effort) error {
	return doc.Verify(ctx, source, func(r doc.Reader) error {
		switch source.MIME {
		case "application/gzip":
			return verifyGzip(r, effort.Unpacked)
		case "application/x-tar":
			return verifyTar(r)
		}
		return verifyZip(r, effort.Unpacked)
	})
}

// unpacking returns the damage in an error from a compressed stream, or else the error.
func unpacking(what string, err error) error {
	if _, isCorrupt := errors.AsType[flate.CorruptInputError](err); isCorrupt || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, zip.ErrChecksum) {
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
	stream.Multistream(false) // gzip itself forgives padding after the first member
	_, err = io.Copy(io.Discard, io.LimitReader(stream, budget))
	return unpacking("it", err)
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
	return nil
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
	directory.left = int(min(budget, 1<<30))
	for _, file := range archive.File {
		if file.Flags&isEncrypted != 0 || file.Method != zip.Store && file.Method != zip.Deflate || file.FileInfo().IsDir() {
			continue
		}
		content, err := file.Open()
		if err == nil {
			var n int64
			n, err = io.Copy(io.Discard, io.LimitReader(content, budget))
			budget -= n
		}
		if errors.Is(err, zip.ErrFormat) {
			return doc.Damage(fmt.Sprintf("the entry %.200s is not as its directory says", file.Name))
		} else if err != nil || budget <= 0 {
			return unpacking("the entry "+file.Name, err)
		}
	}
	return nil
}
