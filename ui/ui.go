// Package ui is the Bubble Tea program. This package is its root, which has the size, the focus and the layers,
// and routes each message to a pane. The panes are in the packages below.
package ui

import (
	"context"
	"errors"
	"io"

	"mcploupe/ui/browse"
	"mcploupe/ui/gallery"
	"mcploupe/ui/history"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/section"
	"mcploupe/ui/wirelog"

	tea "charm.land/bubbletea/v2"

	"mcploupe/app"
	"mcploupe/mcpconn"
	"mcploupe/persist/baseline"
	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/graphics"
)

// sections are the tabs, in order.
var sections = []section.Spec{
	browse.Resources,
	browse.Tools,
	browse.Prompts,
	history.Section,
	wirelog.Section,
	gallery.Section,
}

// Options configure the screen.
type Options struct {
	// Config is for every server, and its Target is the first unless StartsOnPicker is set.
	Config         app.Config
	StartsOnPicker bool
	Directory      app.Directory
	// Adjust lays the command line's flags over the server that is picked, until one has connected.
	// AdjustLater does from then on. Either may be nil.
	Adjust, AdjustLater func(mcpconn.Target) (mcpconn.Target, error)

	// Baseline, if it is not nil, is what the gallery compares with.
	Baseline *baseline.Baseline
	// Presents begins the presentation as soon as it can.
	Presents bool
	Previews *doc.Env
	Graphics graphics.Preference
	Desktop  pane.Desktop
	// Theme, if it is nil, follows the terminal's background. Keymap, if it is nil, is the usual one.
	Theme  *render.Theme
	Keymap *keys.Keymap
	// NoValidate sends arguments without checking them against their schema.
	NoValidate bool
	// Output is the terminal.
	Output io.Writer
	// Program has any further options for Bubble Tea, such as its input.
	Program []tea.ProgramOption
}

// Run shows the screen until the user quits or ctx ends, and restores the
// terminal either way. No server is left running. The caller handles signals.
func Run(ctx context.Context, options Options) error {
	m := newModel(ctx, options)
	defer m.close()
	ours := []tea.ProgramOption{
		tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithFPS(120),
		tea.WithOutput(m.terminal.Canvas.Wrap(options.Output)), tea.WithColorProfile(graphics.Colours(options.Output)),
	}
	_, err := tea.NewProgram(m, append(ours, options.Program...)...).Run()
	if ctx.Err() != nil && !errors.Is(err, tea.ErrProgramPanic) {
		return context.Cause(ctx)
	}
	return err
}
