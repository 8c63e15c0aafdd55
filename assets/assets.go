// Package assets holds the files that are built into the program.
package assets

import "embed"

//go:generate go run ./generate demo

// Demo holds the demo server's files, under demo/. The text files are written
// by hand, and the command in generate/ draws the rest.
//
//go:embed demo
var Demo embed.FS

// Report is the HTML template of a report.
//
//go:embed report.html
var Report string
