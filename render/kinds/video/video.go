// Package video previews a video as one frame, if ffmpeg is on PATH.
package video

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/kinds/picture"
	"mcploupe/result/lazy"
)

// containers gives ffmpeg's name for each type. Left to guess, it could take
// the file for a playlist, and open whatever that names.
var containers = map[string]string{
	"video/mp4": "mov", "video/quicktime": "mov", "video/x-m4v": "mov", "video/3gpp": "mov", "video/3gpp2": "mov",
	"video/webm": "matroska", "video/matroska": "matroska", "video/x-msvideo": "avi", "video/ogg": "ogg",
	"video/mpeg": "mpeg", "video/x-flv": "flv", "video/x-ms-asf": "asf",
}

// Handles reports whether Open can read a MIME type.
func Handles(mime string) bool { return containers[mime] != "" }

var (
	durationLine = lazy.Regexp(`(?m)^  Duration: (\d+):(\d+):([\d.]+)`)
	streamLine   = lazy.Regexp(`(?m)^ +Stream #.*?: Video: (\w+).*?, (\d+)x(\d+)`)
)

type still struct {
	*picture.Bitmap
	facts []string
}

// Open implements doc.Opener.
func Open(ctx context.Context, source doc.Source, env *doc.Env) (*doc.Document, error) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		return nil, errors.New("a frame and the duration need ffmpeg on PATH")
	}
	load := func(ctx context.Context) (still, error) {
		return doc.Cached(&env.Cache, "video "+source.ID(), func() (still, error) {
			return grab(ctx, source, env.MaxPixels)
		})
	}
	first, err := load(ctx)
	if err != nil {
		return nil, err
	}
	viewer := picture.NewViewer(picture.Subject{ID: source.ID(),
		Draw: func(ctx context.Context, _ int, _ image.Point) (*picture.Bitmap, error) {
			frame, err := load(ctx)
			return frame.Bitmap, err
		}}, env)
	return &doc.Document{Facts: first.facts, Views: []doc.View{{Name: "Frame", Content: viewer}}}, nil
}

// grab takes the most typical of the first frames, since the very first is often black.
func grab(ctx context.Context, source doc.Source, maxPixels int64) (still, error) {
	output, report, err := doc.RunTool(ctx, "", "ffmpeg", "-hide_banner", "-nostats",
		"-protocol_whitelist", "file", "-max_pixels", strconv.FormatInt(min(maxPixels, 1<<31-1), 10), "-f",
		containers[source.MIME], "-i", "file:"+source.Path,
		"-an", "-vf", "scale='min(1280,iw*sar)':'min(4000,ow/dar)',thumbnail=25", "-frames:v", "1", "-c:v", "png", "-f",
		"image2pipe", "-")
	if err != nil && strings.Contains(report, "moov atom not found") {
		return still{}, doc.Damage("it has no index of its frames, as when it is cut short")
	} else if err != nil {
		return still{}, err
	}
	frame, err := png.Decode(bytes.NewReader(output))
	if err != nil {
		return still{}, errors.New("ffmpeg found no frame in it")
	}
	s := still{Bitmap: &picture.Bitmap{Image: frame}}
	if match := durationLine().FindStringSubmatch(report); match != nil {
		length, _ := time.ParseDuration(match[1] + "h" + match[2] + "m" + match[3] + "s")
		s.facts = append(s.facts, render.Playtime(length))
	}
	if match := streamLine().FindStringSubmatch(report); match != nil {
		s.facts = append(s.facts, match[2]+"×"+match[3], match[1])
	}
	return s, nil
}
