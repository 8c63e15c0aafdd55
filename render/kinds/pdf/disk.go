package pdf

import (
	"embed"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// engineFontFolders are where PDFium looks for fonts, as it does on Linux.
var engineFontFolders = []string{
	"usr/share/fonts", "usr/local/share/fonts", "usr/share/X11/fonts/TTF", "usr/share/X11/fonts/Type1",
}

// A fontDisk is all that the engine can see: the system's font folders, read-only, by the names that it knows.
type fontDisk map[string]fs.FS

func newFontDisk(folders []string) fontDisk {
	disk := fontDisk{}
	for i, folder := range folders {
		info, err := os.Stat(folder)
		isUsable := err == nil && info.IsDir() && !slices.Contains(folders[:i], folder)
		if isUsable && len(disk) < len(engineFontFolders) {
			disk[engineFontFolders[len(disk)]] = os.DirFS(folder)
		}
	}
	return disk
}

// Open implements fs.FS. Whatever is no font is an empty folder, since PDFium stops listing at an entry that it
// cannot look at, such as ".." or a broken link.
func (d fontDisk) Open(name string) (fs.File, error) {
	for folder, fonts := range d {
		inside, isInside := strings.CutPrefix(name+"/", folder+"/")
		if !isInside {
			continue
		}
		if file, err := fonts.Open(path.Clean(inside)); err == nil {
			return file, nil
		}
	}
	return embed.FS{}.Open(".")
}
