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

// A fileChoice is the flags that narrow the saved files.
type fileChoice struct {
	server, olderThan string
	all, yes          bool
}

func (c *command) filesCommand() *cobra.Command {
	var choice fileChoice
	cmd := &cobra.Command{
		Use: "files", Short: "List the saved files with their sizes", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.listFiles(cmd, choice) },
	}
	prune := &cobra.Command{
		Use: "prune", Short: "Delete saved files, after asking", Example: "  mcploupe files prune --older-than 30d", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.pruneFiles(cmd, choice) },
	}
	for _, each := range []*cobra.Command{cmd, prune} {
		each.Flags().StringVar(&choice.server, "server", "", "only those of the server whose folder is `NAME`")
		each.Flags().StringVar(&choice.olderThan, "older-than", "", "only those that last arrived more than `AGE` ago, such as 30d or 12h")
	}
	prune.Flags().BoolVar(&choice.all, "all", false, "of every server and age")
	prune.Flags().BoolVar(&choice.yes, "yes", false, "do not ask")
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

func (c *command) savedFiles(choice fileChoice) (chosen []blobs.Saved, err error) {
	if c.named(nil) > 0 {
		return nil, errors.New("files names a server by its folder, as in --server demo")
	}
	settings, err := c.appConfig()
	var age time.Duration
	if err == nil && choice.olderThan != "" {
		age, err = parseAge(choice.olderThan)
	}
	if err != nil {
		return nil, err
	}
	all, err := blobs.Inventory(settings.SaveDir)
	isOfServer := func(file blobs.Saved) bool {
		return choice.server == "" || file.Server == blobs.SafeName(choice.server, "")
	}
	if err == nil && choice.server != "" && !slices.ContainsFunc(all, isOfServer) {
		err = fmt.Errorf("no files are saved for a server named %q; mcploupe files lists the names", choice.server)
	}
	return slices.DeleteFunc(all, func(file blobs.Saved) bool { return !isOfServer(file) || age > 0 && time.Since(file.Time) < age }), err
}

func total(files []blobs.Saved) string {
	var size int64
	for _, file := range files {
		size += file.Size
	}
	return render.Count(len(files), "file") + " of " + render.Bytes(size)
}

func (c *command) listFiles(cmd *cobra.Command, choice fileChoice) error {
	files, err := c.savedFiles(choice)
	if err != nil {
		return err
	}
	rows := make([]jsondoc.Value, len(files))
	for i, file := range files {
		rows[i] = jsondoc.NewFacts("server", file.Server, "time", file.Time.Format(time.RFC3339)).With("bytes", jsondoc.NewInt(file.Size)).With("path", jsondoc.NewString(file.Path))
	}
	var p page.Page
	if len(rows) > 0 {
		p.Add(table.Of(jsondoc.NewArray(rows...)), render.Blank)
	}
	p.Add(render.Paragraph(render.Strong, total(files)))
	return c.print(cmd.Context(), jsondoc.NewObject().With("files", jsondoc.NewArray(rows...)), p, nil)
}

func (c *command) pruneFiles(cmd *cobra.Command, choice fileChoice) error {
	if choice.server == "" && choice.olderThan == "" && !choice.all {
		return errors.New("say which files: --older-than AGE, --server NAME, or --all")
	}
	files, err := c.savedFiles(choice)
	if err != nil {
		return err
	}
	files = slices.DeleteFunc(files, func(file blobs.Saved) bool {
		isChanged := !file.IsUntouched()
		if isChanged {
			c.warn(file.Path + " has been changed since it was saved, so it stays.")
		}
		return isChanged
	})
	if len(files) > 0 && !choice.yes {
		if !c.isAttended() {
			return fmt.Errorf("that is %s, and there is no terminal to ask on. To delete them, add --yes", total(files))
		}
		answer, _ := c.readLine(cmd.Context(), "Delete "+total(files)+"? The history's links to them will break. [y/N]", false)
		if !slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer))) {
			return errors.Join(cmd.Context().Err(), c.confirm(cmd, "Nothing was deleted."))
		}
	}
	files = slices.DeleteFunc(files, func(file blobs.Saved) bool {
		removeErr := file.Delete()
		err = errors.Join(err, removeErr)
		return removeErr != nil
	})
	if printErr := c.confirm(cmd, "Deleted "+total(files)+"."); err == nil {
		return printErr
	}
	return &result.Failure{Cause: "Some were not deleted: " + err.Error()}
}
