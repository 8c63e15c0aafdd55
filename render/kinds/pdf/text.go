package pdf

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"

	"mcploupe/render"
)

const maxTextPages = 300

// text is the view of what the pages say.
type text struct {
	file
	pages int
}

func (t text) Layout(ctx context.Context, size render.Size) []render.Block {
	var stack render.Stack
	err := t.use(ctx, func(engine pdfium.Pdfium, document references.FPDF_DOCUMENT) error {
		for page := range min(t.pages, maxTextPages) {
			found, err := engine.GetPageText(&requests.GetPageText{Page: pageOf(document, page)})
			if err != nil {
				return err
			}
			stack = append(stack, render.Paragraph(render.Accent, fmt.Sprintf("Page %d", page+1)))
			words := render.Paragraph(render.Plain, found.Text)
			if strings.TrimSpace(found.Text) == "" {
				words = render.Paragraph(render.Muted, "It has no text.")
			}
			var fields render.Stack
			if hasForm(engine, document) {
				fields, err = formFields(engine, pageOf(document, page))
			}
			stack = append(stack, words, fields, render.Blank)
			if err != nil {
				return err
			}
		}
		return nil
	})
	switch {
	case err != nil:
		stack = append(stack, render.Paragraph(render.Warning, "The rest cannot be read: "+err.Error()+"."))
	case t.pages > maxTextPages:
		stack = append(stack,
			render.Paragraph(render.Warning, fmt.Sprintf("Only the first %d pages are shown as text.", maxTextPages)))
	}
	return stack.Layout(ctx, size)
}

func hasForm(engine pdfium.Pdfium, document references.FPDF_DOCUMENT) bool {
	found, err := engine.FPDF_GetFormType(&requests.FPDF_GetFormType{Document: document})
	return err == nil && found.FormType != enums.FPDF_FORMTYPE_NONE
}

// formFields returns a line for each field of a page's form, with what is filled in.
func formFields(engine pdfium.Pdfium, page requests.Page) (render.Stack, error) {
	form, err := engine.GetForm(&requests.GetForm{Page: page})
	if err != nil {
		return nil, err
	}
	var lines render.Stack
	for _, field := range form.Fields {
		if field.Type != enums.FPDF_FORMFIELD_TYPE_PUSHBUTTON {
			lines = append(lines, render.Hanging(render.Say(render.Key, field.Name+": "), render.Plain, valueOf(field)))
		}
	}
	return lines, nil
}

func valueOf(field responses.FormField) string {
	switch {
	case field.IsChecked != nil && !*field.IsChecked:
		return "(not ticked)"
	case field.Value != nil && *field.Value != "":
		return *field.Value
	case field.IsChecked != nil:
		return "(ticked)"
	}
	return cmp.Or(strings.Join(field.Values, ", "), "(empty)")
}
