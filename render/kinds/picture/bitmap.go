package picture

import "image"

// An orientation is an EXIF value from 1 to 8: how the stored pixels are to be turned and mirrored.
type orientation int

const upright orientation = 1

// steps returns what takes a point of the picture as shown to the stored pixels: first the swap, then the flips.
func (o orientation) steps() (swap, flipX, flipY bool) {
	return o >= 5, o == 2 || o == 3 || o == 7 || o == 8, o == 3 || o == 4 || o == 6 || o == 7
}

// A Bitmap is decoded pixels.
type Bitmap struct {
	Image image.Image
	// Warning says what could not be drawn, if anything.
	Warning string
	metadata
}

// Bytes implements doc.Sized.
func (b *Bitmap) Bytes() int {
	switch decoded := b.Image.(type) {
	case *image.YCbCr:
		return len(decoded.Y) + 2*len(decoded.Cb)
	case *image.RGBA64, *image.NRGBA64:
		return 8 * b.size().X * b.size().Y
	}
	return 4 * b.size().X * b.size().Y
}

// size returns the size as shown.
func (b *Bitmap) size() image.Point {
	size := b.Image.Bounds().Size()
	if swap, _, _ := b.orientation.steps(); swap {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// crop returns an area of the picture as shown, at a new size. It is turned last, when it is small.
func (b *Bitmap) crop(area image.Rectangle, size image.Point) *image.RGBA {
	swap, flipX, flipY := b.orientation.steps()
	stored, storedSize := b.Image.Bounds(), size
	if swap {
		area = image.Rect(area.Min.Y, area.Min.X, area.Max.Y, area.Max.X)
		storedSize = image.Pt(size.Y, size.X)
	}
	if flipX {
		area.Min.X, area.Max.X = stored.Dx()-area.Max.X, stored.Dx()-area.Min.X
	}
	if flipY {
		area.Min.Y, area.Max.Y = stored.Dy()-area.Max.Y, stored.Dy()-area.Min.Y
	}
	scaled := scale(b.Image, area.Add(stored.Min), storedSize)
	if b.orientation <= upright {
		return scaled
	}
	turned := image.NewRGBA(image.Rectangle{Max: size})
	for y := range storedSize.Y {
		for x := range storedSize.X {
			to := image.Pt(x, y)
			if flipX {
				to.X = storedSize.X - 1 - x
			}
			if flipY {
				to.Y = storedSize.Y - 1 - y
			}
			if swap {
				to.X, to.Y = to.Y, to.X
			}
			turned.SetRGBA(to.X, to.Y, scaled.RGBAAt(x, y))
		}
	}
	return turned
}
