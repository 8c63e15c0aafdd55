package render

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/charmbracelet/colorprofile"
)

func TestInert(t *testing.T) {
	for text, want := range map[string]string{
		"Zoë Ü 東京":          "Zoë Ü 東京",
		"\x1b]0;x\x07":      "␛]0;x␇",
		"a\r\nb\tc":         "a␍↵b→c",
		"\u009b2J\x7f":      "<U+009B>2J<U+007F>",
		"\x9b2J":            "\ufffd2J",
		"gpj.\u202eexe":     "gpj.<U+202E>exe",
		"\U0010eeee\u2028x": "<U+10EEEE><U+2028>x",
	} {
		if got := Inert(text); got != want {
			t.Errorf("Inert(%q) = %q, want %q", text, got, want)
		}
	}
	if got := InertText("a\r\nb\tc\rd"); got != "a\nb\tc␍d" {
		t.Errorf("InertText gave %q", got)
	}
}

func TestInertJSONKeepsTheValue(t *testing.T) {
	const value = "\u009b\x7f\u202e\U0010eeee é"
	escaped := InertJSON(`"` + value + `"`)
	var got string
	err := json.Unmarshal([]byte(escaped), &got)
	if err != nil || got != value || strings.ContainsFunc(escaped, isActive) {
		t.Errorf("%s decodes to %q, %v", escaped, got, err)
	}
}

func TestLinksArePercentEncoded(t *testing.T) {
	got := Neutral.For(colorprofile.TrueColor).Paint(Line{FileLink("name", "/a b/Ü;\x1b#.png")})
	if !strings.Contains(got, "\x1b]8;;file:///a%20b/%C3%9C%3B%1B%23.png\x07name") {
		t.Errorf("got %q", got)
	}
}

func randomText(random *rand.Rand) string {
	units := []string{
		"a", "word", " ", "  ", "-", "東", "é", "e\u0301", "🙂", "\t", "\n", "\x1b[31m", "\xff", "averyveryverylongword",
	}
	var text strings.Builder
	for range random.IntN(30) {
		text.WriteString(units[random.IntN(len(units))])
	}
	return text.String()
}

func TestWrappedTextFitsAndLosesOnlySpaces(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	for range 3000 {
		text, width := randomText(random), 2+random.IntN(20)
		lines := Wrap(text, width)
		for _, line := range lines {
			if Width(line) > width || strings.ContainsFunc(line, isActive) || !utf8.ValidString(line) {
				t.Fatalf("Wrap(%q, %d) has the line %q", text, width, line)
			}
		}
		if squeeze(strings.Join(lines, "")) != squeeze(InertText(text)) {
			t.Fatalf("Wrap(%q, %d) = %q", text, width, lines)
		}
	}
}

func TestCuttingALineGivesExactWidths(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for range 3000 {
		line := Line{Text(Plain, randomText(random)), Text(Key, randomText(random))}
		left := random.IntN(line.Width() + 1)
		right := left + random.IntN(line.Width()-left+1)
		if got := Width(line.Slice(left, right).String()); got != right-left {
			t.Fatalf("%q from %d to %d is %d wide", line, left, right, got)
		}
		if got := Width(line.Fit(left).String()); got != left {
			t.Fatalf("%q fitted to %d is %d wide", line, left, got)
		}
		if got := line.Mark("word").String(); got != line.String() {
			t.Fatalf("marking %q gave %q", line, got)
		}
	}
}
