package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"mcploupe/app"
	"mcploupe/persist/recording"
	"mcploupe/render/doc"
	"mcploupe/render/graphics"
)

// maxDepthLimit stays under the 10,000 levels that encoding/json accepts.
const maxDepthLimit = 9000

type flags struct {
	serverFlags
	format                format
	args                  string
	files                 []string
	noValidate, noHistory bool
	verbose               bool
	roots                 []string
	record, baseline      string
	presents              bool
	label                 string // of a saved call
	previewEnv            *doc.Env
	historyKey            string // of a saved call's server
	saveDir               string
	graphics              preference
	timeout, maxTime      time.Duration
	limits                app.Limits
	maxPixels             int64
}

func (f *flags) declare(root *cobra.Command) {
	f.limits, f.timeout, f.graphics.Preference = app.DefaultLimits, time.Minute, graphics.Auto
	set := root.PersistentFlags()
	set.SortFlags = false
	root.Flags().SortFlags = false
	f.serverFlags.declare(set)
	set.StringArrayVar(&f.roots, "root", nil, "tell the server that it may work in `DIR`; can be repeated")
	set.StringVar(&f.record, "record", "", "add the lists, results and blobs to the recording in `FILE`")
	set.BoolVar(&f.verbose, "verbose", false, "print the log to stderr: messages, HTTP exchanges and the server's own output")
	f.format = plainFormat
	set.Var(&f.format, "output", "print plain, json, csv or markdown")
	set.BoolFunc("json", "the same as --output json: the result, with a reference in place of each blob", func(text string) error {
		on, err := strconv.ParseBool(text)
		if on {
			f.format = jsonFormat
		}
		return err
	})
	set.BoolVar(&f.noValidate, "no-validate", false, "send arguments even if they break the schema")
	set.BoolVar(&f.noHistory, "no-history", false, "neither read nor add to the history")
	set.StringVar(&f.saveDir, "save-dir", "", "save binary content under `DIR` (default: mcploupe/files in your data folder)")
	set.Var(&f.graphics, "graphics", "draw pictures with `METHOD`: auto, kitty, iterm2, sixel, blocks or none")
	set.Var((*duration)(&f.timeout), "timeout", "how long a request may go without an answer or progress; 0 for ever")
	set.Var((*duration)(&f.maxTime), "max-time", "how long a request may take in all")
	set.Var((*byteSize)(&f.limits.Blob), "max-blob", "limit on one blob")
	set.Var((*byteSize)(&f.limits.Message), "max-message", "limit on one message, blobs aside")
	set.IntVar(&f.limits.Depth, "max-depth", f.limits.Depth, "limit on JSON nesting")
	set.IntVar(&f.limits.Entries, "max-entries", f.limits.Entries, "limit on the entries in a list")
	set.Int64Var(&f.maxPixels, "max-pixels", 100_000_000, "limit on the pixels decoded for a preview")
	set.Var((*byteSize)(&f.limits.Log), "max-log", "limit on the log held in memory")
}

func dataDir() string { return filepath.Join(xdg.DataHome, "mcploupe") }

// appConfig checks the flags that hold for any server.
func (f *flags) appConfig() (settings app.Config, err error) {
	switch {
	case f.limits.Depth < 8 || f.limits.Depth > maxDepthLimit:
		return settings, fmt.Errorf("--max-depth must be from 8 to %d", maxDepthLimit)
	case f.limits.Entries < 1 || f.maxPixels < 1:
		return settings, errors.New("--max-entries and --max-pixels must be at least 1")
	}
	settings = app.Config{
		Version: version(), Timeout: f.timeout, MaxTime: f.maxTime, Limits: f.limits, DataDir: dataDir(), Key: f.historyKey, NoHistory: f.noHistory,
		Previews: f.previews(),
	}
	for _, root := range f.roots {
		path, err := app.Absolute(strings.TrimPrefix(root, "file://"))
		if _, statErr := os.Stat(path); err != nil || statErr != nil {
			return settings, fmt.Errorf("--root: there is no folder or file %s", root)
		}
		settings.Roots = append(settings.Roots, path)
	}
	settings.SaveDir, err = app.Absolute(cmp.Or(f.saveDir, filepath.Join(dataDir(), "files")))
	return settings, err
}

// recorder opens the file of --record, if there is one.
func (f *flags) recorder() (*recording.Writer, error) {
	if f.record == "" {
		return nil, nil
	} else if f.replay != "" {
		return nil, errors.New("--record is for a live server, not for --replay")
	}
	path, err := app.Absolute(f.record)
	if err != nil {
		return nil, err
	}
	return recording.NewWriter(path)
}

func (f *flags) previews() *doc.Env {
	if f.previewEnv == nil {
		f.previewEnv = &doc.Env{MaxPixels: f.maxPixels, CacheDir: filepath.Join(xdg.CacheHome, "mcploupe")}
	}
	return f.previewEnv
}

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

func (s *byteSize) Type() string   { return "SIZE" }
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

func (p *preference) Type() string   { return "METHOD" }
func (p *preference) String() string { return string(p.Preference) }

func (p *preference) Set(text string) error {
	if p.Preference = graphics.Preference(strings.ToLower(text)); !slices.Contains(graphics.Preferences, p.Preference) {
		return fmt.Errorf("want one of %v", graphics.Preferences)
	}
	return nil
}
