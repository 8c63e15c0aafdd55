package schema

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"mcploupe/render"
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

func violationsOf(fault *jsonschema.ValidationError) (violations []Violation) {
	if fault == nil {
		return nil
	}
	below := func(names []string, message string) {
		for _, name := range names {
			violations = append(violations,
				Violation{Path: append(slices.Clip(fault.InstanceLocation), name), Message: message})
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

// hasCycle reports whether validation met references that lead back to themselves, and so gave up there.
func hasCycle(fault *jsonschema.ValidationError) bool {
	if fault == nil {
		return false
	}
	_, isCycle := fault.ErrorKind.(*kind.RefCycle)
	return isCycle || slices.ContainsFunc(fault.Causes, hasCycle)
}
