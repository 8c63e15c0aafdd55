package result

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"mcploupe/result/jsondoc"
)

const (
	savedToMember = "blobSavedTo"
	// serverPrefix marks a server's member whose name is one that mcploupe writes.
	serverPrefix = "server:"
)

// A linker saves the blobs of one result and puts references in their places.
type linker struct {
	blobs  Blobs
	source string

	saved   []Attachment
	byPath  map[jsondoc.Path]*Binary // until a part claims it
	byPlace map[jsondoc.Value]*Binary
}

func newLinker(blobs Blobs, source string) *linker {
	return &linker{
		blobs: blobs, source: source, byPath: map[jsondoc.Path]*Binary{}, byPlace: map[jsondoc.Value]*Binary{},
	}
}

// Linked returns any JSON with a reference in place of each of its blobs.
func Linked(v jsondoc.Value, blobs Blobs) jsondoc.Value { return newLinker(blobs, "").link(v, "") }

// link returns v with every placeholder turned into a reference. It also
// renames a server's own blobSavedTo, so that a script can trust that path.
func (l *linker) link(v jsondoc.Value, path jsondoc.Path) jsondoc.Value {
	if !l.blobs.Within(v) && !mayNameSavedTo(v) {
		return v
	}
	switch v.Kind() {
	case jsondoc.Array:
		elements := v.List()
		for i, element := range elements {
			elements[i] = l.link(element, path.Element(i))
		}
		return jsondoc.NewArray(elements...)
	case jsondoc.Object:
		return l.linkObject(v, path)
	case jsondoc.String:
		if l.blobs.Within(v) {
			binary := l.save(v, path, l.source, "")
			members := reference(binary)
			if binary.File != nil {
				members = slices.Insert(members, 0, text("mimeType", binary.File.MIME))
			}
			return jsondoc.NewObject(members...)
		}
	}
	return v
}

// mayNameSavedTo is a quick test for savedToMember, of which any letter may be escaped.
func mayNameSavedTo(v jsondoc.Value) bool {
	return v.Kind() >= jsondoc.Array && slices.ContainsFunc([]string{savedToMember, `\u005`, `\u006`, `\u007`},
		func(sign string) bool { return strings.Contains(v.Raw(), sign) })
}

func (l *linker) linkObject(object jsondoc.Value, path jsondoc.Path) jsondoc.Value {
	var members, ours []jsondoc.Member
	for name, member := range object.Members() {
		if ours == nil && member.Kind() == jsondoc.String && l.blobs.Within(member) && !l.blobs.IsDataURI(member) {
			source := cmp.Or(object.Get("uri").Str(), l.source)
			ours = reference(l.save(member, path, source, object.Get("mimeType").Str()))
			continue
		}
		members = append(members, jsondoc.Member{Name: name, Value: l.link(member, path.Member(name))})
	}
	members = slices.DeleteFunc(members, func(m jsondoc.Member) bool { return slices.Contains(ours, m) })
	for i, member := range members {
		if member.Name == savedToMember || slices.ContainsFunc(ours, func(m jsondoc.Member) bool {
			return m.Name == member.Name
		}) {
			members[i].Name = serverPrefix + member.Name
		}
	}
	return jsondoc.NewObject(append(members, ours...)...)
}

func (l *linker) save(placeholder jsondoc.Value, path jsondoc.Path, source, declaredMIME string) *Binary {
	binary := l.blobs.Save(placeholder, source, declaredMIME)
	l.saved = append(l.saved, Attachment{path, binary})
	l.byPath[path], l.byPlace[placeholder] = binary, binary
	return binary
}

func reference(b *Binary) []jsondoc.Member {
	if b.Err != nil {
		return []jsondoc.Member{text("text", b.Note())}
	}
	return []jsondoc.Member{
		{Name: "size", Value: jsondoc.NewInt(b.File.Size)},
		text("sha256", b.File.SHA256),
		text(savedToMember, b.File.Path),
		text("text", b.Note()),
	}
}

// annotate returns v, which has been linked, with a short note in place of every placeholder.
func (l *linker) annotate(v jsondoc.Value) jsondoc.Value {
	if !l.blobs.Within(v) {
		return v
	}
	switch v.Kind() {
	case jsondoc.Array:
		elements := v.List()
		for i, element := range elements {
			elements[i] = l.annotate(element)
		}
		return jsondoc.NewArray(elements...)
	case jsondoc.Object:
		var members []jsondoc.Member
		for name, member := range v.Members() {
			members = append(members, jsondoc.Member{Name: name, Value: l.annotate(member)})
		}
		return jsondoc.NewObject(members...)
	}
	if file := l.byPlace[v].File; file != nil {
		return jsondoc.NewString(savedNote + filepath.Base(file.Path) + "]")
	}
	return jsondoc.NewString(unsavedNote)
}

const savedNote, unsavedNote = "[saved as ", "[not saved]"

// IsBlobNote reports whether a value in Result.Structured is the note that stands for a blob.
func IsBlobNote(v jsondoc.Value) bool {
	return strings.HasPrefix(v.Str(), savedNote) || v.Str() == unsavedNote
}

// claim returns the blob of the object at path, if it has one.
func (l *linker) claim(path jsondoc.Path) *Binary {
	binary := l.byPath[path]
	if binary != nil {
		l.byPath[path] = nil
	}
	return binary
}

func (l *linker) unclaimed() []Attachment {
	return slices.DeleteFunc(l.saved, func(a Attachment) bool { return l.byPath[a.Path] == nil })
}

func text(name, value string) jsondoc.Member {
	return jsondoc.Member{Name: name, Value: jsondoc.NewString(value)}
}
