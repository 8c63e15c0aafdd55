package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"mcploupe/ui"
	"mcploupe/ui/desktop"
)

func (c *command) screen(cmd *cobra.Command, args []string) error {
	own, serverCommand := splitArgs(cmd, args)
	if len(own) == 1 && strings.Contains(own[0], "://") && c.url == "" {
		c.url, own = own[0], nil
	}
	if len(own) > 0 {
		if similar := cmd.SuggestionsFor(own[0]); len(similar) > 0 {
			return fmt.Errorf("there is no subcommand %q; did you mean %s?", own[0], similar[0])
		}
		return fmt.Errorf("%q is neither a subcommand nor a URL. A URL starts with http:// or https://, and a server's command goes after --", own[0])
	}
	client, err := c.client(serverCommand)
	if errors.Is(err, errNoServer) {
		return fmt.Errorf("%w\nTo look around first: mcploupe --demo", err)
	} else if err != nil {
		return err
	}
	defer client.Close()
	if _, isTerminal := terminalSize(c.Out); !isTerminal || c.format != plainFormat {
		return errors.New("the screen needs a terminal, and has no --json or --output. In a script, use list, call, read or prompt")
	}
	return ui.Run(cmd.Context(), ui.Options{
		Client: client, Previews: c.previews(), Graphics: c.graphics.Preference, NoValidate: c.noValidate, Output: c.Out, Desktop: desktop.System{},
	})
}
