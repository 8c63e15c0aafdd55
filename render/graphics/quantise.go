package graphics

import (
	"cmp"
	"image"
	"image/color"
	"slices"
)

// binBits is how many bits of each channel tell one bin of the histogram from another.
const binBits = 6

// A bin is the pixels of nearly one colour.
type bin struct {
	key, count int32
	colour     [3]uint8 // of its first pixel
}

// A group is bins that will share an entry of the palette.
type group struct {
	bins []bin
	mean [3]float64
	// axis is the channel along which it is most spread out, and spread the squared error there.
	axis   int
	spread float64
}

func binOf(pixel []uint8) int32 {
	const drop = 8 - binBits
	return int32(pixel[0]>>drop)<<(2*binBits) | int32(pixel[1]>>drop)<<binBits | int32(pixel[2]>>drop)
}

// quantise reduces an image to at most limit colours (256 for 0), by splitting
// the group of colours with the largest error until there are enough.
func quantise(pixels *image.RGBA, limit int) *image.Paletted {
	limit = max(2, min(cmp.Or(limit, 256), 256))
	table := make([]int32, 1<<(3*binBits)) // first a bin's position plus one, then its palette index
	var bins []bin
	for i := 0; i < len(pixels.Pix); i += 4 {
		key := binOf(pixels.Pix[i : i+3])
		if table[key] == 0 {
			bins = append(bins, bin{key: key, colour: [3]uint8(pixels.Pix[i:])})
			table[key] = int32(len(bins))
		}
		bins[table[key]-1].count++
	}

	groups := []*group{newGroup(bins)}
	for len(groups) < limit {
		worst := slices.MaxFunc(groups, func(a, b *group) int { return cmp.Compare(a.spread, b.spread) })
		if worst.spread < 1 {
			break
		}
		groups = append(groups, worst.split())
	}

	indexed := image.NewPaletted(pixels.Rect, nil)
	for index, g := range groups {
		indexed.Palette = append(indexed.Palette,
			color.RGBA{uint8(g.mean[0] + 0.5), uint8(g.mean[1] + 0.5), uint8(g.mean[2] + 0.5), 0xff})
		for _, b := range g.bins {
			table[b.key] = int32(index)
		}
	}
	for i := range indexed.Pix {
		indexed.Pix[i] = uint8(table[binOf(pixels.Pix[4*i:4*i+3])])
	}
	return indexed
}

func newGroup(bins []bin) *group {
	g := &group{bins: bins}
	var total float64
	var sums, squares [3]float64
	for _, b := range bins {
		total += float64(b.count)
		for channel, value := range b.colour {
			sums[channel] += float64(b.count) * float64(value)
			squares[channel] += float64(b.count) * float64(value) * float64(value)
		}
	}
	for channel := range g.mean {
		g.mean[channel] = sums[channel] / total
		if spread := squares[channel] - sums[channel]*g.mean[channel]; spread > g.spread && len(bins) > 1 {
			g.axis, g.spread = channel, spread
		}
	}
	return g
}

// split keeps the bins below the mean, and returns the others.
func (g *group) split() *group {
	below := 0
	for i, b := range g.bins {
		if float64(b.colour[g.axis]) < g.mean[g.axis] {
			g.bins[below], g.bins[i] = b, g.bins[below]
			below++
		}
	}
	above := newGroup(g.bins[below:])
	*g = *newGroup(g.bins[:below])
	return above
}
