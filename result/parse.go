package result

import (
	"cmp"

	"mcploupe/result/jsondoc"
)

// Parse builds a Result from the JSON of a result, saving its blobs on the
// way. A blob that has no URI of its own is named after source.
func Parse(raw jsondoc.Value, blobs Blobs, source string) *Result {
	links := newLinker(blobs, source)
	r := &Result{JSON: links.link(raw, "")}
	for name, member := range raw.Members() {
		path := jsondoc.Path(name)
		switch name {
		case "content":
			r.addEach(member, path, links.block)
		case "contents":
			r.addEach(member, path, links.contents)
		case "messages":
			r.addMessages(member, path, links)
		case "structuredContent":
			r.Structured = links.annotate(member)
		case "description":
			r.Description = member.Str()
		case "isError":
			r.IsError = member.IsTrue()
		}
	}
	for _, saved := range links.saved {
		r.FirstFile = cmp.Or(r.FirstFile, saved.Binary.File)
	}
	r.Source = Source{Raw: raw, Binaries: links.byPlace}
	r.Attachments = links.unclaimed()
	return r
}

// addEach adds a part for each element of list, or one for a lone value sent in place of a list.
func (r *Result) addEach(list jsondoc.Value, path jsondoc.Path, parse func(jsondoc.Value, jsondoc.Path) Part) {
	if kind := list.Kind(); kind != jsondoc.Array && kind > jsondoc.Null {
		r.Parts = append(r.Parts, parse(list, path))
	}
	for i, element := range list.Elements() {
		r.Parts = append(r.Parts, parse(element, path.Element(i)))
	}
}

func (l *linker) contents(v jsondoc.Value, path jsondoc.Path) Part {
	part := Part{
		Kind:   Metadata,
		URI:    v.Get("uri").Str(),
		MIME:   v.Get("mimeType").Str(),
		Binary: l.claim(path),
		Fields: l.annotate(v),
	}
	if text := v.Get("text"); text.Kind() == jsondoc.String {
		part.Kind, part.Text = Text, text
	}
	if part.Binary != nil {
		part.Kind = Blob
	}
	return part
}

func (l *linker) block(v jsondoc.Value, path jsondoc.Path) Part {
	declared := v.Get("type").Str()
	if resource := v.Get("resource"); declared == "resource" && resource.Kind() == jsondoc.Object {
		part := l.contents(resource, path.Member("resource"))
		part.Kind = Resource
		return part
	}
	part := l.contents(v, path)
	switch declared {
	case "text":
		part.Kind = Text
	case "image":
		part.Kind = Image
	case "audio":
		part.Kind = Audio
	case "resource_link":
		part.Kind = Link
	default:
		part.Kind = Unknown
	}
	return part
}

// addMessages adds a part for each block of each message. In sampling, one message may have several.
func (r *Result) addMessages(list jsondoc.Value, path jsondoc.Path, links *linker) {
	add := func(message jsondoc.Value, path jsondoc.Path) {
		content := message.Get("content")
		if content.Kind() <= jsondoc.Null {
			r.Parts = append(r.Parts, Part{Kind: Unknown, Fields: links.annotate(message)})
		}
		r.addEach(content, path.Member("content"), func(block jsondoc.Value, path jsondoc.Path) Part {
			part := links.block(block, path)
			part.Role = message.Get("role").Str()
			return part
		})
	}
	if kind := list.Kind(); kind != jsondoc.Array && kind != jsondoc.Null {
		add(list, path)
	}
	for i, message := range list.Elements() {
		add(message, path.Element(i))
	}
}
