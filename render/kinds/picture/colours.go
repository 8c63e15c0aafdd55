package picture

import (
	"image"
	"io"
	"math"

	"golang.org/x/image/webp"
)

// decodeWebP gives true colours. A lossy file has the levels of video, where white is 235, and the decoder
// returns those as if they were JPEG's, where it is 255.
func decodeWebP(r io.Reader) (image.Image, error) {
	decoded, err := webp.Decode(r)
	switch lossy := decoded.(type) {
	case *image.YCbCr:
		widenRange(lossy)
	case *image.NYCbCrA:
		widenRange(&lossy.YCbCr)
	}
	return decoded, err
}

func widenRange(picture *image.YCbCr) {
	widen(picture.Y, func(level float64) float64 { return (level - 16) * 255 / 219 })
	for _, chroma := range [][]uint8{picture.Cb, picture.Cr} {
		widen(chroma, func(level float64) float64 { return (level-128)*255/224 + 128 })
	}
}

func widen(levels []uint8, convert func(float64) float64) {
	var widened [256]uint8
	for level := range widened {
		widened[level] = uint8(max(0, min(math.Round(convert(float64(level))), 255)))
	}
	for i, level := range levels {
		levels[i] = widened[level]
	}
}

func invert(picture *image.Gray) {
	for i, level := range picture.Pix {
		picture.Pix[i] = ^level
	}
}
