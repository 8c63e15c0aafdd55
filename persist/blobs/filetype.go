package blobs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"
)

const genericType = "application/octet-stream"

// aliases are spellings that servers use and package mimetype does not know.
var aliases = map[string]string{
	"image/jpg":                "image/jpeg",
	"image/pjpeg":              "image/jpeg",
	"image/svg":                "image/svg+xml",
	"image/vnd.microsoft.icon": "image/x-icon",
	"audio/x-flac":             "audio/flac",
	"audio/m4a":                "audio/x-m4a",
	"application/x-msdownload": "application/vnd.microsoft.portable-executable",
	"application/x-sh":         "text/x-shellscript",
	"application/jsonl":        "application/x-ndjson",
}

// textExtensions are for text formats that have no signature.
var textExtensions = map[string]string{
	"text/markdown":         ".md",
	"text/x-markdown":       ".md",
	"text/css":              ".css",
	"text/yaml":             ".yaml",
	"text/x-yaml":           ".yaml",
	"application/yaml":      ".yaml",
	"application/x-yaml":    ".yaml",
	"application/toml":      ".toml",
	"application/sql":       ".sql",
	"application/x-bat":     ".bat",
	"application/x-desktop": ".desktop",
}

// runnable lists the extensions that some desktop runs or installs on a
// click, out of all that chooseType can arrive at.
var runnable = []string{
	".apk", ".bat", ".chm", ".class", ".crx", ".deb", ".desktop", ".exe", ".hlp", ".inf", ".jar", ".js",
	".lnk", ".lua", ".macho", ".msi", ".php", ".pl", ".py", ".pyc", ".rb", ".rpm", ".sh", ".swf", ".tcl",
}

// chooseType returns the type and extension of a file. The declared type wins
// unless it is absent, generic or contradicted by the bytes.
func chooseType(declared string, detected *mimetype.MIME, empty bool) (mime, extension string, contradicted bool) {
	mime = essence(declared)
	known := mimetype.Lookup(cmp.Or(aliases[mime], mime))
	// Neither an empty file nor unrecognised bytes contradict anything.
	silent := empty || detected.Is(genericType)
	switch {
	case known != nil && known.Extension() != "" && (silent || related(known, detected)):
		mime, extension = known.String(), known.Extension()
	case textExtensions[mime] != "" && (silent || isText(detected)):
		extension = textExtensions[mime]
	case silent:
		mime = cmp.Or(mime, genericType)
	default:
		contradicted = known != nil && known.Extension() != "" && family(known) != family(detected) || textExtensions[mime] != ""
		mime, extension = essence(detected.String()), detected.Extension()
	}
	if extension == "" || slices.Contains(runnable, extension) {
		extension += ".bin"
	}
	return mime, extension, contradicted
}

// essence returns a MIME type without its parameters.
func essence(mime string) string {
	mime, _, _ = strings.Cut(mime, ";")
	return strings.ToLower(strings.TrimSpace(mime))
}

// related reports whether bytes detected as one type may well be of the other.
func related(declared, detected *mimetype.MIME) bool {
	return descends(declared, detected.String()) || descends(detected, declared.String()) || isText(declared) && isText(detected)
}

// family returns the container that a type is built on, such as zip or MP4, whose kinds are easily confused.
func family(m *mimetype.MIME) string {
	for m.Parent() != nil && m.Parent().Parent() != nil {
		m = m.Parent()
	}
	return essence(m.String())
}

func isText(m *mimetype.MIME) bool { return descends(m, "text/plain") }

func descends(m *mimetype.MIME, ancestor string) bool {
	for ; m != nil; m = m.Parent() {
		if m.Is(ancestor) {
			return true
		}
	}
	return false
}
