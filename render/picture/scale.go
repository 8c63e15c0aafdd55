package picture

import (
	"image"
	"image/color"
	"image/draw"
)

// Scale resizes an area of an image. Shrinking averages the pixels that fall
// together, and enlarging repeats them, so that icons stay crisp.
func Scale(source image.Image, area image.Rectangle, width, height int) *image.RGBA {
	scaled := image.NewRGBA(image.Rect(0, 0, width, height))
	row := image.NewRGBA(image.Rect(0, 0, area.Dx(), 1))
	sums := make([]uint32, len(row.Pix))
	for y := range height {
		top, bottom := span(y, height, area.Dy())
		clear(sums)
		for sourceY := top; sourceY < bottom; sourceY++ {
			draw.Draw(row, row.Rect, source, area.Min.Add(image.Pt(0, sourceY)), draw.Src)
			for i, value := range row.Pix {
				sums[i] += uint32(value)
			}
		}
		for x := range width {
			left, right := span(x, width, area.Dx())
			var total [4]uint64
			for i, sum := range sums[4*left : 4*right] {
				total[i%4] += uint64(sum)
			}
			count := uint64(right-left) * uint64(bottom-top)
			for channel, sum := range total {
				scaled.Pix[scaled.PixOffset(x, y)+channel] = uint8((sum + count/2) / count)
			}
		}
	}
	return scaled
}

// span returns the source pixels, at least one, that make up pixel i of n.
func span(i, n, sourceSize int) (from, to int) {
	from = i * sourceSize / n
	return from, max((i+1)*sourceSize/n, from+1)
}

// onChequerboard makes an image opaque, with squares of the given size showing through it.
func onChequerboard(picture *image.RGBA, square int) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if c := picture.RGBAAt(x, y); c.A < 0xff {
				grey := 0xa0 + 0x30*((x/square+y/square)%2)
				behind := uint8(grey * int(0xff-c.A) / 0xff)
				picture.SetRGBA(x, y, color.RGBA{c.R + behind, c.G + behind, c.B + behind, 0xff})
			}
		}
	}
}

// fit returns the largest size of the same proportions inside a box.
func fit(size, box image.Point) image.Point {
	if size.X*box.Y > size.Y*box.X {
		return image.Pt(box.X, max(1, (size.Y*box.X+size.X/2)/size.X))
	}
	return image.Pt(max(1, (size.X*box.Y+size.Y/2)/size.Y), box.Y)
}
