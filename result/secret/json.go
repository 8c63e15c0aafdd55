package secret

import (
	"strings"

	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// A container is a list or an object that is open.
type container struct {
	// name is that of the member which holds it.
	name     string
	isObject bool
	member   string // whose value comes next, or has just come
	inValue  bool
	// In {"name": "API_KEY", "value": …}, which may come in either order, the label names the value.
	label    string
	labelled span
}

// inJSON returns the scalars of valid JSON that hold secrets, each with what is to stand in its place.
func (f *finder) inJSON(text string) (found []span) {
	f.depth++
	defer func() { f.depth-- }()
	open := []container{{}}
	for at := 0; at < len(text); at++ {
		top := &open[len(open)-1]
		switch c := text[at]; {
		case c == '{', c == '[':
			open = append(open, container{name: top.nameOfValue(), isObject: c == '{'})
		case c == '}', c == ']':
			if top.labelled.secret != "" && f.isNamedAsSecret(top.label, top.labelled.secret) {
				found = append(found, top.labelled)
			}
			open = open[:len(open)-1]
		case c == ':', c == ',':
			top.inValue = c == ':'
		case c == '"', c == '-', c >= '0' && c <= '9':
			scalar := jsondoc.ScalarAt(text, at)
			whole := span{start: at, end: at + len(scalar.Raw()), secret: scalar.Text(), replacement: quotedMask}
			if masked, isSecret := f.inScalar(top, scalar, whole); isSecret {
				found = append(found, masked)
			}
			at = whole.end - 1
		}
	}
	return found
}

const quotedMask = `"` + Mask + `"`

// nameOfValue returns the name by which the next value is judged. A list's elements have the list's name, and
// so has the member of {"access_token": {"value": …}}.
func (c *container) nameOfValue() string {
	if !c.isObject || strings.EqualFold(c.member, "value") {
		return c.name
	}
	// secrets by their purpose
	if hintOf(c.name) != noHint && strings.HasSuffix(c.name, "s") && hintOf(c.member) == noHint {
		return strings.TrimSuffix(c.name, "s") + "_for_" + c.member
	}
	return c.member
}

func (f *finder) isNamedAsSecret(name, value string) bool {
	if !isSecret(inData, name, value) {
		return false
	}
	f.learn(value)
	return true
}

// isProtocolWord is true of the members that give a result its shape, whatever the user's secret happens to be.
var isProtocolWord = pattern(
	`^(type=(text|image|audio|resource|resource_link)|role=(user|assistant)|mimeType=\w+/[\w.+-]+)$`)

// inScalar returns what masks a member's name or a value, if anything must. whole is the span that masks all of it.
func (f *finder) inScalar(in *container, scalar jsondoc.Value, whole span) (_ span, isSecret bool) {
	text, within := whole.secret, f
	switch {
	case in.isObject && !in.inValue:
		in.member, within = text, &finder{Set: f.ForNames(), depth: f.depth}
	case strings.HasPrefix(scalar.Raw(), result.PlaceholderMark):
		return span{}, false
	case f.isNamedAsSecret(in.nameOfValue(), text):
		return whole, true
	case strings.EqualFold(in.member, "name"), strings.EqualFold(in.member, "key"):
		in.label = text
	case strings.EqualFold(in.member, "value"):
		in.labelled = whole
	}
	inside := within.inText(text)
	if len(inside) == 0 || isProtocolWord(in.member+"="+text) {
		return span{}, false
	}
	return span{start: whole.start, end: whole.end, replacement: jsondoc.NewString(f.replace(text, inside)).Raw()}, true
}
