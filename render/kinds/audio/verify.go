package audio

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/mewkiz/flac"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/result"
)

const isCut = doc.Damage("it has less sound than its header says")

// Verify implements doc.Verifier.
func Verify(ctx context.Context, source doc.Source, _ *doc.Env, effort doc.Effort) (result.Depth, error) {
	return doc.Verify(ctx, source, func(r doc.Reader) (result.Depth, error) {
		head := make([]byte, 12)
		_, _ = r.ReadAt(head, afterID3(r)) // bytes that are missing stay zero, and so fail the comparison
		isFLAC, isWAV := source.MIME == "audio/flac", source.MIME == "audio/wav"
		switch {
		case source.MIME == "audio/mpeg":
			return result.Walked, verifyMP3(r)
		case isFLAC && string(head[:4]) != "fLaC", isWAV && string(head[8:]) != "WAVE":
			return "", doc.Damage("it does not start as " + source.MIME + " must")
		case isWAV && string(head[:4]) != "RIFF":
			return "", errors.New("it is a variant of WAV that is not read")
		case isFLAC && effort.IsThorough:
			return result.Decoded, decodeAllFLAC(r)
		}
		c, err := readers[source.MIME](r)
		switch {
		case err != nil:
			return "", err
		case c.isCut:
			return "", isCut
		case isFLAC && c.isSampled:
			return "", doc.PastLimit("only some of its frames were decoded")
		}
		return result.Walked, nil
	})
}

func decodeAllFLAC(r doc.Reader) error {
	stream, err := flac.New(r)
	if err != nil {
		return err
	}
	declared, decoded := stream.Info.NSamples, uint64(0)
	for declared == 0 || decoded < declared { // a tag may follow
		f, err := stream.ParseNext()
		switch {
		case err == nil:
			decoded += uint64(f.BlockSize)
		case declared == 0 && errors.Is(err, io.EOF):
			return nil
		case strings.Contains(err.Error(), "checksum mismatch"):
			return doc.Damage("a frame of its sound does not match its checksum")
		default:
			return err
		}
	}
	return nil
}

// verifyMP3 does not decode, since the decoder knows only some of the layers and rates.
func verifyMP3(r doc.Reader) error {
	start := afterID3(r)
	if start >= r.Size() {
		return doc.ErrTruncated
	}
	if _, cut := inspectMP3(r); cut {
		return isCut
	}
	head := make([]byte, 64<<10)
	n, _ := r.ReadAt(head, start)
	for at := range n - 1 {
		if head[at] == 0xff && head[at+1]&0xe0 == 0xe0 {
			return walkMP3(r, start+int64(at))
		}
	}
	if n == len(head) { // it may have a long run of padding, or a second tag
		return errors.New("no frame of sound is near its start")
	}
	return doc.Damage("it has no frame of sound")
}

// walkMP3 goes from frame to frame. Players forgive junk and a cut last frame, so those are no certain damage.
func walkMP3(r doc.Reader, at int64) error {
	in := bufio.NewReaderSize(io.NewSectionReader(r, at, r.Size()), 64<<10)
	for {
		header, err := in.Peek(4)
		if len(header) == 0 && errors.Is(err, io.EOF) {
			return nil
		}
		if len(header) == 4 && strings.Contains("TAG APE LYR ID3 ", string(header[:3])+" ") {
			return nil // tags follow the sound
		}
		size := mp3FrameBytes(header)
		if size == 0 {
			return fmt.Errorf("its frames could be followed only to byte %s", render.Comma(int(at)))
		}
		if skipped, _ := in.Discard(size); skipped < size {
			return errors.New("its last frame is not whole, so it may be cut short")
		}
		at += int64(size)
	}
}

// mp3FrameBytes returns the size of the Layer III frame that has a header, or 0 for anything else.
func mp3FrameBytes(header []byte) int {
	const mpeg1, mpeg2, mpeg25, layer3 = 3, 2, 0, 1
	if len(header) < 4 || header[0] != 0xff || header[1]&0xe0 != 0xe0 || header[1]>>1&3 != layer3 {
		return 0
	}
	rate := [4]int{44100, 48000, 32000}[header[2]>>2&3]
	samples := 576
	kilobits := [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	switch header[1] >> 3 & 3 {
	case mpeg1:
		samples = 1152
		kilobits = [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	case mpeg2:
		rate /= 2
	case mpeg25:
		rate /= 4
	default:
		return 0
	}
	bitRate, padding := 1000*kilobits[header[2]>>4], int(header[2]>>1&1)
	if rate == 0 || bitRate == 0 {
		return 0
	}
	return samples/8*bitRate/rate + padding
}
