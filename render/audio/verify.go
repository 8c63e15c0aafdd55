package audio

import (
	"bytes"
	"context"
	"errors"

	"mcploupe/render/doc"
)

const isCut = doc.Damage("it has less sound than its header says")

// Verify implements doc.Verifier.
func Verify(ctx context.Context, source doc.Source, _ *doc.Env, _ doc.Effort) error {
	return doc.Verify(ctx, source, func(r doc.Reader) error {
		head := make([]byte, 12)
		_, _ = r.ReadAt(head, afterID3(r)) // what is missing does not match
		switch {
		case source.MIME == "audio/mpeg":
			return verifyMP3(r)
		case source.MIME == "audio/flac" && string(head[:4]) != "fLaC", source.MIME == "audio/wav" && string(head[8:]) != "WAVE":
			return doc.Damage("it does not start as " + source.MIME + " must")
		case source.MIME == "audio/wav" && string(head[:4]) != "RIFF":
			return errors.New("it is a variant that is not read")
		}
		c, err := readers[source.MIME](r)
		if err == nil && c.isCut {
			return isCut
		}
		return err
	})
}

// verifyMP3 does not decode, since the decoder knows only some of the layers and rates.
func verifyMP3(r doc.Reader) error {
	start := afterID3(r)
	if start >= r.Size() {
		return doc.ErrTruncated
	}
	head := make([]byte, 64<<10)
	n, _ := r.ReadAt(head, start)
	if _, cut := inspectMP3(r); cut {
		return isCut
	}
	for rest, found := head[:n], true; found; _, rest, found = bytes.Cut(rest, []byte{0xff}) {
		if len(rest) < n && len(rest) > 0 && rest[0]&0xe0 == 0xe0 {
			return nil
		}
	}
	if n == len(head) { // it may have a long run of padding, or a second tag
		return nil
	}
	return doc.Damage("it has no frame of sound")
}
