package picture

import (
	"image"
	"image/color"

	"mcploupe/render"
)

// HalfBlocks draws an image with two pixels in each cell, as large as fits.
// Without colour it draws shades, one to a cell.
func HalfBlocks(source image.Image, room render.Size, colour bool) render.Lines {
	size := fit(source.Bounds().Size(), image.Pt(max(room.Width, 1), 2*max(room.Height, 1)))
	pixels := Scale(source, source.Bounds(), size.X, size.Y)
	onChequerboard(pixels, 2)
	lines := make(render.Lines, (size.Y+1)/2)
	for row := range lines {
		for x := range size.X {
			upper, lower := pixels.RGBAAt(x, 2*row), pixels.RGBAAt(x, 2*row+1) // transparent below an odd height
			if colour {
				lines[row] = append(lines[row], render.Coloured("▀", upper, lower))
			} else {
				lines[row] = append(lines[row], render.Text(render.Plain, shade(upper)))
			}
		}
	}
	return lines
}

func shade(c color.RGBA) string {
	shades := []string{" ", "░", "▒", "▓", "█"}
	return shades[int(color.GrayModel.Convert(c).(color.Gray).Y)*len(shades)/256]
}
