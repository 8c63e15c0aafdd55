package schema

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"mcploupe/result/jsondoc"
)

// maxSteps bounds the references and alternatives followed for one level, since they may loop or multiply.
const maxSteps = 200

// A resolver works out one level of a schema.
type resolver struct {
	*Schema
	ancestors []string
	steps     int
}

// below returns the schema that is written inside s.
func (s *Schema) below(written jsondoc.Value) *Schema {
	r := &resolver{Schema: &Schema{root: s.root, validator: s.validator, refs: slices.Clip(s.refs)}, ancestors: s.refs}
	r.classify(r.flatten(written))
	if r.steps > maxSteps {
		r.Kind = Any
	}
	return r.Schema
}

// flatten returns a schema's keywords with those of its $ref and allOf merged in.
func (r *resolver) flatten(written jsondoc.Value) jsondoc.Value {
	r.steps++
	if r.steps > maxSteps || written.Kind() != jsondoc.Object {
		return jsondoc.NewObject()
	}
	parts := written.Get("allOf").List()
	if ref := written.Get("$ref").Str(); ref != "" {
		r.repeats = r.repeats || slices.Contains(r.ancestors, ref)
		r.refs = append(r.refs, ref)
		parts = slices.Insert(parts, 0, r.lookUp(ref))
	}
	if len(parts) == 0 {
		return written
	}
	keywords := written.Without("$ref", "allOf", "$defs", "definitions")
	for _, part := range parts {
		keywords = merge(keywords, r.flatten(part))
	}
	return keywords
}

// lookUp follows a JSON pointer within the document. Any other reference is
// missing: nothing is ever fetched.
func (r *resolver) lookUp(ref string) jsondoc.Value {
	pointer, isLocal := strings.CutPrefix(strings.TrimPrefix(ref, r.root.Get("$id").Str()), "#")
	pointer, err := url.PathUnescape(pointer)
	if !isLocal || err != nil || pointer != "" && pointer[0] != '/' {
		return jsondoc.Value{}
	}
	found := r.root
	for _, token := range strings.Split(pointer, "/")[1:] {
		token = strings.NewReplacer("~1", "/", "~0", "~").Replace(token)
		if index, err := strconv.Atoi(token); err == nil && index >= 0 && index < len(found.List()) {
			found = found.List()[index]
		} else {
			found = found.Get(token)
		}
	}
	return found
}

// merge adds inner's keywords to outer's. Properties and required names
// accumulate; for the rest, outer wins.
func merge(outer, inner jsondoc.Value) jsondoc.Value {
	for name, theirs := range inner.Members() {
		switch ours := outer.Get(name); {
		case name == "$defs" || name == "definitions":
		case !ours.Exists():
			outer = outer.With(name, theirs)
		case name == "required":
			outer = outer.With(name, jsondoc.NewArray(append(ours.List(), theirs.List()...)...))
		case name == "properties":
			outer = outer.With(name, mergeProperties(ours, theirs))
		}
	}
	return outer
}

func mergeProperties(ours, theirs jsondoc.Value) jsondoc.Value {
	var members []jsondoc.Member
	position := map[string]int{}
	for _, properties := range []jsondoc.Value{ours, theirs} {
		for name, written := range properties.Members() {
			if i, twice := position[name]; twice {
				members[i].Value = jsondoc.Value{}.With("allOf", jsondoc.NewArray(members[i].Value, written))
				continue
			}
			position[name] = len(members)
			members = append(members, jsondoc.Member{Name: name, Value: written})
		}
	}
	return jsondoc.NewObject(members...)
}

// classify sets the kind from flattened keywords.
func (r *resolver) classify(keywords jsondoc.Value) {
	r.keywords = keywords
	types := keywords.Get("type").List()
	if single := keywords.Get("type"); single.Kind() == jsondoc.String {
		types = []jsondoc.Value{single}
	}
	count := len(types)
	types = slices.DeleteFunc(types, func(t jsondoc.Value) bool { return t.Str() == "null" })
	r.Nullable = r.Nullable || len(types) < count || keywords.Get("nullable").IsTrue()

	switch alternatives := cmp.Or(keywords.Get("oneOf"), keywords.Get("anyOf")); {
	case keywords.Get("const").Exists():
		r.choose([]jsondoc.Value{keywords.Get("const")}, nil)
	case keywords.Get("enum").IsFilled():
		r.choose(keywords.Get("enum").List(), keywords.Get("enumNames").List())
	case describesShapes(alternatives):
		r.unite(keywords.Without("oneOf", "anyOf"), alternatives.List())
	case len(types) > 1:
		for i, t := range types {
			types[i] = jsondoc.Value{}.With("type", t)
		}
		r.unite(keywords.Without("type"), types)
	case len(types) == 1:
		r.Kind = kindsByType[types[0].Str()]
	case keywords.Pick("properties", "additionalProperties").IsFilled():
		r.Kind = Object
	case keywords.Pick("items", "prefixItems").IsFilled():
		r.Kind = Array
	}
}

// describesShapes tells alternatives that are kinds of value from those that
// only constrain one, such as "a or b is required".
func describesShapes(alternatives jsondoc.Value) bool {
	return slices.ContainsFunc(alternatives.List(), func(v jsondoc.Value) bool {
		return v.Pick("type", "$ref", "allOf", "anyOf", "oneOf", "const", "enum", "properties", "items").IsFilled()
	})
}

func (r *resolver) choose(values, titles []jsondoc.Value) {
	r.Kind = Enum
	if len(titles) != len(values) {
		titles = make([]jsondoc.Value, len(values))
	}
	for i, value := range values {
		if value.Kind() == jsondoc.Null {
			r.Nullable = true
		} else {
			r.Choices = append(r.Choices, Choice{value, titles[i].Str()})
		}
	}
}

// unite classifies alternatives, each of which also has the shared keywords.
func (r *resolver) unite(shared jsondoc.Value, alternatives []jsondoc.Value) {
	alternatives = slices.DeleteFunc(alternatives, func(v jsondoc.Value) bool {
		isNull := v.Get("type").Str() == "null" || v.Get("const").Kind() == jsondoc.Null
		r.Nullable = r.Nullable || isNull
		return isNull || v.IsFalse()
	})
	if len(alternatives) == 1 {
		r.classify(merge(shared, r.flatten(alternatives[0])))
		return
	}
	if !slices.ContainsFunc(alternatives, func(v jsondoc.Value) bool { return !v.Get("const").Exists() }) {
		r.Kind = Enum
		for _, v := range alternatives {
			r.Choices = append(r.Choices, Choice{v.Get("const"), v.Get("title").Str()})
		}
		return
	}
	r.Kind = Union
	shared = shared.Without("title", "description", "default", "examples", "$defs", "definitions")
	for _, v := range alternatives {
		r.variants = append(r.variants, jsondoc.Value{}.With("allOf", jsondoc.NewArray(shared, v)))
	}
}
