package describe

import (
	"cmp"
	"strings"

	"mcploupe/app"
	"mcploupe/app/profiles"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/views/table"
)

var wishes = [...]string{
	app.FillIn: " asks", app.OpenAddress: " wants you to open an address", app.Reply: " wants a model's reply",
	app.SignIn: " wants you to sign in",
}

// QuestionTitle says who wants what.
func QuestionTitle(question app.Question, server string) string {
	return server + wishes[question.Kind]
}

// Question returns what the user should read before answering.
func Question(question app.Question, options page.Options) page.Page {
	var p page.Page
	if question.Message != "" {
		p.Add(render.Paragraph(render.Plain, question.Message))
	}
	if question.Address != "" {
		p.Gap()
		p.Add(render.Hanging(render.Say(render.Muted, "On "), render.Strong, question.Host))
		if question.HasOddHost() {
			p.Add(render.Paragraph(render.Warning,
				"That name has letters from outside ASCII, and may be made to look like another."))
		}
		p.Add(render.LayoutFunc(func(size render.Size) render.Block {
			address := render.Lines{render.Say(render.Key, question.Address)}
			if options.Plain { // the terminal wraps it, so that it can be copied in one piece
				return address
			}
			return render.WrapLines(address, size.Width, false)
		}))
	}
	if question.Conversation != nil {
		if question.Settings.IsFilled() {
			p.Add(table.Of(question.Settings))
			p.Gap()
		}
		p = append(p, page.Result(question.Conversation, options)...)
	}
	return p
}

// InputLabel asks for a value that a profile needs.
func InputLabel(input profiles.Input) string {
	label := cmp.Or(input.Description, input.ID)
	if len(input.Options) > 0 {
		label += " (" + strings.Join(input.Options, ", ") + ")"
	}
	if input.Default != "" && !input.IsSecret {
		label += " [" + input.Default + "]"
	}
	return label + ":"
}
