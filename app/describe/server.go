package describe

import (
	"slices"
	"strings"

	"mcploupe/mcpconn"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// ServerState is what there is to say about a server at one moment.
type ServerState struct {
	Target       mcpconn.Target
	Info         mcpconn.Info
	SaveFolder   string
	Connecting   bool
	Failure      *result.Failure
	ListFailures []*result.Failure
	Findings     []result.Finding
	Changes      []result.Change // to its lists, since a baseline
	Notes        []string
}

// Server returns anything that is wrong, and then what the server says of itself.
func Server(state ServerState) page.Page {
	var p page.Page
	switch {
	case state.Connecting:
		p.Add(render.Paragraph(render.Muted, "Connecting to "+state.Target.String()+"…"))
	case state.Failure != nil:
		p = page.Failure(state.Failure)
	}
	for _, failure := range state.ListFailures {
		p.Gap()
		p = append(p, page.Failure(failure)...)
	}
	for _, finding := range state.Findings {
		p.Add(page.Finding(finding))
	}
	for _, note := range slices.Concat(state.Info.Notes, state.Notes) {
		p.Add(render.Paragraph(render.Warning, note))
	}
	if len(state.Changes) > 0 {
		p.Section("Compared with the baseline")
		p = append(p, page.Changes(state.Changes, page.Options{})...)
	}
	info := state.Info
	if info.Protocol == "" {
		return p
	}
	if info.Instructions != "" {
		p.Section("Instructions")
		p.Add(render.Paragraph(render.Plain, info.Instructions))
	}
	p.Section("Server")
	p.Add(table.Of(jsondoc.NewFacts(
		"name", info.Name, "title", info.Title, "version", info.Version, "description", info.Description,
		"protocol", info.Protocol, "fallback", info.Fallback, "transport", info.Transport, "address",
		state.Target.String(),
		"profile", render.Facts(state.Target.Profile.Name, render.ShortPath(state.Target.Profile.File)),
		"offers", strings.Join(info.Capabilities, ", "), "files go to", state.SaveFolder,
	)))
	return p
}
