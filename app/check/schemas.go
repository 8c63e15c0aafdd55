package check

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"mcploupe/app/schema"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

const (
	// Past maxViolations, cells are only marked.
	maxViolations = 10
	// maxValidated keeps the validator's copy of a result to a few times this size.
	maxValidated = 16 << 20
)

// Tool returns what is wrong with a tool's schemas.
func Tool(ctx context.Context, definition jsondoc.Value) []result.Finding {
	var found report
	name, input := definition.Get("name").Str(), definition.Get("inputSchema")
	if name == "" {
		return nil
	}
	if input.Get("type").Str() != "object" {
		found.add("invalid-schema", result.Error, `The tool %s needs an inputSchema with "type": "object". Strict clients refuse the whole list without it.`, name)
	}
	for _, member := range []string{"inputSchema", "outputSchema"} {
		if document := definition.Get(member); document.Kind() == jsondoc.Object {
			if fault := schema.New(document).Fault(ctx); fault != "" {
				found.add("invalid-schema", result.Error, "The %s of the tool %s is not valid JSON Schema: %.300s. Correct that.", member, name, fault)
			}
		}
	}
	return found
}

// output checks structuredContent against a tool's output schema.
func output(ctx context.Context, r *result.Result, document jsondoc.Value) (found report) {
	switch {
	case document.Kind() != jsondoc.Object || r.IsError || len(r.Source.Omitted) > 0 || len(r.Structured.Raw()) > maxValidated:
		return found
	case !r.Structured.Exists():
		found.add("output-schema", result.Error, "The tool declares an outputSchema, but the result has no structuredContent. Send it, or drop the schema.")
		return found
	}
	violations, wasChecked := schema.New(document).Check(ctx, r.Structured)
	// A format is advice. Where blobs were taken out, a string may be our note and not the server's text.
	violations = slices.DeleteFunc(violations, func(v schema.Violation) bool { return v.IsAboutFormat || len(r.Source.Binaries) > 0 && v.IsAboutText })
	r.KeepsToSchema = wasChecked && len(violations) == 0
	slices.SortFunc(violations, func(a, b schema.Violation) int { return slices.CompareFunc(a.Path, b.Path, compareSteps) })
	lists := map[jsondoc.Path][]jsondoc.Value{}
	for i, violation := range violations[:min(len(violations), 100*maxViolations)] {
		way := wayTo(r.Structured, violation.Path, lists)
		if r.Marked = append(r.Marked, way...); i < maxViolations {
			path := jsondoc.Path("structuredContent").Join(way[len(way)-1])
			found.add("output-schema", result.Error, "%s: %s. Change the result, or the outputSchema.", path, violation.Message).Path = path
		}
	}
	if more := len(violations) - maxViolations; more > 0 {
		found.add("output-schema", result.Error, "It breaks the outputSchema in %s more.", render.Count(more, "place")).Path = "structuredContent"
	}
	return found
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

// wayTo returns the path of a place in a value, after those of what holds it. lists saves taking one list apart many times.
func wayTo(value jsondoc.Value, steps []string, lists map[jsondoc.Path][]jsondoc.Value) []jsondoc.Path {
	way := []jsondoc.Path{""}
	for _, step := range steps {
		path := way[len(way)-1]
		if index, err := strconv.Atoi(step); err == nil && value.Kind() == jsondoc.Array {
			if lists[path] == nil {
				lists[path] = value.List()
			}
			value, way = lists[path][index], append(way, path.Element(index))
		} else {
			value, way = value.Get(step), append(way, path.Member(step))
		}
	}
	return way
}
