package schema

import (
	"errors"
	"fmt"
	"slices"

	"mcploupe/result/jsondoc"
)

// A Problem is what is wrong with one field.
type Problem struct {
	Field *Field
	Err   error
	// CanSend is set if there is a value all the same, which only breaks the schema.
	CanSend bool
}

var (
	errRequired = errors.New("this is required")
	errWithheld = errors.New("this was not stored: fill it in again, or clear it")
)

// Value returns what the field stands for, which is missing if it is not sent.
// A field whose text makes no value is left out.
func (f *Field) Value() (jsondoc.Value, []Problem) {
	var problems []Problem
	value := f.value(&problems)
	return value, problems
}

func (f *Field) value(problems *[]Problem) jsondoc.Value {
	switch {
	case f.Withheld && !slices.ContainsFunc(f.Children, (*Field).IsTouched):
		*problems = append(*problems, Problem{f, errWithheld, false})
	case f.IsSent():
		return f.content(problems)
	case f.Required:
		*problems = append(*problems, Problem{f, errRequired, true})
	}
	return jsondoc.Value{}
}

// content is the value of a field that is sent.
func (f *Field) content(problems *[]Problem) jsondoc.Value {
	fail := func(err error) jsondoc.Value {
		*problems = append(*problems, Problem{f, err, errors.Is(err, errRequired)})
		return jsondoc.Value{}
	}
	switch editor := f.Editor(); {
	case f.Presence == Null:
		return jsondoc.MustParse("null")
	case editor == ObjectEditor:
		return f.object(problems)
	case editor == ListEditor, editor == FlagsEditor:
		return f.list(problems)
	case (editor == ChoiceEditor || editor == VariantEditor) && f.Chosen < 0,
		editor == TextEditor && f.Schema.Kind != String && isBlank(f.Text):
		if f.Required {
			return fail(errRequired)
		}
		return jsondoc.Value{}
	case editor == ChoiceEditor:
		return f.options[f.Chosen].Value
	case editor == VariantEditor:
		return f.Children[0].value(problems)
	}
	parse := f.Schema.Parse
	if f.asJSON {
		parse = parseJSON
	}
	value, err := parse(f.Text)
	if err == nil {
		return value
	}
	if value, looseErr := parseLoosely(f.Text); looseErr == nil && !f.asJSON {
		*problems = append(*problems, Problem{f, err, true})
		return value
	}
	return fail(err)
}

func (f *Field) object(problems *[]Problem) jsondoc.Value {
	var members []jsondoc.Member
	named := map[string]bool{}
	for _, child := range f.Children {
		switch value := child.value(problems); {
		case child.Added && child.Name == "" && !child.isNameless:
			*problems = append(*problems, Problem{child, errors.New("give this a name, or remove it"), false})
		case named[child.Name] && value.Exists():
			*problems = append(*problems,
				Problem{child, fmt.Errorf("there is already a member named %q", child.Name), false})
		case value.Exists():
			named[child.Name] = true
			members = append(members, jsondoc.Member{Name: child.Name, Value: value})
		}
	}
	return jsondoc.NewObject(members...)
}

func (f *Field) list(problems *[]Problem) jsondoc.Value {
	var elements []jsondoc.Value
	for _, option := range f.Ticked {
		elements = append(elements, f.options[option].Value)
	}
	for _, child := range f.Children {
		if value := child.value(problems); value.Exists() {
			elements = append(elements, value)
		}
	}
	return jsondoc.NewArray(elements...)
}
