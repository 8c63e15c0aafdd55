package app

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"unicode"

	"mcploupe/app/check"
	"mcploupe/mcpconn"
	"mcploupe/persist/folders"
	"mcploupe/persist/history"
	"mcploupe/persist/verdicts"
	"mcploupe/render/report"
	"mcploupe/result"
)

// Verdicts returns the user's verdicts under a data folder.
func Verdicts(dataDir string) verdicts.Store {
	return verdicts.Store(folders.Join(dataDir, "verdicts"))
}

// NameOf returns what to call a server before people who are not to see its address.
func NameOf(info mcpconn.Info, target mcpconn.Target) string {
	return cmp.Or(info.Title, info.Name, target.Profile.Name, "the server")
}

// Title returns what to call an exchange before an audience.
func (e Exchange) Title() string {
	if e.Label == "" {
		return cmp.Or(e.Entry.Title, e.Entry.Name)
	}
	_, name := history.Number(e.Label)
	words := []rune(strings.NewReplacer("-", " ", "_", " ").Replace(name))
	words[0] = unicode.ToUpper(words[0])
	return string(words)
}

// Section returns an exchange as a part of a report.
func (e Exchange) Section() report.Section {
	section := report.Section{
		Title:       e.Title(),
		Address:     e.Entry.ID,
		Description: e.Entry.Description,
		Result:      e.Result,
		Failure:     e.Failure,
		Titles:      e.Entry.Titles(),
	}
	section.Arguments, _ = e.Entry.Input().MaskSecrets(e.Arguments)
	if e.Result != nil {
		section.Findings = e.Result.Findings
	}
	return section
}

// WriteReport writes a page that has none of the client's secrets.
func (c *Client) WriteReport(ctx context.Context, w io.Writer, document report.Document) error {
	return report.Write(ctx, w, document, c.config.Previews, c.Secrets())
}

// Review checks a section's files as a sweep would. A single result was given only a quick look as it arrived.
func (c *Client) Review(ctx context.Context, section *report.Section) {
	if section.Result == nil {
		section.Inspection = result.Unchecked("there is no result")
		return
	}
	env := c.config.Previews
	found, inspection := check.Checker{Env: env, Effort: env.Thorough()}.Inspect(ctx, section.Result)
	section.Findings = slices.Clone(section.Result.Findings)
	section.Inspection = inspection
	for _, finding := range found {
		isKnown := func(f result.Finding) bool { return f.Code == finding.Code && f.Part == finding.Part }
		if !slices.ContainsFunc(section.Result.Findings, isKnown) {
			section.Findings = append(section.Findings, finding)
		}
	}
}
