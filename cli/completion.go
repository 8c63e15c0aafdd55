package cli

import (
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"mcploupe/app"
	"mcploupe/mcpconn"
	"mcploupe/persist/folders"
	"mcploupe/render/graphics"
)

// offerCompletions tells shells the values of flags. No completion starts a server.
func offerCompletions(root *cobra.Command, server *serverFlags) {
	for flag, values := range map[string]func() []string{
		"graphics":         func() []string { return asStrings(graphics.Preferences) },
		"output":           func() []string { return asStrings(formats) },
		"transport":        func() []string { return []string{"http", "sse"} },
		"protocol-version": mcpconn.ProtocolVersions,
		"profile":          server.profileNames,
	} {
		_ = root.RegisterFlagCompletionFunc(flag, completing(values)) // it fails only for a flag that does not exist
	}
	root.ValidArgsFunction = func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion,
		cobra.ShellCompDirective) {
		if typed == "" {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveDefault // it may be a server's command
	}
	for _, flag := range []string{"save-dir", "cwd", "root"} {
		_ = root.MarkPersistentFlagDirname(flag)
	}
}

func asStrings[T ~string](values []T) (texts []string) {
	for _, value := range values {
		texts = append(texts, string(value))
	}
	return texts
}

// completing offers only plain words, since a name may come from a cloned repository, and shells expand what they
// are offered.
func completing(values func() []string) cobra.CompletionFunc {
	isOdd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./@", r)
	}
	return func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return slices.DeleteFunc(values(),
			func(value string) bool { return strings.ContainsFunc(value, isOdd) }), cobra.ShellCompDirectiveNoFileComp
	}
}

func (f *serverFlags) profileNames() (names []string) {
	directory, _ := f.directory()
	catalog, _ := directory.Catalog() // a completion has nowhere to complain
	for _, server := range catalog.Servers {
		names = append(names, server.Name)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func savedCallNames() (names []string) {
	calls, _ := app.SavedCalls(folders.Data()).List()
	for _, call := range calls {
		names = append(names, call.Label)
	}
	return names
}
