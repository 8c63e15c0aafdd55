package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcploupe/app/profiles"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result/jsondoc"
)

// serversCommand lists the profiles, and edits mcploupe's own.
type serversCommand struct {
	*shared
}

func newServersCommand(s *shared) *cobra.Command {
	c := &serversCommand{shared: s}
	cmd := &cobra.Command{
		Use:   "servers",
		Short: "List the servers that --profile can name, without starting any",
		Args:  cobra.NoArgs,
		RunE:  c.listServers,
	}
	add := &cobra.Command{
		Use: "add NAME SERVER", Short: "Add a profile to mcploupe's own file",
		Long: "Add a profile to mcploupe's own file. Its secrets go to the keyring; a value such as '${TOKEN}' is " +
			"read from the environment at each use.",
		Example: "  mcploupe servers add shop --url https://example.com/mcp\n  mcploupe servers add files -- npx -y " +
			"@modelcontextprotocol/server-filesystem .",
	}
	replace := add.Flags().Bool("replace", false, "replace a profile of the same name")
	add.RunE = func(cmd *cobra.Command, args []string) error { return c.addServer(cmd, args, *replace) }
	cmd.AddCommand(add, &cobra.Command{
		Use:   "remove NAME",
		Short: "Remove a profile from mcploupe's own file",
		Args:  cobra.ExactArgs(1),
		RunE:  c.removeServer,
	})
	return cmd
}

func (c *serversCommand) listServers(cmd *cobra.Command, _ []string) error {
	directory, err := c.directory()
	if err != nil {
		return err
	}
	catalog, err := directory.Catalog()
	if err != nil {
		return err
	}
	var whole, rows, problems []jsondoc.Value
	var notes []string
	for _, server := range catalog.Servers {
		summary := server.Summary()
		row := jsondoc.NewFacts("name", server.Name, "source", server.Source.ID, "transport", summary.Transport,
			"server", summary.Address)
		rows = append(rows, row.With("file", jsondoc.NewString(render.ShortPath(server.Source.File))))
		row = row.With("file", jsondoc.NewString(server.Source.File)).With("env", jsondoc.NewStrings(summary.Env)).
			With("headers", jsondoc.NewStrings(summary.Headers))
		if server.IsDisabled {
			row = row.With("disabled", jsondoc.MustParse("true"))
		}
		if err := server.Problem(); err != nil {
			row = row.With("problem", jsondoc.NewString(err.Error()))
			notes = append(notes, fmt.Sprintf("%s (%s) cannot be used: %v.", server.Name, server.Source.ID, err))
		}
		whole = append(whole, row)
	}
	for _, problem := range catalog.Problems {
		problems = append(problems, jsondoc.NewFacts("file", problem.Source.File, "problem", problem.Err.Error()))
		notes = append(notes, "Not read: "+problem.Error())
	}
	content := render.Paragraph(render.Muted,
		"No servers were found. To add one: mcploupe servers add NAME --url URL, or -- COMMAND")
	if len(rows) > 0 {
		content = table.Of(jsondoc.NewArray(rows...))
	}
	err = c.printer.print(cmd.Context(), jsondoc.NewObject().With("servers", jsondoc.NewArray(whole...)).
		With("problems", jsondoc.NewArray(problems...)), page.Page{{Content: content}}, nil)
	for _, note := range notes {
		c.printer.warn(note)
	}
	return err
}

func (c *serversCommand) ownPlaces() (profiles.Places, error) {
	directory, err := c.directory()
	if c.config != "" || c.profile != "" || c.demo || c.replay != "" || len(c.roots) > 0 {
		err = errors.New("servers add and servers remove edit only " + directory.Places.OwnFile() +
			", and take no --config, --profile, --demo, --replay or --root")
	}
	return directory.Places, err
}

func (c *serversCommand) addServer(cmd *cobra.Command, args []string, replace bool) error {
	own, serverCommand := splitArgs(cmd, args)
	places, err := c.ownPlaces()
	switch {
	case err != nil:
		return err
	case len(own) == 0 || len(c.takeURL(own[1:])) > 0 || isURL(own[0]) || strings.TrimSpace(own[0]) == "" ||
		c.named(serverCommand) == 0:
		return errors.New("servers add takes a name, and then a URL or -- COMMAND [ARG...]")
	}
	target, err := c.target(serverCommand, nil)
	if err != nil {
		return err
	}
	secretsPlace, err := profiles.Add(places, own[0], target, replace)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("there is already a profile named %q; to replace it, add --replace", own[0])
	} else if err != nil {
		return err
	}
	text := fmt.Sprintf("Added %s to %s.", own[0], places.OwnFile())
	if secretsPlace != "" {
		text += " Its secrets are in " + secretsPlace + "."
	}
	return c.printer.confirm(cmd, text)
}

func (c *serversCommand) removeServer(cmd *cobra.Command, args []string) error {
	places, err := c.ownPlaces()
	if err != nil {
		return err
	}
	err = profiles.Remove(places, args[0])
	if err == nil {
		return c.printer.confirm(cmd, fmt.Sprintf("Removed %s from %s.", args[0], places.OwnFile()))
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	others := profiles.Discover(places).Servers
	if i := slices.IndexFunc(others, func(s *profiles.Server) bool { return s.Name == args[0] }); i >= 0 {
		return fmt.Errorf("%q is defined in %s, and mcploupe edits no file but its own", args[0], others[i].Source.File)
	}
	return fmt.Errorf("%s has no profile named %q", places.OwnFile(), args[0])
}
