package schema

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"mcploupe/result/jsondoc"
)

const schemaAddress = "mem:///schema.json"

// Validate checks a value against the whole schema. The error says why it could not be checked, or not
// all of it. Whether it can does not depend on the machine's speed.
func (s *Schema) Validate(ctx context.Context, value jsondoc.Value) ([]Violation, error) {
	if !s.root.Exists() {
		return nil, nil
	}
	return stoppable(ctx, func() ([]Violation, error) { return s.validator.validate(ctx, value) })
}

// Fault says why the schema is not valid, or is empty. The error says why that could not be told.
// Patterns, and references to other documents, are not judged.
func (s *Schema) Fault(ctx context.Context) (string, error) { return stoppable(ctx, s.validator.fault) }

// A validator is a document in compiled form. It is compiled on first use, and once.
type validator struct {
	compiled func() (*jsonschema.Schema, error)
	fault    func() (string, error)

	// mu is held during a validation, whose state the budget and the patterns hold.
	mu       sync.Mutex
	budget   stepBudget
	patterns patternEngine
}

func newValidator(document jsondoc.Value) *validator {
	v := &validator{}
	v.compiled = sync.OnceValues(func() (*jsonschema.Schema, error) {
		return compile(withNullTypes(document), v.patterns.compile, &v.budget)
	})
	v.fault = sync.OnceValues(func() (string, error) {
		anyPattern := func(string) (jsonschema.Regexp, error) { return regexp.Compile("") }
		_, err := compile(document, anyPattern, nil)
		if errors.Is(err, errHugeNumber) {
			return "", err
		}
		return faultIn(err), nil
	})
	return v
}

func (v *validator) validate(ctx context.Context, value jsondoc.Value) ([]Violation, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.budget = newStepBudget(ctx, value)
	v.patterns = patternEngine{slow: map[*pattern]*regexp.Regexp{}}
	compiled, err := v.compiled()
	if err != nil {
		return nil, compileProblem(err)
	}
	instance, err := decode(value)
	if err != nil {
		return nil, err
	}
	fault, _ := errors.AsType[*jsonschema.ValidationError](compiled.Validate(instance))
	if hasCycle(fault) {
		return violationsOf(fault), errors.New("the schema has a $ref that only leads back to itself")
	}
	return violationsOf(fault), v.patterns.abandoned
}

func faultIn(compileErr error) string {
	if missing, ok := errors.AsType[*jsonschema.JSONPointerNotFoundError](compileErr); ok {
		return "nothing is at the $ref " + strings.TrimPrefix(missing.URL, schemaAddress)
	}
	invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](compileErr)
	if !ok {
		return ""
	}
	cause, _ := errors.AsType[*jsonschema.ValidationError](invalid.Err)
	for _, violation := range violationsOf(cause) {
		if !violation.IsAboutFormat {
			return violation.String()
		}
	}
	return ""
}

// compileProblem puts into words why a schema cannot be used.
func compileProblem(err error) error {
	if outside, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		return fmt.Errorf("the schema refers to %.200s, which is never fetched",
			strings.TrimPrefix(outside.URL, "mem:///"))
	}
	if errors.Is(err, errHugeNumber) {
		return err
	}
	cause := cmp.Or(faultIn(err), strings.ReplaceAll(err.Error(), schemaAddress, ""))
	return fmt.Errorf("the schema cannot be used (%.300s)", strings.Join(strings.Fields(cause), " "))
}

// stoppable runs work until it ends, panics or runs out of steps, or ctx ends.
func stoppable[T any](ctx context.Context, work func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		defer func() {
			switch fault := recover().(type) {
			case nil:
			case stopped:
				done <- outcome{err: fault.reason}
			default:
				done <- outcome{err: fmt.Errorf("the validator failed (%v)", fault)}
			}
		}()
		value, err := work()
		done <- outcome{value, err}
	}()
	select {
	case o := <-done:
		return o.value, o.err
	case <-ctx.Done():
		var none T
		return none, errCancelled
	}
}

var errHugeNumber = errors.New("a number has an exponent of five digits or more")

// decode refuses a number that would take for ever to write out in full, as the validator does.
func decode(value jsondoc.Value) (any, error) {
	for line := range value.Lines() {
		if !strings.ContainsAny(line.Rest[:1], "-0123456789") {
			continue
		}
		_, exponent, _ := strings.Cut(strings.ToLower(line.Rest), "e")
		if digits := strings.TrimLeft(strings.TrimSuffix(exponent, ","), "+-0"); len(digits) >= 5 {
			return nil, errHugeNumber
		}
	}
	return jsonschema.UnmarshalJSON(strings.NewReader(value.Raw()))
}

// compile takes a nil budget for a schema that will validate nothing.
func compile(document jsondoc.Value, patterns jsonschema.RegexpEngine, budget *stepBudget) (*jsonschema.Schema, error) {
	source, err := decode(document)
	if err != nil {
		return nil, err
	}
	// A schema that names no draft is 2020-12, but many are really of an earlier one.
	var first error
	for _, draft := range []*jsonschema.Draft{jsonschema.Draft2020, jsonschema.Draft7, jsonschema.Draft4} {
		compiler := jsonschema.NewCompiler()
		compiler.DefaultDraft(draft)
		compiler.UseLoader(jsonschema.SchemeURLLoader{}) // it has no schemes, so it reads no file and fetches nothing
		compiler.UseRegexpEngine(patterns)
		if budget != nil {
			budget.attach(compiler)
		}
		if err := compiler.AddResource(schemaAddress, source); err != nil {
			return nil, err
		}
		compiled, err := compiler.Compile(schemaAddress)
		if _, isInvalid := errors.AsType[*jsonschema.SchemaValidationError](err); !isInvalid {
			return compiled, err
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}
