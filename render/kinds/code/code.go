// Package code previews text and source code, highlighted where its language is known.
package code

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v3"
	"github.com/alecthomas/chroma/v3/lexers"

	"mcploupe/render"
	"mcploupe/render/doc"
)

const (
	// MaxText is how much of a file is shown as text.
	MaxText = 4 << 20
	// maxHighlighted is where highlighting would keep the user waiting.
	maxHighlighted = 256 << 10
)

// Language returns the language that a MIME type, or else a name's extension, stands for, or "".
func Language(source doc.Source) string {
	var lexer chroma.Lexer
	switch mime := source.MIME; {
	case strings.HasSuffix(mime, "+xml"):
		return "XML"
	case mime != "" && mime != "text/plain":
		lexer = lexers.MatchMimeType(mime)
		if lexer == nil && strings.HasPrefix(mime, "text/") || strings.HasSuffix(mime, "yaml") {
			lexer = lexers.Get(strings.TrimPrefix(path.Base(mime), "x-"))
		}
	}
	if lexer == nil && source.Extension() != "" {
		lexer = lexers.Match("file" + source.Extension())
	}
	if lexer == nil || lexer.Config().Name == "plaintext" {
		return ""
	}
	return lexer.Config().Name
}

// Open implements doc.Opener.
func Open(ctx context.Context, source doc.Source, _ *doc.Env) (*doc.Document, error) {
	text, err := source.ReadText(ctx, MaxText)
	document := &doc.Document{Views: []doc.View{{Name: "Text", Content: Highlight(text.Content, Language(source))}}}
	if !text.IsCut {
		document.Facts = []string{render.Count(strings.Count(strings.TrimSuffix(text.Content, "\n"), "\n")+1, "line")}
	}
	document.Warn(text.Warning)
	return document, err
}

// Highlight returns text in the colours of a language. If that is "" or unknown, the text is plain.
func Highlight(text, language string) render.Content { return highlighted{text, language} }

type highlighted struct{ text, language string }

func (h highlighted) Layout(ctx context.Context, size render.Size) []render.Block {
	if size.Width == 0 || h.language == "" || len(h.text) > maxHighlighted {
		return render.Paragraph(render.Plain, h.text).Layout(ctx, size)
	}
	var wrapped render.Lines
	for _, line := range Lines(ctx, h.text, h.language) {
		wrapped = append(wrapped, render.WrapLine(line, size.Width, false)...)
	}
	return []render.Block{wrapped}
}

// Lines returns highlighted text, unwrapped.
func Lines(ctx context.Context, text, language string) render.Lines {
	var expanded []string
	for line := range strings.SplitSeq(strings.TrimSuffix(render.InertText(text), "\n"), "\n") {
		expanded = append(expanded, render.ExpandTabs(line))
	}
	text = strings.Join(expanded, "\n") + "\n"
	tokens := slices.Values([]chroma.Token{{Type: chroma.Text, Value: text}})
	if lexer := lexers.Get(language); lexer != nil && language != "" {
		if found, err := lexer.Tokenise(nil, text); err == nil {
			tokens = found
		}
	}
	lines := render.Lines{nil}
	for token := range tokens {
		if ctx.Err() != nil {
			break
		}
		for i, piece := range strings.Split(token.Value, "\n") {
			if i > 0 {
				lines = append(lines, nil)
			}
			lines[len(lines)-1] = append(lines[len(lines)-1], render.Text(roleOf(token.Type), piece))
		}
	}
	return lines[:min(len(lines), len(expanded))]
}

func roleOf(token chroma.TokenType) render.Role {
	switch {
	case token.InCategory(chroma.Comment):
		return render.Muted
	case token.InCategory(chroma.Keyword):
		return render.Literal
	case token.InSubCategory(chroma.LiteralNumber), token == chroma.NameAttribute:
		return render.Number
	case token.InSubCategory(chroma.LiteralString), token == chroma.GenericInserted:
		return render.Quoted
	case token == chroma.NameTag, token == chroma.NameFunction, token == chroma.NameClass, token == chroma.NameBuiltin:
		return render.Key
	case token == chroma.GenericHeading, token == chroma.GenericSubheading:
		return render.Heading
	case token == chroma.GenericDeleted:
		return render.Error
	}
	return render.Plain
}
