package scan

import (
	"bytes"
	"slices"

	"mcploupe/result/jsondoc"
)

// A place is where in a message a value sits, as far as blobs care. The
// elements of an array are in the array's own place.
type place uint8

const (
	elsewhere  place = iota
	envelope         // the JSON-RPC message
	resultBody       // its result
	block            // a content block
	resource         // a resource's contents
	promptTurn       // a prompt's message
	structured       // anywhere inside structuredContent
	params           // of a request or a notification
	inputs           // the requests inside a result that asks for input
)

// member returns the place of an object's member.
func (p place) member(key string) place {
	switch {
	case p == structured, (p == resultBody || p == block) && key == "structuredContent":
		return structured
	case (p == envelope || p == resultBody || p == params) && key == "result": // a task holds its result
		return resultBody
		// in sampling, a block may hold a tool's result
	case (p == resultBody || p == promptTurn || p == block) && key == "content":
		return block
	case p == resultBody && key == "contents", p == block && key == "resource":
		return resource
	case (p == resultBody || p == params) && key == "messages":
		return promptTurn
	case p == envelope && key == "params":
		return params
	case (p == resultBody || p == params) && key == "inputRequests":
		return inputs
	case p == inputs:
		return envelope
	}
	return elsewhere
}

// keywords are the member names and block types that the scanner acts on.
var keywords = []string{
	"id", "result", "error", "content", "contents", "messages", "structuredContent", "resource", "params",
	"inputRequests",
	"type", "data", "blob", "uri", "mimeType", "image", "audio", "video", "text",
}

// maxKeyword is the length of the longest keyword with every letter escaped.
const maxKeyword = 6 * len("structuredContent")

// keyword returns the keyword that the inside of a JSON string spells, or "".
func keyword(written []byte) string {
	if bytes.IndexByte(written, '\\') >= 0 {
		parsed, _ := jsondoc.Parse(slices.Concat([]byte(`"`), written, []byte(`"`)))
		written = []byte(parsed.Str())
	}
	for _, word := range keywords {
		if word == string(written) {
			return word
		}
	}
	return ""
}

// A container is an open object or array.
type container struct {
	place    place
	isObject bool

	// For objects:
	key       string // the current member's name, if it is a keyword
	inValue   bool   // past the current member's colon
	blockType string // the "type" member, if it is a keyword
	hasURI    bool
	hasMIME   bool
	held      *heldString
}

// valuePlace returns the place of the value now being read.
func (c *container) valuePlace() place {
	if c.isObject {
		return c.place.member(c.key)
	}
	return c.place
}

// isBinary reports whether the protocol says that the string under key is base64.
func (c *container) isBinary(key string) bool {
	return c.place == resource && key == "blob" ||
		c.place == block && key == "data" && (c.blockType == "image" || c.blockType == "audio")
}

// mayBeBinary reports whether members yet to come decide what the string under key is.
func (c *container) mayBeBinary(key string) bool {
	return (c.place == block || c.place == structured) && (key == "data" || key == "blob")
}

// looksBinary reports whether the whole object is shaped like a content block
// or a resource, with its bytes under key.
func (c *container) looksBinary(key string) bool {
	switch {
	case key == "blob":
		return c.hasURI
	case c.place == block:
		return c.hasMIME && c.blockType != "text"
	}
	return c.hasMIME && slices.Contains([]string{"image", "audio", "video", "blob"}, c.blockType)
}
