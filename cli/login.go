package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"mcploupe/app"
	"mcploupe/mcpconn/oauth"
)

// loginCommand signs in to a server.
type loginCommand struct {
	*shared
	noBrowser bool
}

func newLoginCommand(s *shared) *cobra.Command {
	c := &loginCommand{shared: s}
	cmd := &cobra.Command{
		Use:     "login SERVER",
		Short:   "Sign in to an HTTP server, and keep the token",
		Example: "  mcploupe login https://example.com/mcp",
		RunE:    c.run,
	}
	cmd.Flags().BoolVar(&c.noBrowser, "no-browser", false, "print the address to sign in at, and do not open it")
	return cmd
}

func signInConfig(s *shared, cmd *cobra.Command, args []string) (app.Config, error) {
	own, serverCommand := splitArgs(cmd, args)
	if len(s.takeURL(own)) > 0 {
		return app.Config{}, errors.New(cmd.Name() + " takes a URL, or --profile NAME")
	}
	settings, err := s.connector.serverConfig(cmd.Context(), serverCommand)
	if err == nil && settings.Target.URL == nil {
		err = errors.New(cmd.Name() + " is for a server with a URL")
	}
	return settings, err
}

func (c *loginCommand) run(cmd *cobra.Command, args []string) error {
	settings, err := signInConfig(c.shared, cmd, args)
	if err != nil {
		return err
	}
	if !settings.Target.CanSignIn() {
		return errors.New(
			"the server is given credentials in a header or its URL, and those are used in place of signing in")
	}
	c.connector.asker.opensAtOnce = !c.noBrowser
	settings.IsUnattended, settings.SignsInAnew = false, true
	return c.connector.connect(cmd.Context(), settings, func(client *app.Client, session *app.Session) error {
		for kind := range app.KindCount { // some servers let anyone connect, and ask only now
			if issuer, _ := client.SignedIn(); issuer == "" {
				if _, err := session.List(cmd.Context(), kind, nil); err != nil {
					return err
				}
			}
		}
		switch issuer, place := client.SignedIn(); {
		case issuer == "":
			return c.printer.confirm(cmd, fmt.Sprintf("%s did not ask to sign in.", settings.Target))
		case place == "":
			return c.printer.confirm(cmd,
				fmt.Sprintf("Signed in to %s through %s. No token was stored.", settings.Target, issuer))
		default:
			return c.printer.confirm(cmd,
				fmt.Sprintf("Signed in to %s through %s. The token is in %s.", settings.Target, issuer, place))
		}
	})
}

// logoutCommand forgets a sign-in.
type logoutCommand struct{ *shared }

func newLogoutCommand(s *shared) *cobra.Command {
	return &cobra.Command{
		Use: "logout SERVER", Short: "Forget the token for an HTTP server", RunE: logoutCommand{s}.run,
	}
}

func (c logoutCommand) run(cmd *cobra.Command, args []string) error {
	c.needsOnlyURL = true
	settings, err := signInConfig(c.shared, cmd, args)
	if err != nil {
		return err
	}
	switch err := oauth.SignOut(app.Secrets(settings.DataDir), settings.Target.URL); {
	case errors.Is(err, fs.ErrNotExist):
		return c.printer.confirm(cmd, fmt.Sprintf("There is no token for %s.", settings.Target))
	case err != nil:
		return fmt.Errorf("the token is still there: %w", err)
	}
	return c.printer.confirm(cmd, fmt.Sprintf("Forgot the token for %s.", settings.Target))
}
