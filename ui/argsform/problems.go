package argsform

import (
	"errors"
	"slices"
	"strings"

	"mcploupe/app/schema"
	"mcploupe/result/jsondoc"
)

// problems is what is marked as wrong. Nothing is until the first attempt to run.
type problems struct {
	isShown    bool
	violations []schema.Violation // from the last validation
	byField    map[*schema.Field]string
	overall    []string // of no field that is in view
	// isFatal is set if there is no value to send at all.
	isFatal bool
}

// Arguments returns what to send, and whether the form itself sees a way in
// which that breaks the schema. The value is missing if the text makes none.
func (f *Form) Arguments() (_ jsondoc.Value, isSuspect bool) {
	if f.json != nil {
		value, _ := f.parseJSON()
		return value, false
	}
	value, found := f.root.Value()
	if slices.ContainsFunc(found, func(p schema.Problem) bool { return !p.CanSend }) {
		value = jsondoc.Value{}
	}
	return value, len(found) > 0
}

func (f *Form) parseJSON() (jsondoc.Value, error) {
	value, err := jsondoc.Parse([]byte(f.json.Text()))
	if err == nil && value.Kind() != jsondoc.Object {
		return jsondoc.Value{}, errors.New("the arguments must be a JSON object")
	}
	return value, err
}

// Reject marks the form's own problems and the violations, and puts the focus on the first.
func (f *Form) Reject(violations []schema.Violation) {
	f.isShown = true
	for _, violation := range violations {
		for field := f.root.At(violation.Path).Parent; field != nil; field = field.Parent {
			field.Open = true
		}
	}
	_, own := f.root.Value()
	for _, problem := range own {
		for field := problem.Field.Parent; field != nil; field = field.Parent {
			field.Open = true
		}
	}
	f.listRows()
	f.Remark(violations)
	at := slices.IndexFunc(f.rows, func(r row) bool { return r.kind == valueRow && f.byField[r.field] != "" })
	if at >= 0 && f.json == nil {
		f.focusOn(at)
	} else {
		f.focusOn(f.focus)
	}
}

// Remark replaces the violations, after an edit.
func (f *Form) Remark(violations []schema.Violation) {
	f.violations = violations
	f.mark()
}

// Accept clears the marks, once the arguments have been sent.
func (f *Form) Accept() { f.problems = problems{} }

// IsMarked reports whether problems are being shown, and so should follow the edits.
func (f *Form) IsMarked() bool { return f.isShown }

// CanSendAnyway reports whether all that is wrong is that the value breaks the schema.
func (f *Form) CanSendAnyway() bool { return !f.isFatal && len(f.byField)+len(f.overall) > 0 }

// Revision changes with every edit.
func (f *Form) Revision() int { return f.revision }

func (f *Form) changed() {
	f.revision++
	f.mark()
}

func (f *Form) mark() {
	f.byField, f.overall, f.isFatal = map[*schema.Field]string{}, nil, false
	if !f.isShown {
		return
	}
	if f.json != nil {
		if _, err := f.parseJSON(); err != nil {
			f.overall, f.isFatal = []string{err.Error()}, true
			return
		}
		for _, violation := range f.violations {
			f.overall = append(f.overall, violation.String())
		}
		return
	}
	hasRow := map[*schema.Field]bool{}
	for _, r := range f.rows {
		hasRow[r.field] = hasRow[r.field] || r.kind == valueRow
	}
	add := func(field *schema.Field, message, withPath string) {
		for field != nil && !hasRow[field] {
			field = field.Parent
		}
		if field == nil {
			f.overall = append(f.overall, withPath)
		} else if f.byField[field] == "" {
			f.byField[field] = message
		}
	}
	_, own := f.root.Value()
	for _, problem := range own {
		add(problem.Field, problem.Err.Error(), problem.Err.Error())
		f.isFatal = f.isFatal || !problem.CanSend
	}
	for _, violation := range f.violations {
		field, message := f.root.At(violation.Path), violation.Message
		if field.PathLength() < len(violation.Path) { // it is about something inside the field
			message = strings.Join(violation.Path[field.PathLength():], ".") + ": " + message
		}
		add(field, message, violation.String())
	}
}
