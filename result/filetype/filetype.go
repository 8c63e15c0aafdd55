// Package filetype knows what each MIME type is built on. It adds to package mimetype the types that
// cannot be told from their container by their first bytes.
package filetype

import (
	"sync"

	"github.com/gabriel-vasile/mimetype"
)

const (
	office = "application/vnd.openxmlformats-officedocument."
	// XLSX is the type of an Excel workbook.
	XLSX = office + "spreadsheetml.sheet"
	docx = office + "wordprocessingml.document"
	pptx = office + "presentationml.presentation"
	zip  = "application/zip"
)

// A kind is a type, its extension, and what its bytes are taken for.
type kind struct{ mime, extension, looksLike string }

var added = []kind{
	{"application/vnd.ms-excel.sheet.binary.macroenabled.12", ".xlsb", XLSX},
	{"application/vnd.ms-excel.sheet.macroenabled.12", ".xlsm", XLSX},
	{"application/vnd.ms-excel.template.macroenabled.12", ".xltm", XLSX},
	{office + "spreadsheetml.template", ".xltx", XLSX},
	{"application/vnd.ms-word.document.macroenabled.12", ".docm", docx},
	{office + "wordprocessingml.template", ".dotx", docx},
	{"application/vnd.ms-powerpoint.presentation.macroenabled.12", ".pptm", pptx},
	{office + "presentationml.slideshow", ".ppsx", pptx},
	{office + "presentationml.template", ".potx", pptx},
	{"application/vnd.apple.pages", ".pages", zip},
	{"application/vnd.apple.numbers", ".numbers", zip},
	{"application/vnd.apple.keynote", ".key", zip},
	{"model/3mf", ".3mf", zip},
	{"model/vnd.usdz+zip", ".usdz", zip},
	{"application/vnd.comicbook+zip", ".cbz", zip},
	{"application/x-wheel+zip", ".whl", zip},
	{"application/x-npz", ".npz", zip},
	{"application/geopackage+sqlite3", ".gpkg", "application/vnd.sqlite3"},
	{"image/x-adobe-dng", ".dng", "image/tiff"},
	{"audio/opus", ".opus", "audio/ogg"},
	{"application/x-ipynb+json", ".ipynb", "application/json"},
}

// known are types of package mimetype that it often takes for their container.
var known = []string{
	XLSX, docx, pptx, "audio/x-m4a", "video/x-m4v", "application/epub+zip", "application/vnd.google-earth.kmz",
	"application/vnd.oasis.opendocument.text", "application/vnd.oasis.opendocument.spreadsheet",
	"application/vnd.oasis.opendocument.presentation", "application/msword", "application/vnd.ms-excel",
	"application/vnd.ms-powerpoint", "application/vnd.ms-outlook", "application/geo+json",
}

var extend = sync.OnceFunc(func() {
	never := func([]byte, uint32) bool { return false }
	for _, k := range added {
		if mimetype.Lookup(k.mime) == nil {
			mimetype.Lookup(k.looksLike).Extend(never, k.mime, k.extension)
		}
	}
})

// Lookup returns nil for a type that is not known. The type is in lower case, with no parameters.
func Lookup(mime string) *mimetype.MIME {
	extend()
	return mimetype.Lookup(mime)
}

// ByExtension returns the type that an extension such as .xlsb stands for, if it is one that may be taken
// for its container, and otherwise nil.
func ByExtension(extension string) *mimetype.MIME {
	for _, k := range added {
		if k.extension == extension {
			return Lookup(k.mime)
		}
	}
	for _, mime := range known {
		if found := Lookup(mime); found != nil && found.Extension() == extension {
			return found
		}
	}
	return nil
}

// IsBuiltOn reports whether a type is another, or a special case of it.
func IsBuiltOn(mime, container string) bool {
	for m := Lookup(mime); m != nil; m = m.Parent() {
		if m.Is(container) {
			return true
		}
	}
	return false
}
