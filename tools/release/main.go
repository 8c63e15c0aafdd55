// Release writes what a release archive has besides the program: completions, man pages and third-party notices.
//
//	go run ./tools/release FOLDER
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"regexp"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"mcploupe/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: release FOLDER")
	}
	folder := os.Args[1]
	err := errors.Join(writeCompletions(filepath.Join(folder, "completions")),
		writeManual(filepath.Join(folder, "man")), writeNotices(filepath.Join(folder, "THIRD-PARTY-NOTICES.txt")))
	if err != nil {
		log.Fatal(err)
	}
}

func writeCompletions(folder string) error {
	root := cli.Commands()
	return errors.Join(
		os.MkdirAll(folder, 0o755),
		root.GenBashCompletionFileV2(filepath.Join(folder, "mcploupe.bash"), true),
		root.GenZshCompletionFile(filepath.Join(folder, "_mcploupe")),
		root.GenFishCompletionFile(filepath.Join(folder, "mcploupe.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(folder, "mcploupe.ps1")),
	)
}

var indentedLines = regexp.MustCompile(`(?m)(^  .*\n)+`)

// asMarkdown keeps the columns of a help text, which the generator would run together.
func asMarkdown(cmd *cobra.Command) {
	cmd.Long = indentedLines.ReplaceAllString(cmd.Long, "\n```\n$0```\n")
	cmd.DisableAutoGenTag = true
	for _, child := range cmd.Commands() {
		asMarkdown(child)
	}
}

func writeManual(folder string) error {
	root := cli.Commands()
	asMarkdown(root)
	return errors.Join(os.MkdirAll(folder, 0o755),
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "mcploupe"}, folder))
}
