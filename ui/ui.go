// Package ui is the Bubble Tea program. Its model routes messages, and keeps
// the sidebar and the detail pane in step; all that can block runs in package task.
package ui

import (
	"context"
	"errors"
	"io"

	tea "charm.land/bubbletea/v2"

	"mcploupe/app"
	"mcploupe/mcpconn"
	"mcploupe/persist/baseline"
	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/graphics"
)

// A Desktop opens files and addresses, and takes copied text.
type Desktop interface {
	Open(path string) error
	Browse(address string) error
	Copy(text string)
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
	Desktop  Desktop
	// Theme, if it is nil, follows the terminal's background. Keymap, if it is nil, is the usual one.
	Theme  *render.Theme
	Keymap Keymap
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
		tea.WithOutput(m.canvas.Wrap(options.Output)), tea.WithColorProfile(graphics.Colours(options.Output)),
	}
	_, err := tea.NewProgram(m, append(ours, options.Program...)...).Run()
	if ctx.Err() != nil && !errors.Is(err, tea.ErrProgramPanic) {
		return context.Cause(ctx)
	}
	return err
}
