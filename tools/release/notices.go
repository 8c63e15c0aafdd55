package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const preamble = `mcploupe contains the software below, under the licences that follow.

The module github.com/klippa-app/go-pdfium holds a WebAssembly build of PDFium, by the PDFium
Authors, with the libraries that PDFium bundles. Their licences are in LICENSE and third_party at
https://pdfium.googlesource.com/pdfium. That build is based in part on the work of the FreeType
Team (https://freetype.org) and of the Independent JPEG Group.
`

var licenceFile = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|patents)(\.(txt|md))?$`)

// linkedModules returns the folder of each module that the program has on any system.
func linkedModules() (map[string]string, error) {
	folders := map[string]string{}
	for _, system := range []string{"linux", "darwin", "windows"} {
		list := exec.Command("go", "list", "-deps", "-f",
			"{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{else}}Go\t{{.Root}}{{end}}",
			"mcploupe")
		list.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system)
		list.Stderr = os.Stderr
		output, err := list.Output()
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(output)) {
			if module, folder, ok := strings.Cut(strings.TrimSpace(line), "\t"); ok {
				folders[module] = folder
			}
		}
	}
	return folders, nil
}

func writeNotices(path string) error {
	folders, err := linkedModules()
	if err != nil {
		return err
	}
	text := []byte(preamble)
	for _, module := range slices.Sorted(maps.Keys(folders)) {
		files, _ := filepath.Glob(filepath.Join(folders[module], "*"))
		files = slices.DeleteFunc(files, func(file string) bool {
			return !licenceFile.MatchString(filepath.Base(file))
		})
		if len(files) == 0 {
			return fmt.Errorf("%s has no licence file", module)
		}
		if strings.HasPrefix(module, "golang.org/x/image ") { // the demo's chart uses the Go font
			files = append(files, filepath.Join(folders[module], "font", "gofont", "ttfs", "README"))
		}
		for _, file := range files {
			licence, err := os.ReadFile(file)
			if err != nil {
				return err
			}
			text = fmt.Appendf(text, "\n\n==== %s: %s ====\n\n%s", module, filepath.Base(file), licence)
		}
	}
	return os.WriteFile(path, text, 0o644)
}
