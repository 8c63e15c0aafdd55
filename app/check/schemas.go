package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcploupe/app/schema"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

const (
	// Past maxViolations, cells are only marked.
	maxViolations = 10
	// maxValidated keeps the validator's copy of a result to a few times this size.
	maxValidated = 16 << 20
)

// Schemas are those of a tool's definition.
type Schemas struct{ Input, Output *schema.Schema }

// SchemasOf reads a tool's schemas. Keep them, since each is compiled when it is first used.
func SchemasOf(definition jsondoc.Value) Schemas {
	return Schemas{schema.New(definition.Get("inputSchema")), schema.New(definition.Get("outputSchema"))}
}

// Tool returns what is wrong with a tool's schemas.
func Tool(ctx context.Context, definition jsondoc.Value, schemas Schemas) []result.Finding {
	var found report
	name, input := definition.Get("name").Str(), definition.Get("inputSchema")
	if name == "" {
		return nil
	}
	if input.Get("type").Str() != "object" {
		found.add(result.InvalidSchema,
			`The tool %s needs an inputSchema with "type": "object". Strict clients refuse the whole list without it.`,
			name)
	}
	compiled := []*schema.Schema{schemas.Input, schemas.Output}
	for i, member := range []string{"inputSchema", "outputSchema"} {
		if definition.Get(member).Kind() != jsondoc.Object {
			continue
		}
		switch fault, err := compiled[i].Fault(ctx); {
		case err != nil:
			found = append(found, result.Abandoned("The "+member+" of the tool "+name+" was", err))
		case fault != "":
			found.add(result.InvalidSchema, "The %s of the tool %s is not valid JSON Schema: %.300s. Correct that.",
				member, name, fault)
		}
	}
	return found
}

// output checks structuredContent against a tool's output schema.
func output(ctx context.Context, r *result.Result, tool Subject) (found report) {
	switch {
	case tool.Definition.Get("outputSchema").Kind() != jsondoc.Object || r.IsError:
		return found
	case len(r.Source.Omitted) > 0:
		return abandonedOutput(errors.New("a part of the result was left out"))
	case !r.Structured.Exists():
		found.add(result.OutputSchema,
			"The tool declares an outputSchema, but the result has no structuredContent. Send it, or drop the schema.")
		return found
	case len(r.Structured.Raw()) > maxValidated:
		return abandonedOutput(fmt.Errorf("it is larger than %d MiB", maxValidated>>20))
	}
	lists := map[jsondoc.Path][]jsondoc.Value{}
	violations, err := tool.Schemas.Output.Validate(ctx, r.Structured)
	violations = slices.DeleteFunc(violations, func(v schema.Violation) bool {
		if v.IsAboutFormat || len(r.Source.Binaries)+r.Source.Masked == 0 {
			return v.IsAboutFormat // a format is advice
		}
		switch _, value := wayTo(r.Structured, v.Path, lists); {
		case v.IsAboutText && result.IsBlobNote(value):
			err = errors.New("the length and pattern of a blob in it are not known once it is saved")
		case r.Source.Masked > 0 && strings.Contains(value.Str(), secret.Mask):
			err = errors.New("a secret in it was masked when it was recorded")
		default:
			return false
		}
		return true
	})
	if err != nil {
		found = abandonedOutput(err)
	}
	r.KeepsToSchema = err == nil && len(violations) == 0
	slices.SortFunc(violations, func(a, b schema.Violation) int {
		return slices.CompareFunc(a.Path, b.Path, compareSteps)
	})
	for i, violation := range violations[:min(len(violations), 100*maxViolations)] {
		way, _ := wayTo(r.Structured, violation.Path, lists)
		r.Marked = append(r.Marked, way...)
		if i < maxViolations {
			path := jsondoc.Path("structuredContent").Join(way[len(way)-1])
			found.add(result.OutputSchema, "%s: %s. Change the result, or the outputSchema.", path,
				violation.Message).Path = path
		}
	}
	if more := len(violations) - maxViolations; more > 0 {
		found.add(result.OutputSchema, "It breaks the outputSchema in %s more.",
			render.Count(more, "place")).Path = "structuredContent"
	}
	return found
}

func abandonedOutput(reason error) report {
	return report{result.Abandoned("Against the outputSchema, structuredContent was", reason)}
}

// compareSteps puts index 2 before index 10.
func compareSteps(a, b string) int {
	x, errX := strconv.Atoi(a)
	y, errY := strconv.Atoi(b)
	if errX == nil && errY == nil {
		return x - y
	}
	return strings.Compare(a, b)
}

// wayTo returns the path of a place in a value, after those of what holds it, and what is there.
// lists saves taking one list apart many times.
func wayTo(
	value jsondoc.Value, steps []string, lists map[jsondoc.Path][]jsondoc.Value,
) ([]jsondoc.Path, jsondoc.Value) {
	way := []jsondoc.Path{""}
	for _, step := range steps {
		path := way[len(way)-1]
		if index, err := strconv.Atoi(step); err == nil && value.Kind() == jsondoc.Array {
			if lists[path] == nil {
				lists[path] = value.List()
			}
			value = lists[path][index]
			way = append(way, path.Element(index))
		} else {
			value = value.Get(step)
			way = append(way, path.Member(step))
		}
	}
	return way, value
}
