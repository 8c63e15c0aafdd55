// Package header draws the lines above the panes: the server and its state, the tabs, and a lost connection.
package header

import (
	"cmp"
	"fmt"
	"strings"

	"mcploupe/app"
	"mcploupe/app/workspace"
	"mcploupe/render"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/widget"
)

// A Tab is a section's name, and what it counts, which may be empty.
type Tab struct{ Name, Count string }

// A Header is those lines at one moment.
type Header struct {
	Host    *pane.Host
	Tabs    []Tab
	Current int
	Screen  render.Size
	Mode    keys.Mode
}

const (
	tabsRow = 1
	// minHeight is the lowest window that has room for the server's line and the tabs.
	minHeight = 9
)

// Height returns the number of lines.
func (h Header) Height() (lines int) {
	if h.Screen.Height >= minHeight {
		lines = tabsRow + 1
	}
	if h.hasBanner() {
		lines++
	}
	return lines
}

// Lines returns them.
func (h Header) Lines() (lines []render.Line) {
	if h.Screen.Height >= minHeight {
		lines = append(lines, h.server(), h.tabs())
	}
	if h.hasBanner() {
		lines = append(lines, h.banner())
	}
	return lines
}

// TabAt returns the index of the tab at a cell, if there is one.
func (h Header) TabAt(x, y int) (index int, found bool) {
	if y != tabsRow || h.Screen.Height < minHeight {
		return 0, false
	}
	for i := range h.Tabs {
		x -= h.tab(i).Width()
		if x < 0 {
			return i, true
		}
	}
	return 0, false
}

// hasBanner reports whether a lost connection needs a line of its own, since no pane explains it.
func (h Header) hasBanner() bool {
	connection := h.Host.Workspace.Connection
	return connection.Failure() != nil && connection.HasConnected()
}

func (h Header) hint(name, text string) widget.Hint { return h.Host.Keys.Hint(h.Mode, name, text) }

func (h Header) banner() render.Line {
	hints := []widget.Hint{h.hint("reconnect", "reconnect"), h.hint("server", "details ")}
	if h.Mode == keys.Filling {
		hints = []widget.Hint{h.hint("run", "reconnect ")}
	}
	cause := render.Say(render.Error, " ✕ "+render.Excerpt(h.Host.Workspace.Connection.Failure().Cause))
	return render.Spread(cause, widget.Hints(h.Screen.Width/2, hints...), h.Screen.Width)
}

func (h Header) server() render.Line {
	w := h.Host.Workspace
	info := w.Connection.Info()
	name := strings.TrimSpace(render.Excerpt(w.Connection.ServerName()) + " " + render.Excerpt(info.Version))
	left := render.Line{
		render.Text(render.Heading, " mcploupe  "),
		render.Text(render.Strong, name),
		render.Text(render.Muted, " · "+render.Facts(cmp.Or(info.Transport, w.Client.Target().Way()), info.Protocol)),
	}
	return render.Spread(left, append(recordingState(w.Client), connectionState(w)...), h.Screen.Width)
}

func connectionState(w *workspace.Workspace) render.Line {
	switch {
	case w.Connection.IsConnecting():
		return render.Say(render.Warning, widget.Spinner()+" connecting ")
	case w.Connection.Session() == nil:
		return render.Say(render.Error, "○ not connected ")
	case w.IsReplay():
		return append(render.Say(render.Inverse, " REPLAY "),
			render.Text(render.Warning, " of a recording, with no server "))
	}
	return render.Say(render.Good, "● connected ")
}

func recordingState(client *app.Client) render.Line {
	switch count := client.MaskedInRecording(); {
	case client.RecordingErr() != nil:
		return render.Say(render.Error, "✕ recording incomplete  ")
	case client.IsRecording():
		masked := render.OnlyIf(count > 0, render.Count(count, "secret")+" masked")
		return render.Say(render.Error, render.Facts("◉ recording", masked)+"  ")
	}
	return nil
}

func (h Header) tab(index int) render.Line {
	tab := h.Tabs[index]
	line := render.Line{
		render.Text(render.Muted, fmt.Sprintf(" %d ", index+1)),
		render.Text(render.Plain, tab.Name),
		render.Text(render.Muted, render.OnlyIf(tab.Count != "", " "+tab.Count)+" "),
	}
	if index == h.Current {
		line = line.As(render.Inverse)
	}
	return append(line, render.Space(1))
}

func (h Header) tabs() (line render.Line) {
	for i := range h.Tabs {
		line = append(line, h.tab(i)...)
	}
	if line.Width() > h.Screen.Width+2 {
		return h.tab(h.Current)
	}
	hints := widget.Hints(h.Screen.Width-line.Width()-1, h.hint("server", h.serverHint()),
		h.hint("servers", "servers "))
	return render.Spread(line, hints, max(h.Screen.Width, line.Width()))
}

// serverHint names the most pressing thing on the server's page.
func (h Header) serverHint() string {
	client, info := h.Host.Workspace.Client, h.Host.Workspace.Connection.Info()
	switch {
	case len(client.Findings()) > 0:
		return "▲ finding "
	case len(info.Notes) > 0 || client.Config().DataDir == "":
		return "▲ note "
	case info.Instructions != "":
		return "instructions "
	}
	return "server "
}
