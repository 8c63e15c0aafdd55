package servers

import (
	"slices"
	"strings"

	"mcploupe/app/describe"
	"mcploupe/app/profiles"
	"mcploupe/render"
	"mcploupe/result/secret"
)

// A choice is a row of the list of servers: a server, a file that cannot be read, what was typed, or else the demo.
type choice struct {
	server   *profiles.Server
	isRecent bool
	problem  error
	typed    string
}

// columns returns the choice's name, source and address.
func (c choice) columns() (name, source, address string) {
	switch {
	case c.server != nil:
		source = c.server.Source.ID
		if c.isRecent && source != "recent" {
			source = "recent · " + source
		}
		return c.server.Name, source, c.server.Summary().Address
	case c.problem != nil:
		return "✕ not read", "", c.problem.Error()
	case strings.Contains(strings.Fields(c.typed + " .")[0], "://"):
		return "Connect to", "", secret.MaskURL(c.typed)
	case c.typed != "":
		return "Start", "", secret.MaskCommand([]string{c.typed})[0]
	}
	return "demo", "built in", "A coffee shop with tables, pictures and files"
}

func (c choice) row(query string, width int) render.Line {
	name, source, address := c.columns()
	role := render.Plain
	switch {
	case c.problem != nil || c.server != nil && c.server.Problem() != nil:
		role = render.Error
	case c.typed != "":
		role, query = render.Accent, ""
	}
	left := append(render.Say(role, render.Excerpt(name)).Mark(query).Clip(width/3), render.Space(2))
	return render.Spread(append(left.Fit(max(left.Width(), min(22, width/3))),
		render.Text(render.Muted, render.Excerpt(address))), render.Say(render.Literal, source), width)
}

func (c choice) detail(width int) []render.Line {
	if c.server != nil {
		return describe.Profile(c.server, width)
	}
	_, _, text := c.columns()
	return render.WrapLine(render.Say(render.Plain, render.Excerpt(text)), width, true)
}

// narrow returns the choices that have the query in their name or source, and then the query itself.
func narrow(choices []choice, query string) []choice {
	query = strings.TrimSpace(query)
	if query == "" {
		return choices
	}
	var byName, others []choice
	for _, c := range choices {
		has := func(text string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(query)) }
		if name, source, _ := c.columns(); strings.EqualFold(name, query) {
			byName = append(byName, c)
		} else if has(name) || has(source) {
			others = append(others, c)
		}
	}
	return slices.Concat(byName, others, []choice{{typed: query}})
}
