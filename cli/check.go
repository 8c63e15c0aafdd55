package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"

	"mcploupe/app"
	"mcploupe/app/sweep"
	"mcploupe/mcpconn"
	"mcploupe/persist/atomicfile"
	"mcploupe/persist/baseline"
	"mcploupe/persist/folders"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/report"
	"mcploupe/result"
)

const maxJobs = 64

// checkCommand sweeps a server.
type checkCommand struct {
	*shared
	baseline                  string
	options                   sweep.Options
	calls                     []string
	isStrict                  bool
	junit, report, saveFolder string
}

func newCheckCommand(s *shared) *cobra.Command {
	c := &checkCommand{shared: s}
	cmd := &cobra.Command{
		Use: "check [PATTERN...] SERVER", Short: "Read every listed resource, and say what is wrong", RunE: c.run,
		Long: "Read every listed resource, and say what is wrong. A pattern narrows them by URI; * stands for any " +
			"text. No tool is called, except with --call.",
		Example: "  mcploupe check --demo --report report.html\n  mcploupe check '*.png' --baseline baseline " +
			"--strict --profile shop",
	}
	set := cmd.Flags()
	set.StringArrayVar(&c.calls, "call", nil, "also send and check the saved call `NAME`; can be repeated")
	set.BoolVar(&c.isStrict, "strict", false, "exit 1 on warnings and changes too")
	set.IntVar(&c.options.Jobs, "jobs", sweep.DefaultJobs, "read `N` resources at a time")
	set.StringVar(&c.junit, "junit", "", "write JUnit XML to `FILE`")
	set.StringVar(&c.report, "report", "", "write an HTML page to `FILE`")
	set.StringVar(&c.saveFolder, "save-baseline", "", "keep what the server offers now in `DIR`")
	declareBaseline(cmd, &c.baseline)
	_ = cmd.RegisterFlagCompletionFunc("call", completing(savedCallNames)) // the flag exists
	return cmd
}

func declareBaseline(cmd *cobra.Command, folder *string) {
	cmd.Flags().StringVar(folder, "baseline", "", "compare what is checked with the baseline in `DIR`")
}

