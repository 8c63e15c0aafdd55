package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"mcploupe/app"
	"mcploupe/app/describe"
	"mcploupe/app/desktop"
	"mcploupe/app/invoke"
	"mcploupe/app/profiles"
	"mcploupe/app/schema"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/result/jsondoc"
)

// An asker puts a server's or a profile's questions to the user, a line at a time.
type asker struct {
	terminal *terminal
	printer  *printer
	// opensAtOnce is set if the user has already asked to sign in.
	opensAtOnce bool
}

// askInput asks for a value that a profile needs.
func (a *asker) askInput(ctx context.Context, input profiles.Input) (string, error) {
	if !a.terminal.isAttended() {
		if input.Default != "" {
			return input.Default, nil
		}
		return "", fmt.Errorf("it needs the input %s, and there is no terminal to ask on. Add --input '%[1]s=VALUE'",
			input.ID)
	}
	for {
		text, err := a.terminal.readLine(ctx, describe.InputLabel(input), input.IsSecret)
		if text == "" {
			text = input.Default
		}
		if err != nil || len(input.Options) == 0 || slices.Contains(input.Options, text) {
			return text, err
		}
	}
}

// ask is an app.Asker for the terminal, a line at a time.
func (a *asker) ask(ctx context.Context, question app.Question) app.Answer {
	if !a.terminal.isAttended() && question.Kind != app.SignIn {
		what := "a form to be filled in"
		switch question.Kind {
		case app.OpenAddress:
			what = "a visit to " + question.Address
		case app.Reply:
			what = "a model's reply (sampling)"
		}
		a.printer.warn(strings.TrimSpace("The server asked for " + what +
			". It was declined, since there is no terminal to ask on. " + question.Message))
		return app.Answer{Action: app.Decline}
	}
	a.terminal.prompting.Lock()
	defer a.terminal.prompting.Unlock()
	if ctx.Err() != nil {
		return app.Answer{Action: app.Cancel}
	}
	a.terminal.wipeProgress()
	var p page.Page
	p.Section(describe.QuestionTitle(question, "The server"))
	a.printer.tell(
		append(p, describe.Question(question, page.Options{Plain: true, Env: a.printer.flags.previews()})...))
	answer, err := a.converse(ctx, question)
	if err != nil {
		fmt.Fprintln(a.terminal.Err)
		return app.Answer{Action: app.Cancel}
	}
	return answer
}

var questionVerbs = [...]string{app.FillIn: "Answer", app.OpenAddress: "Open it", app.Reply: "Reply"}

func (a *asker) converse(ctx context.Context, question app.Question) (app.Answer, error) {
	if question.Kind == app.SignIn {
		a.opensAtOnce = a.opensAtOnce && question.Message == "" // or it is open already
		return a.awaitSignIn(ctx, question.Address)
	}
	verb := questionVerbs[question.Kind]
	for {
		choice, err := a.terminal.readLine(ctx, verb+"? y yes, n decline, c cancel:", false)
		choice = strings.ToLower(strings.TrimSpace(choice))
		switch {
		case err != nil, choice == "c":
			return app.Answer{Action: app.Cancel}, err
		case choice == "n", choice == "no":
			return app.Answer{Action: app.Decline}, nil
		case choice != "y" && choice != "yes":
		case question.Kind == app.OpenAddress:
			a.browse(question.Address)
			return app.Answer{Action: app.Accept}, nil
		default:
			content, err := a.fillIn(ctx, question)
			return app.Answer{Action: app.Accept, Content: content}, err
		}
	}
}

func (a *asker) browse(address string) {
	err := desktop.System{}.Browse(address)
	if err != nil {
		a.printer.warn("It could not be opened here: " + err.Error() + ". Open it in a browser yourself.")
	}
}

func (a *asker) awaitSignIn(ctx context.Context, address string) (app.Answer, error) {
	label := "Press enter to open it. From a browser on another machine, paste the address that you end up at:"
	if a.opensAtOnce {
		go a.browse(address) // some openers return only when the browser has finished
		label = "Waiting. From a browser on another machine, paste the address that you end up at:"
	}
	for {
		pasted, err := a.terminal.readLine(ctx, label, false)
		if errors.Is(err, io.EOF) && !a.terminal.isAttended() {
			<-ctx.Done()
		}
		if err != nil || strings.TrimSpace(pasted) != "" {
			return app.Answer{Action: app.Accept, Pasted: pasted}, err
		}
		go a.browse(address)
	}
}

// fillIn asks for each field until it has a value that keeps to the schema.
func (a *asker) fillIn(ctx context.Context, question app.Question) (jsondoc.Value, error) {
	content := jsondoc.NewObject()
	for _, field := range schema.NewField(question.Input).Children {
		for {
			value, err := a.askField(ctx, field, question.Defaults.Get(field.Name))
			if errors.Is(err, io.EOF) || ctx.Err() != nil {
				return content, errors.Join(err, ctx.Err())
			}
			content = content.With(field.Name, value)
			violations, doubts := invoke.Validate(ctx, question.Input, content)
			a.printer.reportFindings(doubts)
			for _, violation := range violations {
				if err == nil && value.Exists() && len(violation.Path) > 0 && violation.Path[0] == field.Name {
					err = errors.New(violation.Message)
				}
			}
			if err == nil {
				break
			}
			a.printer.warn("  " + err.Error())
		}
	}
	return content, nil
}

func (a *asker) askField(ctx context.Context, field *schema.Field, fallback jsondoc.Value) (jsondoc.Value, error) {
	of, label, isList := field.Schema, field.Name, field.Schema.Kind == schema.Array
	if isList {
		of = of.Items()
	}
	facts := []string{field.Schema.Title(), field.Schema.Description(), field.Schema.TypeName()}
	for i, choice := range of.Choices {
		facts = append(facts, strings.TrimSpace(strconv.Itoa(i+1)+") "+choice.Value.Text()+" "+choice.Title))
	}
	if isList {
		facts = append(facts, "with commas between")
	}
	a.printer.tell(page.Page{{Content: render.Paragraph(render.Muted, render.Facts(facts...))}})
	if field.Required {
		label += " *"
	}
	if fallback.Exists() {
		label += " [" + fallback.Text() + "]"
	}
	text, err := a.terminal.readLine(ctx, label+":", field.IsSecret())
	switch {
	case err != nil:
		return jsondoc.Value{}, io.EOF
	case text == "" && (fallback.Exists() || !field.Required):
		return fallback, nil
	case !isList:
		return parseOrPick(of, text)
	}
	var items []jsondoc.Value
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		item, err := parseOrPick(of, strings.TrimSpace(word))
		if err != nil {
			return item, err
		}
		items = append(items, item)
	}
	return jsondoc.NewArray(items...), nil
}

var booleanWords = map[string]string{"y": "true", "yes": "true", "n": "false", "no": "false"}

// parseOrPick also takes the number of a choice, and y or n for a boolean.
func parseOrPick(of *schema.Schema, text string) (jsondoc.Value, error) {
	if word, ok := booleanWords[strings.ToLower(text)]; ok && of.Kind == schema.Boolean {
		text = word
	}
	value, err := of.Parse(text)
	if n, _ := strconv.Atoi(text); err != nil && n >= 1 && n <= len(of.Choices) {
		return of.Choices[n-1].Value, nil
	}
	return value, err
}
