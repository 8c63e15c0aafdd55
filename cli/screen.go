package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"mcploupe/app/desktop"
	"mcploupe/ui"
)

// screenCommand is mcploupe with no subcommand.
type screenCommand struct {
	*shared
	baseline string
	presents bool
}

func runScreenBy(root *cobra.Command, s *shared) {
	c := &screenCommand{shared: s}
	root.RunE = c.run
	declareBaseline(root, &c.baseline)
	root.Flags().BoolVar(&c.presents, "present", false, "open on the presentation of the saved or recorded calls")
}

func (c *screenCommand) run(cmd *cobra.Command, args []string) error {
	own, serverCommand := splitArgs(cmd, args)
	own = c.takeURL(own)
	if len(own) > 0 {
		if similar := cmd.SuggestionsFor(own[0]); len(similar) > 0 {
			return fmt.Errorf("there is no subcommand %q; did you mean %s?", own[0], similar[0])
		}
		return fmt.Errorf("%q is neither a subcommand nor a URL. A URL starts with http:// or https://, and a "+
			"server's command goes after --", own[0])
	}
	options := ui.Options{
		Previews:    c.previews(),
		Graphics:    c.graphics.Preference,
		Theme:       c.printer.theme,
		Keymap:      c.keymap,
		NoValidate:  c.noValidate,
		Output:      c.printer.Out,
		Desktop:     desktop.System{},
		Presents:    c.presents,
		AdjustLater: c.adjustLater,
	}
	var err error
	options.Directory, err = c.directory()
	if err != nil {
		return err
	}
	options.StartsOnPicker = c.named(serverCommand) == 0
	if options.StartsOnPicker {
		options.Config, err = c.appConfig()
		options.Adjust = c.adjust
	} else {
		options.Config, err = c.connector.serverConfig(cmd.Context(), serverCommand)
	}
	if err == nil && c.config != "" {
		_, err = options.Directory.Catalog()
	}
	if err != nil {
		return err
	}
	if _, isTerminal := terminalSize(c.printer.Out); !isTerminal || c.format != plainFormat {
		return errors.New("the screen needs a terminal, and has no --json or --output. In a script, use servers, " +
			"list, call, read or prompt")
	}
	options.Baseline, err = loadBaseline(c.baseline, false)
	if err != nil {
		return err
	}
	options.Config.Recorder, err = c.recorder()
	if err != nil {
		return err
	}
	return ui.Run(cmd.Context(), options)
}
