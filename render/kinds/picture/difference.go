package picture

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"

	"mcploupe/render/doc"
)

// lossyTolerance is how far decoders of one lossy file may disagree, out of 255.
const lossyTolerance = 3

// A Difference is how one picture departs from another.
type Difference struct {
	// Share is that of the pixels which differ, over the area that the two cover together.
	Share         float64
	Before, After image.Point
	// Image is the later picture, faded, with those pixels in red.
	Image image.Image
}

// Compare decodes two still pictures, and compares them as they are shown.
func Compare(ctx context.Context, before, after doc.Source, maxPixels int64) (Difference, error) {
	var shown [2]*image.RGBA
	tolerance := 0
	for i, source := range []doc.Source{before, after} {
		bitmap, err := doc.Read(ctx, source, func(r doc.Reader) (*Bitmap, error) {
			return decode(r, formats[source.MIME], maxPixels)
		})
		if err != nil {
			return Difference{}, err
		} else if bitmap.frames > 1 {
			return Difference{}, errors.New("only the first of its frames could be compared")
		}
		model := bitmap.Image.ColorModel()
		if model == color.Gray16Model || model == color.RGBA64Model || model == color.NRGBA64Model {
			return Difference{}, errors.New("only 8 of its 16 bits could be compared")
		}
		if _, isLossy := bitmap.Image.(*image.YCbCr); isLossy || source.MIME == "image/jpeg" {
			tolerance = lossyTolerance
		}
		shown[i] = bitmap.upright()
	}
	a, b := shown[0], shown[1]
	area := a.Rect.Union(b.Rect)
	if err := checkSize(area.Size(), maxPixels); err != nil {
		return Difference{}, err
	}
	const greys = 32
	palette := color.Palette{color.RGBA{0xe0, 0x10, 0x30, 0xff}}
	for level := range greys {
		palette = append(palette, color.Gray{uint8(0xff - 3*level)})
	}
	marked, changed := image.NewPaletted(area, palette), 0
	far := func(x, y uint8) bool { return max(int(x)-int(y), int(y)-int(x)) > tolerance }
	for y := 0; y < area.Dy() && ctx.Err() == nil; y++ {
		for x := range area.Dx() {
			was, is, at := a.RGBAAt(x, y), b.RGBAAt(x, y), image.Pt(x, y)
			if at.In(a.Rect) != at.In(b.Rect) || far(was.R, is.R) || far(was.G, is.G) || far(was.B, is.B) ||
				far(was.A, is.A) {
				changed++
			} else {
				marked.SetColorIndex(x, y, 1+uint8((3*int(is.A)-int(is.R)-int(is.G)-int(is.B))*greys/(3*0x100)))
			}
		}
	}
	return Difference{float64(changed) / float64(area.Dx()*area.Dy()), a.Rect.Size(), b.Rect.Size(), marked}, ctx.Err()
}

func (b *Bitmap) upright() *image.RGBA {
	whole := image.Rectangle{Max: b.size()}
	if b.orientation > upright {
		return b.crop(whole, b.size())
	}
	pixels := image.NewRGBA(whole)
	draw.Draw(pixels, whole, b.Image, b.Image.Bounds().Min, draw.Src)
	return pixels
}

// Still returns the viewer's first page, no larger than a box.
func (v *Viewer) Still(ctx context.Context, box image.Point) (*image.RGBA, error) {
	bitmap, err := v.subject.Draw(ctx, 0, box)
	if err != nil {
		return nil, err
	}
	whole := bitmap.size()
	factor := min(1, float64(box.X)/float64(whole.X), float64(box.Y)/float64(whole.Y))
	return bitmap.crop(image.Rectangle{Max: whole},
		image.Pt(max(1, int(float64(whole.X)*factor)), max(1, int(float64(whole.Y)*factor)))), nil
}
