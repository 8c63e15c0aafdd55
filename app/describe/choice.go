package describe

import (
	"strings"

	"mcploupe/app/profiles"
	"mcploupe/render"
)

// maxLines is more than any window has, so that what is cut off here does not fit anyway.
const maxLines = 500

// Profile returns what picking a server would do, and where it comes from.
func Profile(server *profiles.Server, width int) []render.Line {
	summary := server.Summary()
	var lines render.Lines
	add := func(label string, role render.Role, text string) {
		if text == "" {
			return
		}
		for _, line := range render.WrapLine(render.Say(role, text[:min(len(text), width*maxLines)]),
			max(width-10, 1), false) {
			lines = append(lines, append(render.Say(render.Muted, label).Fit(10), line...))
			label = ""
		}
	}
	if err := server.Problem(); err != nil {
		add("cannot", render.Error, "be used: "+err.Error())
	}
	if server.IsDisabled {
		add("is", render.Warning, "switched off in its app")
	}
	add("from", render.Plain, render.ShortPath(server.Source.File))
	add("sets", render.Plain, strings.Join(append(summary.Env, summary.Headers...), ", "))
	add("loads", render.Plain, summary.EnvFile)
	if len(summary.Variables) > 0 {
		add("reads", render.Plain, "$"+strings.Join(summary.Variables, ", $"))
	}
	add("in", render.Plain, render.ShortPath(summary.Dir))
	verb := "connects"
	if summary.Transport == "stdio" {
		verb = "starts"
	}
	add(verb, render.Strong, summary.Address)
	return lines
}
