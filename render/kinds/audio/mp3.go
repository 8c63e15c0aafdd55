package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/hajimehoshi/go-mp3"

	"mcploupe/render/doc"
)

const (
	// The decoder always gives two channels of 16 bits.
	mp3FrameSize = 4
	// mp3Window is how many frames are decoded in each slice.
	mp3Window = 2 * 1152
)

func readMP3(r doc.Reader) (*clip, error) {
	decoder, err := mp3.NewDecoder(r)
	if err != nil {
		return nil, err
	}
	c := &clip{rate: decoder.SampleRate(), frames: decoder.Length() / mp3FrameSize}
	c.channels, c.isCut = inspectMP3(r)
	if c.frames <= 0 {
		return nil, errors.New("it has no sound")
	}
	c.isSampled = c.frames > slices*mp3Window
	window := make([]byte, mp3Window*mp3FrameSize)
	for slice, at := int64(0), int64(0); slice < slices; slice++ {
		first, end := slice*c.frames/slices, (slice+1)*c.frames/slices
		if first != at {
			// A frame draws on the ones before it, so the first after a seek are noise. A damaged one reads as silence.
			runUp := min(first, mp3Window)
			_, _ = decoder.Seek((first-runUp)*mp3FrameSize, io.SeekStart)
			_, _ = io.ReadFull(decoder, window[:runUp*mp3FrameSize])
		}
		n, _ := io.ReadFull(decoder, window[:min(end-first, mp3Window)*mp3FrameSize])
		for i := 0; i+2 <= n; i += 2 {
			c.note(first+int64(n/mp3FrameSize/2), float64(int16(little.Uint16(window[i:])))/(1<<15))
		}
		at = first + int64(n/mp3FrameSize)
	}
	return c, nil
}

// inspectMP3 reads the first frame's header, and the length that an encoder may have left behind it.
func inspectMP3(r doc.Reader) (channels int, isCut bool) {
	head, start := make([]byte, 4096), afterID3(r)
	_, _ = r.ReadAt(head, start)
	channels = 2
	for i := range len(head) - 4 {
		if head[i] == 0xff && head[i+1]&0xe0 == 0xe0 {
			if head[i+3]>>6 == 3 {
				channels = 1
			}
			break
		}
	}
	const hasFramesAndBytes = 3
	tag := max(bytes.Index(head[:64], []byte("Xing")), bytes.Index(head[:64], []byte("Info")))
	if tag >= 0 && head[tag+7]&hasFramesAndBytes == hasFramesAndBytes {
		isCut = int64(binary.BigEndian.Uint32(head[tag+12:])) > r.Size()
	}
	return channels, isCut
}

// afterID3 returns the offset past an ID3 tag at the start, if there is one.
func afterID3(r doc.Reader) int64 {
	tag := make([]byte, 10)
	_, _ = r.ReadAt(tag, 0)
	if string(tag[:3]) != "ID3" {
		return 0
	}
	return 10 + int64(tag[6])<<21 + int64(tag[7])<<14 + int64(tag[8])<<7 + int64(tag[9])
}
