package render

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// Bytes formats a size, such as 31 kB.
func Bytes(n int64) string { return humanize.Bytes(uint64(max(n, 0))) }

// Comma formats a count, such as 100,019.
func Comma(n int) string { return humanize.Comma(int64(n)) }

// Count formats a count of things whose plural takes an s.
func Count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return Comma(n) + " " + thing + "s"
}

// Elapsed formats how long something took.
func Elapsed(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
	return d.Round(time.Second).String()
}

// Playtime formats the length of a recording, such as 1.8 s or 3:05.
func Playtime(d time.Duration) string {
	seconds := int(d.Round(time.Second).Seconds())
	switch {
	case seconds < 60:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case seconds < 3600:
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

// JSONRole returns the look of a JSON token.
func JSONRole(token string) Role {
	switch token[0] {
	case '"':
		return Quoted
	case '{', '}', '[', ']':
		return Muted
	case 't', 'f', 'n':
		return Literal
	}
	return Number
}

// ShortPath writes the home folder as ~.
func ShortPath(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, home+string(filepath.Separator)) {
		return "~" + path[len(home):]
	}
	return path
}

// OnlyIf returns a text if it applies, and otherwise "".
func OnlyIf(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

// Shortened returns at most limit characters of a text, and an ellipsis if there are more.
func Shortened(text string, limit int) string {
	if short := fmt.Sprintf("%.*s", limit, text); len(short) < len(text) {
		return short + "…"
	}
	return text
}

// Excerpt keeps the cost of drawing a name from growing with its length. No window is as wide as what it keeps.
func Excerpt(text string) string { return text[:min(len(text), 1024)] }
