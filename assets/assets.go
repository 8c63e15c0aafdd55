// Package assets holds the files that are built into the program.
package assets

import "embed"

//go:generate go run ../tools/demoassets demo

// Demo holds the demo server's files, under demo/. The text files are written
// by hand, and tools/demoassets draws the rest.
//
//go:embed demo
var Demo embed.FS

// Report is the HTML template of a report.
//
//go:embed report.html
var Report string
