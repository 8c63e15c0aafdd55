package audio

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/mewkiz/flac"
	"github.com/mewkiz/flac/frame"

	"mcploupe/render/doc"
)

const (
	// maxWholeFLAC is the size up to which every frame is decoded.
	maxWholeFLAC = 4 << 20
	// flacWindow is how far to look for a frame in each slice.
	flacWindow = 64 << 10
)

func readFLAC(r doc.Reader) (*clip, error) {
	stream, err := flac.New(r)
	if err != nil {
		return nil, err
	}
	info := stream.Info
	c := &clip{rate: int(info.SampleRate), channels: int(info.NChannels), frames: int64(info.NSamples)}
	// A stream that was written to a pipe does not know its length, so the peaks wait until it is known.
	type peak struct {
		frame int64
		level float64
	}
	var peaks []peak
	var decodedTo int64
	noteFrame := func(f *frame.Frame) {
		first := int64(f.Num)
		if f.HasFixedBlockSize {
			first *= int64(info.BlockSizeMax)
		}
		decodedTo = max(decodedTo, first+int64(f.BlockSize))
		const step = 64
		for at := 0; at < int(f.BlockSize); at += step {
			var loudest int32
			for _, channel := range f.Subframes {
				for _, sample := range channel.Samples[at:min(at+step, len(channel.Samples))] {
					loudest = max(loudest, sample, -sample)
				}
			}
			peaks = append(peaks, peak{first + int64(at), float64(loudest) / float64(int64(1)<<(info.BitsPerSample-1))})
		}
	}
	if r.Size() <= maxWholeFLAC {
		for f, err := stream.ParseNext(); err == nil && len(peaks) < 1<<20; f, err = stream.ParseNext() {
			noteFrame(f)
		}
	} else {
		c.isSampled = true
		sampleFLAC(r, noteFrame)
	}
	if decodedTo == 0 || c.rate == 0 {
		return nil, errors.New("it has no sound that can be decoded")
	}
	c.isCut = decodedTo < c.frames && len(peaks) < 1<<20
	if c.frames == 0 {
		c.frames = decodedTo
	}
	var known [slices]bool
	for _, p := range peaks {
		c.note(p.frame, p.level)
		known[min(p.frame*slices/c.frames, slices-1)] = true
	}
	for i := 1; int64(i) < min(decodedTo*slices/c.frames, slices); i++ {
		if !known[i] { // between two samples
			c.peaks[i] = c.peaks[i-1]
		}
	}
	return c, nil
}

// sampleFLAC decodes one frame at each of many places, and then those at the
// end. A frame is found by its sync code, and proved by its checksums.
func sampleFLAC(r doc.Reader, noteFrame func(*frame.Frame)) {
	window := make([]byte, flacWindow)
	search := func(start int64, all bool) {
		n, _ := r.ReadAt(window, start)
		for at := 0; ; at++ {
			skip := bytes.IndexByte(window[at:n], 0xff)
			at += skip
			if skip < 0 || at+1 >= n {
				return
			}
			if window[at+1]&0xfe != 0xf8 {
				continue
			}
			if f := parseFrame(io.NewSectionReader(r, start+int64(at), r.Size())); f != nil {
				noteFrame(f)
				if !all {
					return
				}
			}
		}
	}
	for slice := range int64(slices) {
		search(slice*r.Size()/slices, false)
	}
	search(r.Size()-flacWindow, true)
}

// parseFrame returns nil for bytes that only look like a frame, on which the decoder may panic.
func parseFrame(r io.Reader) (parsed *frame.Frame) {
	defer func() { _ = recover() }()
	if f, err := frame.Parse(bufio.NewReader(r)); err == nil {
		parsed = f
	}
	return parsed
}
