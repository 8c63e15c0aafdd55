package graphics

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"strconv"
)

// bandHeight is how many rows of pixels one line of sixel characters holds.
const bandHeight = 6

// sixel encodes an image. Pixels that it does not set, below the last row, are left as they are.
func sixel(indexed *image.Paletted) string {
	size := indexed.Rect.Size()
	out := fmt.Appendf(nil, "\x1bP0;1q\"1;1;%d;%d", size.X, size.Y)
	percent := func(value uint8) int { return (int(value)*100 + 127) / 255 }
	for i, entry := range indexed.Palette {
		c := entry.(color.RGBA)
		out = fmt.Appendf(out, "#%d;2;%d;%d;%d", i, percent(c.R), percent(c.G), percent(c.B))
	}
	// Each colour is one pass over the band, with a bit for each row where it is.
	passes := make([]byte, len(indexed.Palette)*size.X)
	for top := 0; top < size.Y; top += bandHeight {
		var used [256]bool
		for row := range min(bandHeight, size.Y-top) {
			for x, index := range indexed.Pix[(top+row)*indexed.Stride:][:size.X] {
				passes[int(index)*size.X+x] |= 1 << row
				used[index] = true
			}
		}
		if top > 0 {
			out = append(out, '-')
		}
		for index := range indexed.Palette {
			if pass := passes[index*size.X:][:size.X]; used[index] {
				out = strconv.AppendInt(append(out, '#'), int64(index), 10)
				out = append(appendRuns(out, bytes.TrimRight(pass, "\x00")), '$')
				clear(pass)
			}
		}
	}
	return string(out) + "\x1b\\"
}

func appendRuns(out, pass []byte) []byte {
	for start, end := 0, 0; start < len(pass); start = end {
		for end < len(pass) && pass[end] == pass[start] {
			end++
		}
		count := end - start
		if count > 3 {
			out = strconv.AppendInt(append(out, '!'), int64(count), 10)
			count = 1
		}
		for range count {
			out = append(out, '?'+pass[start])
		}
	}
	return out
}
