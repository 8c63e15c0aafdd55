package schema

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

const (
	validationTime = 2 * time.Second
	patternTime    = 200 * time.Millisecond
)

// A Violation is one way in which a value breaks a schema.
type Violation struct {
	Path    []string // member names and indexes
	Message string
	// IsAboutText is set for a string's length or pattern, and IsAboutFormat for its format.
	IsAboutText, IsAboutFormat bool
}

func (v Violation) String() string {
	return cmp.Or(strings.Join(v.Path, "."), "arguments") + ": " + v.Message
}

// hugeExponent finds a number that would take for ever to write out in full, as the validator does.
var hugeExponent = regexp.MustCompile(`[:,\[]-?[\d.]+[eE][-+]?\d{5}`)

// Validate checks a value against the whole schema. It finds nothing if the
// schema cannot be understood, refers to another document, or takes too long:
// the tool must stay callable, and the server has the last word.
func (s *Schema) Validate(ctx context.Context, value jsondoc.Value) []Violation {
	violations, _ := s.Check(ctx, value)
	return violations
}

// Check is Validate, and also reports whether the value could be checked at all.
func (s *Schema) Check(ctx context.Context, value jsondoc.Value) (violations []Violation, wasChecked bool) {
	return bounded(ctx, func(ctx context.Context) ([]Violation, bool) {
		if hugeExponent.MatchString(s.root.Raw()) || hugeExponent.MatchString(value.Raw()) {
			return nil, false
		}
		compiled, err := compile(s.root, func(pattern string) (jsonschema.Regexp, error) { return compilePattern(ctx, pattern) })
		instance, valueErr := jsonschema.UnmarshalJSON(strings.NewReader(value.Raw()))
		if err != nil || valueErr != nil {
			return nil, false
		}
		fault, _ := errors.AsType[*jsonschema.ValidationError](compiled.Validate(instance))
		return violationsOf(fault), true
	})
}

// Fault says why the schema is not valid, or is empty. Patterns, and references to other documents, are not judged.
func (s *Schema) Fault(ctx context.Context) string {
	fault, _ := bounded(ctx, func(context.Context) (string, bool) {
		if hugeExponent.MatchString(s.root.Raw()) {
			return "", false
		}
		_, err := compile(s.root, func(string) (jsonschema.Regexp, error) { return hugeExponent, nil })
		if missing, ok := errors.AsType[*jsonschema.JSONPointerNotFoundError](err); ok {
			return "nothing is at the $ref " + strings.TrimPrefix(missing.URL, schemaAddress), true
		}
		invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err)
		if !ok {
			return "", true
		}
		cause, _ := errors.AsType[*jsonschema.ValidationError](invalid.Err)
		for _, violation := range violationsOf(cause) {
			if !violation.IsAboutFormat {
				return violation.String(), true
			}
		}
		return "", true
	})
	return fault
}

// bounded gives up on work that panics or takes too long.
func bounded[T any](ctx context.Context, work func(context.Context) (T, bool)) (none T, isDone bool) {
	ctx, cancel := context.WithTimeout(ctx, validationTime)
	defer cancel()
	found := make(chan T, 1)
	go func() {
		defer close(found)
		defer func() { _ = recover() }()
		if value, ok := work(ctx); ok {
			found <- value
		}
	}()
	select {
	case value, ok := <-found:
		return value, ok
	case <-ctx.Done():
		return none, false
	}
}

const schemaAddress = "mem:///schema.json"

