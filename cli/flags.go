package cli

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"mcploupe/app"
	"mcploupe/persist/folders"
	"mcploupe/persist/recording"
	"mcploupe/render/doc"
	"mcploupe/render/graphics"
)

// maxDepthLimit stays under the 10,000 levels that encoding/json accepts.
const maxDepthLimit = 9000

// flags are those that every subcommand has.
type flags struct {
	serverFlags
	format                format
	noValidate, noHistory bool
	verbose               bool
	roots                 []string
	record, saveDir       string
	graphics              preference
	timeout, maxTime      time.Duration
	limits                app.Limits
	maxPixels             int64

	previewEnv *doc.Env // made on first use
	historyKey string   // of a saved call's server
}

func (f *flags) declare(root *cobra.Command) {
	f.limits = app.DefaultLimits
	f.timeout = time.Minute
	f.graphics.Preference = graphics.Auto
	set := root.PersistentFlags()
	set.SortFlags = false
	root.Flags().SortFlags = false
	f.serverFlags.declare(set)
	set.StringArrayVar(&f.roots, "root", nil, "tell the server that it may work in `DIR`; can be repeated")
	set.StringVar(&f.record, "record", "", "add the lists, results and blobs to the recording in `FILE`")
	set.BoolVar(&f.verbose, "verbose", false,
		"print the log to stderr: messages, HTTP exchanges and the server's own output")
	f.format = plainFormat
	set.Var(&f.format, "output", "print plain, json, csv or markdown")
	set.BoolFunc("json", "the same as --output json: the result, with a reference in place of each blob",
		func(text string) error {
			on, err := strconv.ParseBool(text)
			if on {
				f.format = jsonFormat
			}
			return err
		})
	set.BoolVar(&f.noValidate, "no-validate", false, "send arguments even if they break the schema")
	set.BoolVar(&f.noHistory, "no-history", false, "neither read nor add to the history")
	set.StringVar(&f.saveDir, "save-dir", "",
		"save binary content under `DIR` (default: mcploupe/files in your data folder)")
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

// appConfig checks the flags that hold for any server.
func (f *flags) appConfig() (settings app.Config, err error) {
	switch {
	case f.limits.Depth < 8 || f.limits.Depth > maxDepthLimit:
		return settings, fmt.Errorf("--max-depth must be from 8 to %d", maxDepthLimit)
	case f.limits.Entries < 1 || f.maxPixels < 1:
		return settings, errors.New("--max-entries and --max-pixels must be at least 1")
	}
	settings = app.Config{
		Version:   version(),
		Timeout:   f.timeout,
		MaxTime:   f.maxTime,
		Limits:    f.limits,
		DataDir:   folders.Data(),
		Key:       f.historyKey,
		NoHistory: f.noHistory || folders.Data() == "",
		Previews:  f.previews(),
	}
	for _, root := range f.roots {
		path, err := app.Absolute(strings.TrimPrefix(root, "file://"))
		if _, statErr := os.Stat(path); err != nil || statErr != nil {
			return settings, fmt.Errorf("--root: there is no folder or file %s", root)
		}
		settings.Roots = append(settings.Roots, path)
	}
	settings.SaveDir = folders.Join(folders.Data(), "files")
	if f.saveDir != "" {
		settings.SaveDir, err = app.Absolute(f.saveDir)
	}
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
		f.previewEnv = &doc.Env{MaxPixels: f.maxPixels, CacheDir: folders.Cache()}
	}
	return f.previewEnv
}
