package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"mcploupe/render/graphics"
)

// A duration is a flag such as 90s or 2m. A bare number is seconds.
type duration time.Duration

func (d *duration) Type() string { return "TIME" }

func (d *duration) String() string {
	return strconv.FormatFloat(time.Duration(*d).Seconds(), 'f', -1, 64) + "s"
}

func (d *duration) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	parsed, err := time.ParseDuration(text)
	if err != nil || parsed < 0 {
		return errors.New("want a time such as 90s or 2m")
	}
	*d = duration(parsed)
	return nil
}

// A byteSize is a flag such as 512MiB.
type byteSize int64

func (s *byteSize) Type() string { return "SIZE" }

func (s *byteSize) String() string { return humanize.IBytes(uint64(*s)) }

func (s *byteSize) Set(text string) error {
	parsed, err := humanize.ParseBytes(text)
	if err != nil || parsed == 0 || parsed > math.MaxInt64/4 || strings.Contains(text, ",") {
		return errors.New("want a size such as 512MiB or 8GB")
	}
	*s = byteSize(parsed)
	return nil
}

// A preference is the flag --graphics.
type preference struct{ graphics.Preference }

func (p *preference) Type() string { return "METHOD" }

func (p *preference) String() string { return string(p.Preference) }

func (p *preference) Set(text string) error {
	p.Preference = graphics.Preference(strings.ToLower(text))
	if !slices.Contains(graphics.Preferences, p.Preference) {
		return fmt.Errorf("want one of %v", graphics.Preferences)
	}
	return nil
}

// A format is the flag --output.
type format string

const (
	plainFormat    format = "plain"
	jsonFormat     format = "json"
	csvFormat      format = "csv"
	markdownFormat format = "markdown"
)

var formats = []format{plainFormat, jsonFormat, csvFormat, markdownFormat}

func (f *format) Type() string { return "FORMAT" }

func (f *format) String() string { return string(*f) }

func (f *format) Set(text string) error {
	*f = format(text)
	if !slices.Contains(formats, *f) {
		return errors.New("want plain, json, csv or markdown")
	}
	return nil
}

func (f format) isTable() bool { return f == csvFormat || f == markdownFormat }
