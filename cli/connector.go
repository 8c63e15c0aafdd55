package cli

import (
	"cmp"
	"context"
	"time"

	"mcploupe/app"
	"mcploupe/app/profiles"
)

// goodbyeTime is how long, after a signal, a request gets to tell the server that it is cancelled.
const goodbyeTime = 800 * time.Millisecond

// A connector reaches the server that a command line names.
type connector struct {
	flags   *flags
	printer *printer
	asker   *asker
}

// serverConfig returns the settings for the server that the flags or the command name.
func (c *connector) serverConfig(ctx context.Context, serverCommand []string) (app.Config, error) {
	settings, err := c.flags.appConfig()
	if err != nil {
		return settings, err
	}
	settings.Target, err = c.flags.target(serverCommand, func(input profiles.Input) (string, error) {
		return c.asker.askInput(ctx, input)
	})
	settings.Ask, settings.IsUnattended = c.asker.ask, !c.asker.terminal.isAttended()
	return settings, err
}

// withSession connects, and has ended the server by the time it returns.
func (c *connector) withSession(
	ctx context.Context, serverCommand []string, use func(*app.Client, *app.Session) error,
) error {
	settings, err := c.serverConfig(ctx, serverCommand)
	if err != nil {
		return err
	}
	return c.connect(ctx, settings, use)
}

func (c *connector) connect(ctx context.Context, settings app.Config, use func(*app.Client, *app.Session) error) error {
	if c.flags.verbose {
		echo := &logEcho{w: c.printer.Err}
		defer echo.flush()
		settings.Echo = echo.print
	}
	var err error
	settings.Recorder, err = c.flags.recorder()
	if err != nil {
		return err
	}
	client := app.NewClient(settings)
	defer client.Close()
	// A write to a full pipe cannot be interrupted, and must not keep the server alive past a signal.
	defer context.AfterFunc(ctx, func() { time.AfterFunc(goodbyeTime, client.Close) })()
	session, err := client.Connect(ctx)
	if err != nil {
		return err
	}
	for _, note := range session.Info().Notes {
		c.printer.warn(note)
	}
	err = use(client, session)
	for _, note := range client.RecordingNotes() {
		c.printer.warn(note)
	}
	if incomplete := client.RecordingErr(); incomplete != nil {
		c.printer.warn("mcploupe: " + incomplete.Error())
		return cmp.Or(err, errFailed)
	}
	return err
}
