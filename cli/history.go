package cli

import (
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"mcploupe/app"
	"mcploupe/persist/folders"
	"mcploupe/persist/history"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result/jsondoc"
)

// historyCommand lists or clears a server's history.
type historyCommand struct {
	*shared
}

func newHistoryCommand(s *shared) *cobra.Command {
	c := &historyCommand{shared: s}
	cmd := &cobra.Command{
		Use:       "history [clear] SERVER",
		Short:     "List or clear a server's history, without starting it",
		ValidArgs: []string{"clear"},
	}
	all := cmd.Flags().Bool("all", false, "with clear, the history of every server")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		own, serverCommand := splitArgs(cmd, args)
		isClear := slices.Equal(own, []string{"clear"})
		switch {
		case len(own) > 0 && !isClear || *all && !isClear:
			return errors.New("history steps a server, or clear and a server, or clear --all" + urlAdvice(own))
		case *all:
			return history.NewStore(app.HistoryFolder(folders.Data())).Clear()
		}
		settings, err := c.connector.serverConfig(cmd.Context(), serverCommand)
		if err != nil {
			return err
		}
		if settings.Target.Replay != "" && !isClear {
			return c.connector.connect(cmd.Context(), settings, func(_ *app.Client, session *app.Session) error {
				return c.listSteps(cmd, session)
			})
		}
		client := app.NewClient(settings)
		if isClear {
			return client.ClearHistory()
		}
		records, err := client.History()
		rows := make([]jsondoc.Value, len(records))
		for i, record := range records {
			rows[i] = requestRow(record.Request, "time", record.Time.Local().Format(time.RFC3339), "status",
				record.Status).With("elapsedMs", jsondoc.NewInt(record.ElapsedMS))
		}
		return printRows(c.printer, cmd, "history", rows, err)
	}
	return cmd
}

func (c *historyCommand) listSteps(cmd *cobra.Command, session *app.Session) error {
	var rows []jsondoc.Value
	for _, step := range session.Steps() {
		rows = append(rows, requestRow(step.Request, "time", step.Time.Local().Format(time.RFC3339)))
	}
	return printRows(c.printer, cmd, "history", rows, nil)
}

func requestRow(request history.Request, before ...string) jsondoc.Value {
	return jsondoc.NewFacts(append(before, "kind", request.Kind, "request", request.ID)...).
		With("arguments", request.Arguments)
}

// printRows prints a list. Plain output has each row's arguments in one cell.
func printRows(out *printer, cmd *cobra.Command, name string, rows []jsondoc.Value, unreadable error) error {
	if unreadable != nil {
		out.warn(unreadable.Error())
	}
	whole := jsondoc.NewObject(jsondoc.Member{Name: name, Value: jsondoc.NewArray(rows...)})
	for i, row := range rows {
		if arguments := row.Get("arguments"); arguments.IsFilled() {
			rows[i] = row.With("arguments", jsondoc.NewString(arguments.Raw()))
		}
	}
	content := render.Paragraph(render.Muted, "There are none.")
	if len(rows) > 0 {
		content = table.Of(jsondoc.NewArray(rows...))
	}
	return out.print(cmd.Context(), whole, page.Page{{Content: content}}, nil)
}
