package audio

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"mcploupe/render/doc"
)

const (
	wavPCM, wavFloat, wavALaw, wavMuLaw, wavExtensible = 1, 3, 6, 7, 0xfffe
	// wavWindow is how many bytes are looked at in each slice.
	wavWindow = 64 << 10
)

var little = binary.LittleEndian

func readWAV(r doc.Reader) (*clip, error) {
	header := make([]byte, 12)
	if _, err := r.ReadAt(header, 0); err != nil {
		return nil, err
	}
	if string(header[8:]) != "WAVE" {
		return nil, errors.New("the bytes are not WAV")
	}
	var format []byte
	for at := int64(12); ; {
		if _, err := r.ReadAt(header[:8], at); err != nil {
			return nil, err
		}
		size := int64(little.Uint32(header[4:]))
		at += 8
		switch string(header[:4]) {
		case "fmt ":
			format = make([]byte, 26)
			if _, err := r.ReadAt(format[:min(size, 26)], at); err != nil {
				return nil, err
			}
		case "data":
			if format == nil {
				return nil, errors.New("the sound comes before its format")
			}
			return readSamples(r, format, at, size)
		}
		at += size + size%2
	}
}

func readSamples(r doc.Reader, format []byte, start, size int64) (*clip, error) {
	c := &clip{channels: int(little.Uint16(format[2:])), rate: int(little.Uint32(format[4:]))}
	encoding, width := little.Uint16(format), (int(little.Uint16(format[14:]))+7)/8
	if encoding == wavExtensible {
		encoding = little.Uint16(format[24:])
	}
	// A program that streams its output cannot know the size, and writes 0 or nearly the most there is.
	available, isUnknown := r.Size()-start, size == 0 || size >= math.MaxInt32-0xffff
	if isUnknown || size > available {
		size, c.isCut = available, !isUnknown
	}
	sample := sampleReader(encoding, width)
	if sample == nil && c.isCut {
		return nil, io.ErrUnexpectedEOF
	}
	if sample == nil || c.channels == 0 || c.rate == 0 {
		return nil, fmt.Errorf("its sound is in a format that is not supported (encoding %d, %d bits)",
			encoding, 8*width)
	}
	frameSize := int64(width * c.channels)
	c.frames = size / frameSize
	c.isSampled = size > slices*wavWindow
	buffer := make([]byte, max(wavWindow, frameSize))
	for slice := range int64(slices) {
		first := slice * c.frames / slices
		window := buffer[:frameSize*min((slice+1)*c.frames/slices-first, int64(len(buffer))/frameSize)]
		if _, err := r.ReadAt(window, start+first*frameSize); err != nil && len(window) > 0 {
			return nil, err
		}
		peak := 0.0
		for at := 0; at < len(window); at += width {
			peak = max(peak, math.Abs(sample(window[at:at+width])))
		}
		c.note(first+int64(len(window))/frameSize/2, peak)
	}
	return c, nil
}

// sampleReader returns a function from a sample's bytes to its size between -1 and 1, or nil.
func sampleReader(encoding uint16, width int) func([]byte) float64 {
	switch {
	case encoding == wavPCM && width == 1:
		return func(b []byte) float64 { return (float64(b[0]) - 128) / 128 }
	case encoding == wavPCM && width >= 2 && width <= 4: // the top 16 bits are plenty
		return func(b []byte) float64 { return float64(int16(little.Uint16(b[width-2:]))) / (1 << 15) }
	case encoding == wavFloat && width == 4:
		return func(b []byte) float64 { return float64(math.Float32frombits(little.Uint32(b))) }
	case encoding == wavFloat && width == 8:
		return func(b []byte) float64 { return math.Float64frombits(little.Uint64(b)) }
	case (encoding == wavALaw || encoding == wavMuLaw) && width == 1:
		// Both are a small float: three bits of exponent and four of mantissa, partly inverted.
		inverted := map[uint16]byte{wavALaw: 0x55, wavMuLaw: 0xff}[encoding]
		return func(b []byte) float64 {
			code := b[0] ^ inverted
			return float64((16+int(code&15))<<(code>>4&7)-16) / 4096
		}
	}
	return nil
}
