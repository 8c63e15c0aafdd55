package invoke

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"mcploupe/app"
	"mcploupe/app/schema"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// Validate checks arguments against their schema. The findings say if they could not be checked.
func Validate(
	ctx context.Context, input *schema.Schema, arguments jsondoc.Value,
) ([]schema.Violation, []result.Finding) {
	violations, err := input.Validate(ctx, cmp.Or(arguments, jsondoc.NewObject()))
	if err != nil {
		return violations, []result.Finding{result.Abandoned("The arguments were", err)}
	}
	return violations, nil
}

// validate fails if the call must not be sent.
func (c Call) validate(ctx context.Context) ([]result.Finding, error) {
	if c.SkipsValidation || c.Kind == app.Resource {
		return nil, nil
	}
	violations, doubts := Validate(ctx, c.Input(), c.Arguments)
	if len(violations) == 0 {
		return doubts, nil
	}
	complaints := make([]string, len(violations))
	for i, violation := range violations {
		complaints[i] = violation.String()
	}
	slices.Sort(complaints)
	return nil, &result.Failure{
		Kind:          result.NotSent,
		Cause:         "It was not sent, since the arguments break the schema.",
		EvidenceTitle: "What is wrong",
		Evidence:      strings.Join(complaints, "\n"),
		Next:          "To send them anyway, add --no-validate.",
	}
}
