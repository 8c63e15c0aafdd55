package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"mcploupe/persist/blobs"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// filesCommand lists and prunes the saved files.
type filesCommand struct {
	*shared
	server, olderThan string
	all, yes          bool
}

func newFilesCommand(s *shared) *cobra.Command {
	c := &filesCommand{shared: s}
	cmd := &cobra.Command{
		Use: "files", Short: "List the saved files with their sizes", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.listFiles(cmd) },
	}
	prune := &cobra.Command{
		Use:     "prune",
		Short:   "Delete saved files, after asking",
		Example: "  mcploupe files prune --older-than 30d",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return c.pruneFiles(cmd) },
	}
	for _, each := range []*cobra.Command{cmd, prune} {
		each.Flags().StringVar(&c.server, "server", "", "only those of the server whose folder is `NAME`")
		each.Flags().StringVar(&c.olderThan, "older-than", "",
			"only those that last arrived more than `AGE` ago, such as 30d or 12h")
	}
	prune.Flags().BoolVar(&c.all, "all", false, "of every server and age")
	prune.Flags().BoolVar(&c.yes, "yes", false, "do not ask")
	cmd.AddCommand(prune)
	return cmd
}

func parseAge(text string) (time.Duration, error) {
	for unit, hours := range map[string]float64{"d": 24, "w": 7 * 24} {
		if number, ok := strings.CutSuffix(text, unit); ok {
			if count, err := strconv.ParseFloat(number, 64); err == nil {
				text = fmt.Sprintf("%fh", count*hours)
			}
		}
	}
	age, err := time.ParseDuration(text)
	if err != nil || age < 0 {
		return 0, errors.New("--older-than wants an age with its unit, such as 12h, 30d or 8w")
	}
	return age, nil
}

func (c *filesCommand) savedFiles() (chosen []blobs.Saved, err error) {
	if c.named(nil) > 0 {
		return nil, errors.New("files names a server by its folder, as in --server demo")
	}
	settings, err := c.appConfig()
	var age time.Duration
	if err == nil && c.olderThan != "" {
		age, err = parseAge(c.olderThan)
	}
	if err != nil {
		return nil, err
	}
	all, err := blobs.Inventory(settings.SaveDir)
	isOfServer := func(file blobs.Saved) bool {
		return c.server == "" || file.Server == blobs.SafeName(c.server, "")
	}
	if err == nil && c.server != "" && !slices.ContainsFunc(all, isOfServer) {
		err = fmt.Errorf("no files are saved for a server named %q; mcploupe files lists the names", c.server)
	}
	return slices.DeleteFunc(all, func(file blobs.Saved) bool {
		return !isOfServer(file) || age > 0 && time.Since(file.Time) < age
	}), err
}

func total(files []blobs.Saved) string {
	var size int64
	for _, file := range files {
		size += file.Size
	}
	return render.Count(len(files), "file") + " of " + render.Bytes(size)
}

func (c *filesCommand) listFiles(cmd *cobra.Command) error {
	files, err := c.savedFiles()
	if err != nil {
		return err
	}
	rows := make([]jsondoc.Value, len(files))
	for i, file := range files {
		rows[i] = jsondoc.NewFacts("server", file.Server, "time", file.Time.Format(time.RFC3339)).
			With("bytes", jsondoc.NewInt(file.Size)).With("path", jsondoc.NewString(file.Path))
	}
	var p page.Page
	if len(rows) > 0 {
		p.Add(table.Of(jsondoc.NewArray(rows...)), render.Blank)
	}
	p.Add(render.Paragraph(render.Strong, total(files)))
	return c.printer.print(cmd.Context(), jsondoc.NewObject().With("files", jsondoc.NewArray(rows...)), p, nil)
}

func (c *filesCommand) pruneFiles(cmd *cobra.Command) error {
	if c.server == "" && c.olderThan == "" && !c.all {
		return errors.New("say which files: --older-than AGE, --server NAME, or --all")
	}
	files, err := c.savedFiles()
	if err != nil {
		return err
	}
	files = slices.DeleteFunc(files, func(file blobs.Saved) bool {
		isChanged := !file.IsUntouched()
		if isChanged {
			c.printer.warn(file.Path + " has been changed since it was saved, so it stays.")
		}
		return isChanged
	})
	if len(files) > 0 && !c.yes {
		if !c.terminal.isAttended() {
			return fmt.Errorf("that is %s, and there is no terminal to ask on. To delete them, add --yes", total(files))
		}
		answer, _ := c.terminal.readLine(cmd.Context(),
			"Delete "+total(files)+"? The history's links to them will break. [y/N]", false)
		if !slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer))) {
			return errors.Join(cmd.Context().Err(), c.printer.confirm(cmd, "Nothing was deleted."))
		}
	}
	files = slices.DeleteFunc(files, func(file blobs.Saved) bool {
		removeErr := file.Delete()
		err = errors.Join(err, removeErr)
		return removeErr != nil
	})
	if printErr := c.printer.confirm(cmd, "Deleted "+total(files)+"."); err == nil {
		return printErr
	}
	return &result.Failure{Cause: "Some were not deleted: " + err.Error()}
}
