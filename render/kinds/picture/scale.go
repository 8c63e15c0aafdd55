package picture

import (
	"image"
	"image/color"
	"image/draw"
)

// scale resizes an area of an image. Shrinking averages the pixels that fall
// together, and enlarging repeats them, so that icons stay crisp.
func scale(source image.Image, area image.Rectangle, size image.Point) *image.RGBA {
	scaled := image.NewRGBA(image.Rectangle{Max: size})
	if photo, ok := source.(*image.YCbCr); ok && area.Dx() >= 2*size.X && area.Dy() >= 2*size.Y {
		shrinkYCbCr(scaled, photo, area)
		return scaled
	}
	row := image.NewRGBA(image.Rect(0, 0, area.Dx(), 1))
	copy(scaled.Pix, average(area.Size(), size, 4, func(y int) []uint8 {
		draw.Draw(row, row.Rect, source, area.Min.Add(image.Pt(0, y)), draw.Src)
		return row.Pix
	}))
	return scaled
}

// shrinkYCbCr averages a JPEG's planes as they are, and so converts only the pixels that are left.
func shrinkYCbCr(scaled *image.RGBA, photo *image.YCbCr, area image.Rectangle) {
	size, last := scaled.Rect.Size(), area.Max.Sub(image.Pt(1, 1))
	luma := average(area.Size(), size, 1, func(y int) []uint8 {
		return photo.Y[photo.YOffset(area.Min.X, area.Min.Y+y):][:area.Dx()]
	})
	corner := photo.COffset(area.Min.X, area.Min.Y)
	chromaSize := image.Pt(photo.COffset(last.X, area.Min.Y)-corner+1,
		(photo.COffset(area.Min.X, last.Y)-corner)/photo.CStride+1)
	chroma := func(plane []uint8) []uint8 {
		return average(chromaSize, size, 1, func(y int) []uint8 {
			return plane[corner+y*photo.CStride:][:chromaSize.X]
		})
	}
	blue, red := chroma(photo.Cb), chroma(photo.Cr)
	for i := range luma {
		pixel := scaled.Pix[4*i : 4*i+4]
		pixel[0], pixel[1], pixel[2] = color.YCbCrToRGB(luma[i], blue[i], red[i])
		pixel[3] = 0xff
	}
}

// average is a box filter over rows of pixels that have some number of channels.
func average(from, to image.Point, channels int, row func(y int) []uint8) []uint8 {
	out := make([]uint8, 0, to.X*to.Y*channels)
	sums := make([]uint64, from.X*channels)
	columns := make([][2]int, to.X)
	for x := range columns {
		columns[x][0], columns[x][1] = span(x, to.X, from.X)
	}
	for y := range to.Y {
		top, bottom := span(y, to.Y, from.Y)
		clear(sums)
		for sourceY := top; sourceY < bottom; sourceY++ {
			for i, value := range row(sourceY)[:len(sums)] {
				sums[i] += uint64(value)
			}
		}
		for _, column := range columns {
			count := uint64(column[1]-column[0]) * uint64(bottom-top)
			for channel := range channels {
				total := count / 2
				for i := column[0]*channels + channel; i < column[1]*channels; i += channels {
					total += sums[i]
				}
				out = append(out, uint8(total/count))
			}
		}
	}
	return out
}

// span returns the source pixels, at least one, that make up pixel i of n.
func span(i, n, sourceSize int) (from, to int) {
	from = i * sourceSize / n
	return from, max((i+1)*sourceSize/n, from+1)
}

// onChequerboard makes an image opaque, with squares of the given size showing through it.
func onChequerboard(picture *image.RGBA, square int) {
	width := picture.Rect.Dx()
	for i := 0; i < len(picture.Pix); i += 4 {
		if pixel := picture.Pix[i : i+4]; pixel[3] < 0xff {
			grey := 0xb8 + 0x28*((i/4%width/square+i/4/width/square)%2)
			behind := uint8(grey * int(0xff-pixel[3]) / 0xff)
			pixel[0], pixel[1], pixel[2], pixel[3] = pixel[0]+behind, pixel[1]+behind, pixel[2]+behind, 0xff
		}
	}
}