func compile(document jsondoc.Value, patterns jsonschema.RegexpEngine) (compiled *jsonschema.Schema, err error) {
	source, err := jsonschema.UnmarshalJSON(strings.NewReader(document.Raw()))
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
		if err := compiler.AddResource(schemaAddress, source); err != nil {
			return nil, err
		}
		compiled, err = compiler.Compile(schemaAddress)
		if _, isInvalid := errors.AsType[*jsonschema.SchemaValidationError](err); !isInvalid {
			return compiled, err
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

// A pattern is an ECMAScript regular expression. One that takes too long is taken to match.
type pattern struct {
	*regexp2.Regexp
	ctx context.Context
}

func compilePattern(ctx context.Context, text string) (jsonschema.Regexp, error) {
	compiled, err := regexp2.Compile(text, regexp2.ECMAScript|regexp2.Unicode)
	if err != nil {
		return nil, err
	}
	compiled.MatchTimeout = patternTime
	return pattern{compiled, ctx}, nil
}

func (p pattern) MatchString(text string) bool {
	if p.ctx.Err() != nil {
		return true
	}
	matches, err := p.Regexp.MatchString(text)
	return matches || err != nil
}

func violationsOf(fault *jsonschema.ValidationError) (violations []Violation) {
	if fault == nil {
		return nil
	}
	below := func(names []string, message string) {
		for _, name := range names {
			violations = append(violations, Violation{Path: append(slices.Clip(fault.InstanceLocation), name), Message: message})
		}
	}
	switch k := fault.ErrorKind.(type) {
	case *kind.RefCycle:
	case *kind.Required:
		below(k.Missing, errRequired.Error())
	case *kind.AdditionalProperties:
		below(k.Properties, "the schema has no such member")
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range fault.Causes {
			violations = append(violations, violationsOf(cause)...)
		}
	default:
		_, isAnyOf := k.(*kind.AnyOf)
		if _, isOneOf := k.(*kind.OneOf); (isAnyOf || isOneOf) && len(fault.Causes) > 0 {
			return violationsOf(slices.MinFunc(fault.Causes, func(a, b *jsonschema.ValidationError) int {
				return cmp.Compare(distance(a, len(fault.InstanceLocation)), distance(b, len(fault.InstanceLocation)))
			}))
		}
		violations = []Violation{{Path: fault.InstanceLocation, Message: explain(k)}}
		switch k.(type) {
		case *kind.Format:
			violations[0].IsAboutFormat = true
		case *kind.MinLength, *kind.MaxLength, *kind.Pattern:
			violations[0].IsAboutText = true
		}
	}
	return violations
}

// distance says how unlikely it is that a variant is the one that was meant.
func distance(fault *jsonschema.ValidationError, depth int) int {
	total := 0
	for _, cause := range fault.Causes {
		total += distance(cause, depth)
	}
	switch fault.ErrorKind.(type) {
	case *kind.Type:
		if len(fault.InstanceLocation) == depth {
			return 1000
		}
	case *kind.Const:
		return 100
	case *kind.Required, *kind.AdditionalProperties:
		return 10
	}
	return max(total, 1)
}

func explain(k jsonschema.ErrorKind) string {
	number := func(r *big.Rat) string {
		decimals, _ := r.FloatPrec()
		return r.FloatString(decimals)
	}
	switch k := k.(type) {
	case *kind.Minimum:
		return "it must be at least " + number(k.Want)
	case *kind.Maximum:
		return "it must be at most " + number(k.Want)
	case *kind.ExclusiveMinimum:
		return "it must be more than " + number(k.Want)
	case *kind.ExclusiveMaximum:
		return "it must be less than " + number(k.Want)
	case *kind.MultipleOf:
		return "it must be a multiple of " + number(k.Want)
	case *kind.MinLength:
		return "it needs at least " + render.Count(k.Want, "character")
	case *kind.MaxLength:
		return "it can have at most " + render.Count(k.Want, "character")
	case *kind.MinItems:
		return "it needs at least " + render.Count(k.Want, "item")
	case *kind.MaxItems:
		return "it can have at most " + render.Count(k.Want, "item")
	case *kind.Pattern: // the value is not quoted, since it may be secret
		return "it must match " + k.Want
	case *kind.Format:
		return "it is not a valid " + k.Want
	case *kind.Type:
		return fmt.Sprintf("it must be %s, not %s", strings.Join(k.Want, " or "), k.Got)
	}
	return k.LocalizedString(message.NewPrinter(language.English))
}
