package jsondoc

import (
	"slices"
	"strings"
)

// Sorted returns the value with every object's members in the order of their names, and every string in
// one spelling, so that values which mean the same are equal.
func (v Value) Sorted() Value {
	switch v.Kind() {
	case String:
		if strings.Contains(v.raw, `\`) {
			return NewString(v.Str())
		}
	case Array:
		elements := v.List()
		for i, element := range elements {
			elements[i] = element.Sorted()
		}
		return NewArray(elements...)
	case Object:
		var members []Member
		for name, member := range v.Members() {
			members = append(members, Member{name, member.Sorted()})
		}
		slices.SortStableFunc(members, func(a, b Member) int { return strings.Compare(a.Name, b.Name) })
		return NewObject(members...)
	}
	return v
}
