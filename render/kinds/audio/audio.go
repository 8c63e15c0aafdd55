// Package audio previews WAV, MP3 and FLAC as a waveform.
package audio

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"mcploupe/render"
	"mcploupe/render/doc"
)

const (
	// slices is how many peaks a clip is reduced to.
	slices = 400
	// maxRows is the waveform's height.
	maxRows = 11
)

// A clip is what is known of a recording. A long one is sampled at each slice, and not decoded whole.
type clip struct {
	rate, channels   int
	frames           int64
	peaks            [slices]float64 // from 0 to 1
	isCut, isSampled bool
}

func (c *clip) Bytes() int { return 8 * slices }

// note takes in a sample of some frame.
func (c *clip) note(frame int64, sample float64) {
	if frame < c.frames && !math.IsNaN(sample) {
		// A very short clip has fewer frames than slices.
		for i := frame * slices / c.frames; i == frame*slices/c.frames || i < (frame+1)*slices/c.frames; i++ {
			c.peaks[i] = max(c.peaks[i], min(math.Abs(sample), 1))
		}
	}
}

func (c *clip) duration() time.Duration {
	return time.Duration(float64(c.frames) / float64(c.rate) * float64(time.Second))
}

var readers = map[string]func(doc.Reader) (*clip, error){
	"audio/wav": readWAV, "audio/mpeg": readMP3, "audio/flac": readFLAC,
}

// Handles reports whether Open can read a MIME type.
func Handles(mime string) bool { return readers[mime] != nil }

var channelNames = map[int]string{1: "mono", 2: "stereo"}

// Open implements doc.Opener.
func Open(ctx context.Context, source doc.Source, env *doc.Env) (*doc.Document, error) {
	c, err := doc.Cached(&env.Cache, "audio "+source.ID(), func() (*clip, error) {
		c, err := doc.Read(ctx, source, readers[source.MIME])
		return c, errors.Join(err, ctx.Err())
	})
	if err != nil {
		return nil, err
	}
	channels := channelNames[c.channels]
	if channels == "" {
		channels = render.Count(c.channels, "channel")
	}
	document := &doc.Document{
		Facts: []string{render.Playtime(c.duration()), fmt.Sprintf("%g kHz", float64(c.rate)/1000), channels},
		Views: []doc.View{{Name: "Waveform", Content: render.LayoutFunc(c.waveform)}},
	}
	if c.isCut {
		document.Complain("The file is cut short or damaged", isCut)
	}
	if c.isSampled {
		document.Facts = append(document.Facts, fmt.Sprintf("sampled at %d places", slices))
	}
	return document, nil
}

// waveform draws the peaks at their true level, mirrored about a line, above a time axis.
func (c *clip) waveform(size render.Size) render.Block {
	rows := max(3, min(maxRows, size.Height-1)-1|1)
	levels := make([]int, size.Width) // in half cells beyond the middle row
	for x := range levels {
		peak := 0.0
		for i := x * slices / size.Width; i < max((x+1)*slices/size.Width, x*slices/size.Width+1); i++ {
			peak = max(peak, c.peaks[i])
		}
		levels[x] = int(math.Ceil(peak*float64(rows)-0.1)) - 1
	}
	var lines render.Lines
	for row := range rows {
		away, half := 2*(row-rows/2), "▀"
		if away < 0 {
			away, half = -away, "▄"
		}
		var text strings.Builder
		for _, level := range levels {
			switch {
			case level >= away && level > 0:
				text.WriteString("█")
			case away == 0:
				stroke := "─"
				if level == 0 {
					stroke = "━"
				}
				text.WriteString(stroke)
			case level == away-1:
				text.WriteString(half)
			default:
				text.WriteString(" ")
			}
		}
		lines = append(lines, render.Say(render.Accent, text.String()))
	}
	return append(lines, render.Spread(render.Say(render.Muted, "0"),
		render.Say(render.Muted, render.Playtime(c.duration())), size.Width))
}
