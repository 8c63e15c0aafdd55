package jsondoc

import (
	"strconv"
	"strings"

	"mcploupe/result/lazy"
)

// A Path names a place in a document, such as rows[2].owner.
type Path string

// Member returns the path of an object's member.
func (p Path) Member(name string) Path {
	if name == "" || strings.ContainsAny(name, ".[]") {
		return p + Path("["+NewString(name).raw+"]")
	}
	if p == "" {
		return Path(name)
	}
	return p + "." + Path(name)
}

// Element returns the path of an array's element.
func (p Path) Element(i int) Path { return p + Path("["+strconv.Itoa(i)+"]") }

// Join returns the path of a place inside the value at p.
func (p Path) Join(inner Path) Path {
	if p == "" || inner == "" || inner[0] == '[' {
		return p + inner
	}
	return p + "." + inner
}

var index = lazy.Regexp(`\[\d+\]`)

// General returns the path without its indexes, such as rows[].owner.
func (p Path) General() Path { return Path(index().ReplaceAllString(string(p), "[]")) }

// Holds reports whether inner is p, or a place inside it.
func (p Path) Holds(inner Path) bool {
	rest, ok := strings.CutPrefix(string(inner), string(p))
	return ok && (p == "" || rest == "" || rest[0] == '.' || rest[0] == '[')
}

// Rewrite returns the value with parts replaced. visit gets each part before those
// inside it, and returns what stands in its place, and whether to go on inside that.
func (v Value) Rewrite(visit func(Path, Value) (_ Value, descend bool)) Value {
	return v.rewrite("", visit)
}

func (v Value) rewrite(path Path, visit func(Path, Value) (Value, bool)) Value {
	v, descend := visit(path, v)
	switch {
	case !descend || !v.IsFilled():
		return v
	case v.Kind() == Array:
		elements := v.List()
		for i, element := range elements {
			elements[i] = element.rewrite(path.Element(i), visit)
		}
		return NewArray(elements...)
	}
	var members []Member
	for name, member := range v.Members() {
		members = append(members, Member{name, member.rewrite(path.Member(name), visit)})
	}
	return NewObject(members...)
}

// At returns the part at a path, which is missing if there is none.
func (v Value) At(path Path) (found Value) {
	v.Rewrite(func(at Path, part Value) (Value, bool) {
		if at == path {
			found = part
		}
		return part, at != path && at.Holds(path)
	})
	return found
}

// WithAt returns the value with the part at a path replaced, if there is one.
func (v Value) WithAt(path Path, replacement Value) Value {
	return v.Rewrite(func(at Path, part Value) (Value, bool) {
		if at == path {
			return replacement, false
		}
		return part, at.Holds(path)
	})
}

// SetOf returns paths as a set.
func SetOf(paths []Path) map[Path]bool {
	set := make(map[Path]bool, len(paths))
	for _, path := range paths {
		set[path] = true
	}
	return set
}
