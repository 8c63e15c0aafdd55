package jsondoc

// Differences returns the places where two values differ. A list or object counts as one place, unless the
// other is of the same kind and size.
func Differences(a, b Value) []Difference { return appendDifferences(nil, "", a, b) }

// A Difference is a place, by its path in the first of two values, and what each has there.
type Difference struct {
	Path          Path
	First, Second Value
}

func appendDifferences(found []Difference, path Path, a, b Value) []Difference {
	if a == b {
		return found
	}
	first, second := a.parts(), b.parts()
	if a.Kind() != b.Kind() || len(first) != len(second) || len(first) == 0 {
		return append(found, Difference{path, a, b})
	}
	for i, part := range first {
		inner := path.Member(part.Name)
		if a.Kind() == Array {
			inner = path.Element(i)
		}
		if part.Name != second[i].Name {
			found = append(found, Difference{inner, NewString(part.Name), NewString(second[i].Name)})
		}
		found = appendDifferences(found, inner, part.Value, second[i].Value)
	}
	return found
}

// parts returns an object's members, or a list's elements with no names.
func (v Value) parts() (parts []Member) {
	for name, member := range v.Members() {
		parts = append(parts, Member{name, member})
	}
	for _, element := range v.Elements() {
		parts = append(parts, Member{Value: element})
	}
	return parts
}
