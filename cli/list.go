package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// listCommand lists what a server offers.
type listCommand struct {
	*shared
}

func newListCommand(s *shared) *cobra.Command {
	c := &listCommand{shared: s}
	return &cobra.Command{
		Use: "list [tools|resources|templates|prompts] SERVER", Short: "List what a server offers",
		ValidArgs: []string{"tools", "resources", "templates", "prompts"},
		RunE: func(cmd *cobra.Command, args []string) error {
			own, serverCommand := splitArgs(cmd, args)
			var kinds []app.Kind
			for kind := range app.KindCount {
				if len(own) == 0 || slices.Contains(own, kind.String()+"s") {
					kinds = append(kinds, kind)
				}
			}
			if len(kinds) < len(own) {
				return errors.New("list takes tools, resources, templates or prompts" + urlAdvice(own))
			}
			return c.connector.withSession(cmd.Context(), serverCommand,
				func(client *app.Client, session *app.Session) error {
					return c.list(cmd.Context(), client, session, kinds)
				})
		},
	}
}

// list prints what it could get of each kind, and then reports the first failure.
func (c *listCommand) list(ctx context.Context, client *app.Client, session *app.Session, kinds []app.Kind) error {
	listings, errs := make([]app.Listing, len(kinds)), make([]error, len(kinds))
	var fetching sync.WaitGroup
	for i, kind := range kinds {
		fetching.Go(func() { listings[i], errs[i] = session.List(ctx, kind, nil) })
	}
	fetching.Wait()

	var plain page.Page
	var members []jsondoc.Member
	findings := client.Findings()
	for i, kind := range kinds {
		entries := listings[i].Entries
		listings[i].CheckTools(ctx)
		findings = append(findings, listings[i].Findings...)
		if errs[i] != nil && len(entries) == 0 {
			continue
		}
		describe := summarise
		if c.format == jsonFormat {
			describe = func(entry *app.Entry) jsondoc.Value { return entry.Definition }
		}
		rows := make([]jsondoc.Value, len(entries))
		for n, entry := range entries {
			rows[n] = describe(entry)
		}
		members = append(members, jsondoc.Member{Name: kind.ListName(), Value: jsondoc.NewArray(rows...)})
		plain.Section(fmt.Sprintf("%s%ss (%s):", strings.ToUpper(kind.String()[:1]), kind.String()[1:],
			render.Comma(len(entries))))
		if len(rows) > 0 && c.format != jsonFormat {
			plain.Add(table.Of(members[len(members)-1].Value))
		}
	}
	err := c.printer.print(ctx, jsondoc.NewObject(members...), plain, findings)
	if slices.ContainsFunc(findings, result.Finding.IsOverLimit) {
		errs = append(errs, errFailed)
	}
	return cmp.Or(err, cmp.Or(errs...))
}

// summarise returns an entry's row. Every row has the same cells, so that the columns keep their order.
func summarise(entry *app.Entry) jsondoc.Value {
	var cells []jsondoc.Member
	add := func(name, text string) {
		cells = append(cells,
			jsondoc.Member{Name: name, Value: jsondoc.NewString(cmp.Or(strings.Join(strings.Fields(text), " "), " "))})
	}
	if entry.Kind == app.Resource || entry.Kind == app.Template {
		add("uri", entry.ID)
		add("name", entry.Name)
		add("type", entry.MIME)
	} else {
		var arguments []string
		for _, property := range entry.Input().Properties() {
			arguments = append(arguments, property.Name)
			if property.Required {
				arguments[len(arguments)-1] += "*"
			}
		}
		add("name", entry.Name)
		add("arguments", strings.Join(arguments, " "))
	}
	add("description", cmp.Or(entry.Description, entry.Title))
	return jsondoc.NewObject(cells...)
}
