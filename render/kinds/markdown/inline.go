package markdown

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"mcploupe/render"
)

// inline returns a node's text as at least one line, not yet wrapped.
func (w writer) inline(parent ast.Node, role render.Role) render.Lines {
	lines := render.Lines{nil}
	add := func(role render.Role, text string) {
		text = strings.NewReplacer("\t", " ", "\n", " ").Replace(text)
		lines[len(lines)-1] = append(lines[len(lines)-1], render.Text(role, text))
	}
	var walk func(parent ast.Node, role render.Role)
	walk = func(parent ast.Node, role render.Role) {
		for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
			switch node := node.(type) {
			case *ast.Text:
				text := string(node.Value(w.source))
				if !node.IsRaw() {
					text = html.UnescapeString(string(util.UnescapePunctuations([]byte(text))))
				}
				add(role, text)
				if node.HardLineBreak() {
					lines = append(lines, nil)
				} else if node.SoftLineBreak() {
					add(role, " ")
				}
			case *ast.String:
				add(role, string(node.Value))
			case *ast.CodeSpan:
				walk(node, render.Number)
			case *ast.Emphasis:
				stress := render.Emphasis
				if node.Level > 1 {
					stress = render.Strong
				}
				walk(node, stress)
			case *gfm.Strikethrough:
				add(render.Muted, "~~")
				walk(node, render.Muted)
				add(render.Muted, "~~")
			case *ast.Link: // its address is shown, and is not made clickable
				walk(node, render.Key)
				add(render.Muted, " ("+string(node.Destination[:min(len(node.Destination), 200)])+")")
			case *ast.AutoLink:
				add(render.Key, string(node.URL(w.source)))
			case *ast.Image:
				add(render.Muted, "[image: ")
				walk(node, render.Muted)
				add(render.Muted, "]")
			case *ast.RawHTML:
				add(render.Muted, string(node.Segments.Value(w.source)))
			case *gfm.TaskCheckBox:
				box := "[ ] "
				if node.IsChecked {
					box = "[x] "
				}
				add(render.Accent, box)
			default:
				walk(node, role)
			}
		}
	}
	walk(parent, role)
	return lines
}
