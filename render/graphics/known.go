package graphics

import (
	"strings"

	"mcploupe/render"
)

// A knownTerminal is one whose name tells how to draw. The name comes before any answer, since some
// terminals answer the kitty query and then drop a picture when it is moved.
type knownTerminal struct {
	name      string // in lower case
	protocol  render.Protocol
	isXtermJS bool
}

// mlterm has the iTerm2 protocol too, but 3.9.0 now and then draws such a picture black after a resize.
var knownTerminals = []knownTerminal{
	{name: "xterm.js", protocol: render.ITerm2, isXtermJS: true},
	{name: "vscode", protocol: render.ITerm2, isXtermJS: true},
	{name: "iterm", protocol: render.ITerm2},
	{name: "wezterm", protocol: render.ITerm2},
	{name: "mintty", protocol: render.ITerm2},
	{name: "kitty", protocol: render.KittyDirect},
	{name: "ghostty", protocol: render.KittyDirect},
	{name: "konsole", protocol: render.KittyDirect},
}

// known returns the zero value for a terminal that is not known.
func (p *Probe) known() knownTerminal {
	// A terminal's own answer crosses SSH. The environment may be that of the terminal which started this one.
	names := []string{p.Name}
	if p.Name == "" {
		names = []string{p.Getenv("TERM"), p.Getenv("TERM_PROGRAM"), p.Getenv("LC_TERMINAL")}
		if p.Getenv("KONSOLE_VERSION") != "" {
			names = append(names, "konsole")
		}
	}
	for _, name := range names {
		for _, terminal := range knownTerminals {
			if strings.Contains(strings.ToLower(name), terminal.name) {
				return terminal
			}
		}
	}
	return knownTerminal{}
}
