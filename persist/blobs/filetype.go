package blobs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"mcploupe/result"
	"mcploupe/result/filetype"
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
	"audio/mp4":                "audio/x-m4a",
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

// signed are the types whose files always start with a signature that nothing else has by chance.
var signed = []string{
	"image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp", "image/tiff", "application/pdf",
	"application/zip", "application/gzip",
	"application/x-xz", "application/x-7z-compressed", "application/x-elf", "audio/wav", "audio/flac", "audio/mpeg",
	"application/ogg", "video/mp4", "video/webm",
}

func lookUp(declared string) *mimetype.MIME {
	mime := essence(declared)
	return filetype.Lookup(cmp.Or(aliases[mime], mime))
}

// NeedsSignature reports whether content of a type cannot be text.
func NeedsSignature(declared string) bool {
	known := lookUp(declared)
	return known != nil && slices.Contains(signed, family(known))
}

// Contradicts reports whether a saved file is plainly not of a type that has a signature.
func Contradicts(file *result.File, declared string) bool {
	found := lookUp(file.MIME)
	if found == nil || !NeedsSignature(declared) {
		return false
	}
	_, _, contradicted := chooseType(declared, "", found, file.Size == 0)
	return contradicted
}

// isPlainlyOther is for a declared type that the bytes are not related to. Many pairs are too easily confused to count.
func isPlainlyOther(declared string, detected *mimetype.MIME) bool {
	known, found := lookUp(declared), family(detected)
	isTextDeclared := isText(known) || textExtensions[essence(declared)] != ""
	isMedia := func(mime string) bool { return strings.HasPrefix(mime, "audio/") || strings.HasPrefix(mime, "video/") }
	switch {
	// .svgz, and a locked Office file
	case essence(declared) == "image/svg+xml" && found == "application/gzip", found == "application/x-ole-storage":
		return false
	case isTextDeclared:
		return slices.Contains(signed, found)
	case known == nil || known.Extension() == "" || family(known) == found:
		return false
	case NeedsSignature(declared):
		return isText(detected) || slices.Contains(signed, found)
	}
	// What is left are formats that may be built on zip, gzip, TIFF, PDF or another container.
	return slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, found) &&
		!isMedia(known.String()) && !known.Is("image/x-icon")
}

// detect takes text for text, although it may start with BM, MZ or GIF8.
func detect(head []byte, declared string) *mimetype.MIME {
	detected := mimetype.Detect(head)
	isTextDeclared := strings.HasPrefix(essence(declared), "text/") || isText(lookUp(declared))
	if isTextDeclared && !isText(detected) && !detected.Is("application/pdf") &&
		!slices.ContainsFunc(head, func(b byte) bool { return b < '\t' }) {
		return mimetype.Lookup("text/plain")
	}
	return detected
}

// chooseType returns the type and extension of a file. The declared type wins unless it is absent, generic or
// contradicted by the bytes. Where those say only what a file is built on, so may the extension that it is named with.
func chooseType(
	declared, named string, detected *mimetype.MIME, empty bool,
) (mime, extension string, contradicted bool) {
	mime = essence(declared)
	known := lookUp(declared)
	if special := filetype.ByExtension(named); special != nil && isSpecialCase(special, known, detected) {
		known = special
	}
	// Neither an empty file nor unrecognised bytes contradict anything.
	silent := empty || detected.Is(genericType)
	switch {
	case known != nil && known.Extension() != "" && (silent || related(known, detected)):
		mime, extension = known.String(), known.Extension()
	case textExtensions[mime] != "" && (silent || isText(detected)):
		extension = textExtensions[mime]
	case silent:
		mime = cmp.Or(mime, genericType)
	case isText(detected) && isTextByName(mime):
		extension = detected.Extension()
	default:
		contradicted = isPlainlyOther(declared, detected)
		mime, extension = essence(detected.String()), detected.Extension()
	}
	if extension == "" || slices.Contains(runnable, extension) {
		extension += ".bin"
	}
	return mime, extension, contradicted
}

// isSpecialCase reports whether a type says more than both the bytes and the declared type, which may be nil.
func isSpecialCase(special, declared, detected *mimetype.MIME) bool {
	saysNothing := detected.Is(genericType) || detected.Is("text/plain")
	fitsBytes := !saysNothing && descends(special, detected.String())
	return fitsBytes && (declared == nil || descends(special, declared.String()))
}

// isTextByName is for types that package mimetype does not know, such as text/x-go.
func isTextByName(mime string) bool {
	return strings.HasPrefix(mime, "text/") || strings.HasSuffix(mime, "+json") || strings.HasSuffix(mime, "+xml")
}

// essence returns a MIME type without its parameters.
func essence(mime string) string {
	mime, _, _ = strings.Cut(mime, ";")
	return strings.ToLower(strings.TrimSpace(mime))
}

// related reports whether bytes detected as one type may well be of the other.
func related(declared, detected *mimetype.MIME) bool {
	isSameFamily := descends(declared, detected.String()) || descends(detected, declared.String())
	isMP4 := family(declared) == "video/mp4" && detected.Is("audio/mp4")
	return isSameFamily || isMP4 && declared.Is("audio/x-m4a") || isText(declared) && isText(detected)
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
