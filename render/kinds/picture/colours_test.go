package picture

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"testing"

	"mcploupe/render/doc"
)

// fax returns a Group 4 TIFF of eight pixels in a row, which are all zero.
func fax(photometric uint16) []byte {
	const short, dataAt = 3, 8 + 2 + 8*12 + 4
	data := []byte{0x80, 0x08, 0x00, 0x80} // one line like the blank one above it, and the end of the block
	file := []byte("II*\x00\x08\x00\x00\x00\x08\x00")
	for _, entry := range [][2]uint16{
		{256, 8}, {257, 1}, {258, 1}, {259, 4}, {262, photometric}, {273, dataAt}, {278, 1}, {279, 4},
	} {
		file, _ = binary.Append(file, binary.LittleEndian, []uint16{entry[0], short, 1, 0, entry[1], 0})
	}
	return slices.Concat(file, make([]byte, 4), data)
}

func TestAFaxIsNoNegative(t *testing.T) {
	const whiteIsZero, blackIsZero = 0, 1
	for photometric, want := range map[uint16]uint8{whiteIsZero: 255, blackIsZero: 0} {
		source := doc.FromText(string(fax(photometric)), "", "image/tiff")
		bitmap, err := load(t.Context(), source, &doc.Env{MaxPixels: 100}, 100)
		if err != nil {
			t.Fatal(err)
		}
		if got := color.GrayModel.Convert(bitmap.Image.At(3, 0)).(color.Gray).Y; got != want {
			t.Errorf("with photometric %d, zero is %d", photometric, got)
		}
	}
}

func TestVideoLevelsAreWidened(t *testing.T) {
	// White, black and red, as BT.601 has them.
	picture := &image.YCbCr{
		Y: []uint8{235, 16, 81}, Cb: []uint8{128, 128, 90}, Cr: []uint8{128, 128, 240},
		YStride: 3, CStride: 3, Rect: image.Rect(0, 0, 3, 1),
	}
	widenRange(picture)
	for x, want := range []color.RGBA{{255, 255, 255, 255}, {0, 0, 0, 255}, {254, 0, 0, 255}} {
		if got := color.RGBAModel.Convert(picture.At(x, 0)); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