func loadBaseline(folder string, mayBeNew bool) (*baseline.Baseline, error) {
	if folder == "" {
		return nil, nil
	}
	path, err := app.Absolute(folder)
	if err != nil {
		return nil, err
	}
	loaded, err := baseline.Load(path)
	if errors.Is(err, fs.ErrNotExist) && !mayBeNew {
		return nil, fmt.Errorf("there is no baseline in %s; make one with check --save-baseline %[1]s", folder)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return loaded, err
}

// prepare finds every mistake in the flags before the server is troubled.
func (c *checkCommand) prepare() (err error) {
	if c.options.Jobs < 1 || c.options.Jobs > maxJobs {
		return fmt.Errorf("--jobs must be from 1 to %d", maxJobs)
	} else if c.format.isTable() {
		return errors.New("check prints plain or json; for a document, use --report or --junit")
	}
	if err := prepareFile(&c.junit, "JUnit file", sweep.IsJUnit, c.record, c.replay); err != nil {
		return err
	}
	if err := prepareFile(&c.report, "report", report.IsReport, c.record, c.replay, c.junit); err != nil {
		return err
	}
	c.options.SkipsValidation = c.noValidate
	for _, name := range c.calls {
		call, err := app.SavedCalls(folders.Data()).Load(name)
		if err != nil {
			return err
		} else if len(call.LeftOut) > 0 {
			return fmt.Errorf("the call %s cannot be checked, since its %s was not saved with it", name,
				call.LeftOut[0])
		}
		c.options.Calls = append(c.options.Calls, call)
	}
	c.options.Baseline, err = loadBaseline(c.baseline, false)
	if err == nil {
		c.options.SaveTo, err = loadBaseline(c.saveFolder, true)
	}
	return err
}

func (c *checkCommand) run(cmd *cobra.Command, args []string) error {
	patterns, serverCommand := splitArgs(cmd, args)
	if c.named(serverCommand) == 0 && c.config == "" {
		patterns = c.takeURL(patterns)
	}
	if err := c.prepare(); err != nil {
		return err
	}
	ctx := mcpconn.WithPatience(cmd.Context())
	settings, err := c.connector.serverConfig(ctx, serverCommand)
	if err != nil {
		return err
	}
	c.options.Patterns = patterns
	hasConnected := false
	err = c.connector.connect(ctx, settings, func(client *app.Client, session *app.Session) error {
		hasConnected = true
		return c.sweep(ctx, client, session)
	})
	failure, ok := errors.AsType[*result.Failure](err)
	if ok && !hasConnected && ctx.Err() == nil { // or the last run's files would pass for this one's
		return errors.Join(err,
			c.writeFiles(ctx, app.NewClient(settings), sweep.Unreached(settings.Target.Label(), failure)))
	}
	return err
}

func (c *checkCommand) sweep(ctx context.Context, client *app.Client, session *app.Session) error {
	onProgress, stop := c.terminal.showProgress()
	var progress result.Progress
	c.options.Reconnect, c.options.RestartsWhenStuck = client.Connect, true
	c.options.OnStart = func(items []sweep.Item) { progress.Total = float64(len(items)) }
	c.options.OnItem = func(_ int, item sweep.Item) {
		progress.Done++
		if onProgress != nil {
			progress.Message = fmt.Sprintf("%.0f of %.0f · %s", progress.Done, progress.Total, item.Entry.Name)
			onProgress(progress)
		}
	}
	outcome, err := sweep.Run(ctx, client, session, c.options)
	stop()
	if ctx.Err() != nil || errors.Is(err, sweep.ErrNoMatch) || errors.Is(err, sweep.ErrWrongBaseline) {
		return err
	}
	// The files come first, so that a closed pipe cannot cost them.
	err = cmp.Or(err, c.writeFiles(ctx, client, outcome))
	err = cmp.Or(c.printOutcome(ctx, outcome), err)
	if err != nil {
		return err
	}
	if tally := outcome.Tally(); tally.Errors > 0 || c.isStrict && tally.Warnings+tally.Changes > 0 {
		return errFailed
	}
	return nil
}

func (c *checkCommand) writeFiles(ctx context.Context, client *app.Client, outcome sweep.Outcome) (err error) {
	if c.junit != "" {
		err = atomicfile.Replace(c.junit, func(w io.Writer) error {
			return outcome.WriteJUnit(w, c.isStrict, client.Secrets())
		})
	}
	if c.report != "" {
		err = errors.Join(err, atomicfile.Replace(c.report, func(w io.Writer) error {
			return client.WriteReport(ctx, w, outcome.Report())
		}))
	}
	if err != nil {
		return &result.Failure{Cause: "A file was not written: " + err.Error() + "."}
	}
	return nil
}

func (c *checkCommand) printOutcome(ctx context.Context, outcome sweep.Outcome) error {
	var p page.Page
	for _, finding := range outcome.Findings {
		p.Add(page.Finding(finding))
	}
	for _, item := range outcome.AllItems() {
		if item.Status() != sweep.OK {
			addItem(&p, item)
		}
	}
	if changes := outcome.AllChanges(); len(changes) > 0 {
		p.Section("Compared with the baseline:")
		p = append(p, page.Changes(changes, page.Options{Plain: true, Env: c.previews()})...)
	}
	p.Gap()
	p.Add(render.Paragraph(render.Strong, outcome.Tally().String()))
	if c.report != "" {
		p.Add(page.Link(&result.File{Path: c.report}, c.report))
	}
	if c.format == jsonFormat {
		return printJSON(ctx, c.printer.Out, outcome.JSON())
	}
	return c.printer.print(ctx, outcome.JSON(), p, nil)
}

// addItem adds what is wrong with an item, or why it was not checked, with links to the files concerned.
func addItem(p *page.Page, item sweep.Item) {
	p.Section(item.ID())
	findings := item.AllFindings()
	for i, finding := range findings {
		if finding.URI != item.ID() {
			finding.Message = finding.URI + ": " + finding.Message
		}
		p.Add(page.Finding(finding))
		isLastOfPart := i+1 == len(findings) || findings[i+1].Part != finding.Part
		if file := finding.Part.File(); file != nil && isLastOfPart {
			p.Add(page.Link(file, file.Path))
		}
	}
	isSaid := slices.ContainsFunc(findings, func(f result.Finding) bool { return f.Code == result.NotChecked })
	if item.Inspection.IsUnchecked() && !isSaid && item.Status() != sweep.Failed {
		p.Add(render.Paragraph(render.Muted, item.Inspection.Sentence()))
	}
}
