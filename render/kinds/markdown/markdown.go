// Package markdown previews Markdown. It makes lines straight from the syntax
// tree, so that the text is inert and has the theme's colours like any other.
package markdown

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/kinds/code"
)

const (
	// maxRendered bounds a parser that is slow on some inputs and cannot be interrupted.
	maxRendered = 256 << 10
	// minWidth is where nesting stops indenting.
	minWidth = 12
)

// Open implements doc.Opener.
func Open(ctx context.Context, source doc.Source, env *doc.Env) (*doc.Document, error) {
	if source.Size > maxRendered {
		return code.Open(ctx, source, env)
	}
	read, err := source.ReadText(ctx, maxRendered)
	document := &doc.Document{Views: []doc.View{
		{Name: "Rendered", Content: rendered(read.Content)},
		{Name: "Source", Content: code.Highlight(read.Content, "markdown")},
	}}
	document.Warn(read.Warning)
	return document, err
}

type rendered string

func (r rendered) Layout(ctx context.Context, size render.Size) []render.Block {
	w := writer{ctx, []byte(strings.ReplaceAll(string(r), "\r\n", "\n"))}
	root := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList)).
		Parser().Parse(text.NewReader(w.source))
	return []render.Block{w.children(root, size.Width, true)}
}

type writer struct {
	ctx    context.Context
	source []byte
}

func (w writer) children(parent ast.Node, width int, spaced bool) render.Lines {
	var lines render.Lines
	for node := parent.FirstChild(); node != nil && w.ctx.Err() == nil; node = node.NextSibling() {
		block := w.block(node, width)
		if spaced && len(lines) > 0 && len(block) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, block...)
	}
	return lines
}

func (w writer) block(node ast.Node, width int) render.Lines {
	switch node := node.(type) {
	case *ast.Heading:
		role := render.Strong
		if node.Level <= 2 {
			role = render.Heading
		}
		return render.WrapLines(w.inline(node, role), width, true)
	case *ast.Paragraph, *ast.TextBlock:
		return render.WrapLines(w.inline(node, render.Plain), width, true)
	case *ast.Blockquote:
		bar := render.Say(render.Border, "│ ")
		return w.nested(bar, bar, width, func(width int) render.Lines { return w.children(node, width, true) })
	case *ast.List:
		return w.list(node, width)
	case *ast.ThematicBreak:
		return render.Lines{render.Say(render.Border, strings.Repeat("─", width))}
	case *ast.FencedCodeBlock:
		return w.code(node, string(node.Language(w.source)), width)
	case *ast.CodeBlock:
		return w.code(node, "", width)
	case *ast.HTMLBlock:
		return w.code(node, "html", width)
	case *gfm.Table:
		return w.table(node, width)
	}
	return w.children(node, width, true)
}

// nested puts first before the first line of what draw makes, and rest before the others.
func (w writer) nested(first, rest render.Line, width int, draw func(width int) render.Lines) render.Lines {
	if width-first.Width() < minWidth {
		return draw(width)
	}
	lines := draw(width - first.Width())
	if len(lines) == 0 {
		return render.Lines{first}
	}
	for i := range lines {
		lines[i], first = slices.Concat(first, lines[i]), rest
	}
	return lines
}

func (w writer) list(list *ast.List, width int) render.Lines {
	var lines render.Lines
	for item, number := list.FirstChild(), list.Start; item != nil; item, number = item.NextSibling(), number+1 {
		marker := render.Say(render.Accent, "• ")
		if list.IsOrdered() {
			marker = render.Say(render.Accent, fmt.Sprintf("%d. ", number))
		}
		if !list.IsTight && len(lines) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines,
			w.nested(marker, render.Line{render.Space(marker.Width())}, width, func(width int) render.Lines {
				return w.children(item, width, !list.IsTight)
			})...)
	}
	return lines
}

func (w writer) code(node ast.Node, language string, width int) render.Lines {
	source := string(node.Lines().Value(w.source))
	if html, ok := node.(*ast.HTMLBlock); ok && html.HasClosure() {
		source += string(html.ClosureLine.Value(w.source))
	}
	margin := render.Line{render.Space(2)}
	return w.nested(margin, margin, width, func(width int) render.Lines {
		return render.WrapLines(code.Lines(w.ctx, source, language), width, false)
	})
}

// table narrows the widest columns until the table fits, and wraps their cells.
func (w writer) table(table *gfm.Table, width int) render.Lines {
	var rows [][]render.Lines
	widths := make([]int, len(table.Alignments))
	for row, role := table.FirstChild(), render.Key; row != nil; row, role = row.NextSibling(), render.Plain {
		cells := make([]render.Lines, len(widths))
		for cell, i := row.FirstChild(), 0; cell != nil && i < len(cells); cell, i = cell.NextSibling(), i+1 {
			cells[i] = w.inline(cell, role)
			widths[i] = min(max(widths[i], cells[i][0].Width(), 1), width)
		}
		rows = append(rows, cells)
	}
	render.Narrow(widths, width-3*(len(widths)-1), 4)

	rule := make([]render.Lines, len(widths))
	for i := range rule {
		rule[i] = render.Lines{render.Say(render.Border, strings.Repeat("─", widths[i]))}
	}
	var lines render.Lines
	for n, cells := range rows {
		lines = append(lines, render.Beside(cells, widths, render.Say(render.Border, " │ "))...)
		if n == 0 {
			lines = append(lines, render.Beside(rule, widths, render.Say(render.Border, "─┼─"))...)
		}
	}
	return render.WrapLines(lines, width, false)
}
