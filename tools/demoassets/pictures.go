package main

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
)

type rgb [3]float64

func (c rgb) mix(other rgb, share float64) rgb {
	share = clamp(share)
	for i := range c {
		c[i] += (other[i] - c[i]) * share
	}
	return c
}

func (c rgb) withAlpha(alpha float64) color.NRGBA {
	return color.NRGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), uint8(255 * clamp(alpha))}
}

func clamp(x float64) float64 { return max(0, min(1, x)) }

// paint colours each pixel from its position, with y running from 0 to 1.
func paint(width, height int, at func(x, y float64) color.NRGBA) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, at((float64(x)+0.5)/float64(height), (float64(y)+0.5)/float64(height)))
		}
	}
	return picture
}

// logo is a coffee bean on a green disc, with transparent corners.
func logo() ([]byte, error) {
	const size = 384
	// inside turns a distance from an edge into smooth coverage.
	inside := func(distance float64) float64 { return 0.5 - distance*size }
	green, cream, roast := rgb{31, 94, 78}, rgb{246, 232, 205}, rgb{176, 104, 52}
	var file bytes.Buffer
	err := png.Encode(&file, paint(size, size, func(x, y float64) color.NRGBA {
		x, y = x-0.5, y-0.5
		radius := math.Hypot(x, y)
		across, along := x*0.866+y*0.5, y*0.866-x*0.5
		bean := inside((math.Hypot(across/0.21, along/0.30) - 1) * 0.25)
		crease := inside(math.Abs(across-0.035*math.Sin(along*11)) - 0.018)
		c := green.mix(cream, inside(math.Abs(radius-0.42)-0.012))
		c = c.mix(roast.mix(cream, crease), bean)
		return c.withAlpha(inside(radius - 0.48))
	}))
	return file.Bytes(), err
}

// hillside is a sunrise over misty ridges.
func hillside() ([]byte, error) {
	const width, height, ridges = 960, 600, 6
	var file bytes.Buffer
	err := jpeg.Encode(&file, paint(width, height, func(x, y float64) color.NRGBA {
		sun := math.Hypot(x-1.08, y-0.31)
		c := rgb{70, 108, 160}.mix(rgb{250, 196, 150}, y*2.3+0.35*(noise(x*3, y*14)-0.5))
		c = c.mix(rgb{255, 226, 160}, math.Exp(-sun*5)).mix(rgb{255, 250, 228}, (0.05-sun)*120)
		for ridge := range ridges {
			near := float64(ridge) / (ridges - 1)
			crest := 0.40 + 0.42*near + (0.16+0.08*near)*(noise(x*(2.6-near)+9*near, 17*float64(ridge))-0.5)
			land := rgb{150, 136, 164}.mix(rgb{38, 84, 72}, near*1.25).mix(rgb{12, 36, 28}, near*near*noise(x*60, y*90))
			mist := rgb{244, 204, 176}
			c = c.mix(land.mix(mist, (y-crest)*(3.4-3.1*near)), (y-crest)*height)
		}
		return c.withAlpha(1)
	}), &jpeg.Options{Quality: 82})
	return file.Bytes(), err
}

// noise is smooth at large scales and rough at small ones, between 0 and 1.
func noise(x, y float64) float64 {
	corner := func(x, y float64) float64 {
		hash := uint32(int32(x))*374761393 + uint32(int32(y))*668265263
		hash = (hash ^ hash>>13) * 1274126177
		return float64(hash>>8) / (1 << 24)
	}
	ease := func(from, to, t float64) float64 { return from + (to-from)*t*t*(3-2*t) }
	sum := 0.0
	for weight := 0.5; weight > 0.01; weight, x, y = weight/2, x*2, y*2 {
		left, top := math.Floor(x), math.Floor(y)
		upper := ease(corner(left, top), corner(left+1, top), x-left)
		lower := ease(corner(left, top+1), corner(left+1, top+1), x-left)
		sum += weight * ease(upper, lower, y-top)
	}
	return sum
}
