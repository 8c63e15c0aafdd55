package blobs

import (
	"cmp"
	"net/url"
	"path"
	"strings"
	"unicode"

	"mcploupe/result/lazy"
)

const maxNameBytes = 60

var (
	fileExtension = lazy.Regexp(`\.[A-Za-z][A-Za-z0-9]{0,4}$`)
	windowsDevice = lazy.Regexp(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// stem returns the last segment of a URI or a tool's name, without its extension.
func stem(source string) string {
	last := lastSegment(source)
	return SafeName(cmp.Or(fileExtension().ReplaceAllString(last, ""), last), "file")
}

// extensionOf returns the extension of a URI's last segment, in lower case, or "".
func extensionOf(source string) string { return strings.ToLower(path.Ext(lastSegment(source))) }

func lastSegment(source string) string {
	if strings.HasPrefix(source, "data:") {
		return "data"
	}
	if end := strings.IndexAny(source, "?#"); end >= 0 {
		source = source[:end]
	}
	if unescaped, err := url.PathUnescape(source); err == nil {
		source = unescaped
	}
	return path.Base(strings.ReplaceAll(source, `\`, "/"))
}

// SafeName reduces text to letters, digits, underscores and inner hyphens,
// which mean nothing to any file system or shell.
func SafeName(text, fallback string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	name := strings.Join(words, "-")
	if len(name) > maxNameBytes {
		name = strings.TrimRight(strings.ToValidUTF8(name[:maxNameBytes], ""), "-")
	}
	if windowsDevice().MatchString(name) {
		name += "_"
	}
	return cmp.Or(name, fallback)
}
