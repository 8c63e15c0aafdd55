package wire

import (
	"cmp"
	"slices"
	"strings"

	"mcploupe/result/jsondoc"
)

// This file makes the SDK's copy of a message. The SDK gives up on anything
// of the wrong type, so its copy is repaired; the user sees the original.

const codeInternalError = -32603

// protocolMembers returns what the SDK needs of a result: the tools whose arguments it must
// repeat in headers. Without ttlMs it caches nothing, so every request reaches the server.
func protocolMembers(body jsondoc.Value) jsondoc.Value {
	var tools []jsondoc.Value
	for _, tool := range body.Get("tools").Elements() {
		if HasHeaderArguments(tool) {
			tools = append(tools, tool.Pick("name", "inputSchema"))
		}
	}
	return jsondoc.NewObject().With("tools", jsondoc.NewArray(tools...))
}

// HasHeaderArguments reports whether the SDK is told of a tool, because some of its arguments may belong in HTTP
// headers.
func HasHeaderArguments(tool jsondoc.Value) bool {
	return strings.Contains(tool.Get("inputSchema").Raw(), `"x-mcp-header"`) &&
		tool.Get("name").Kind() == jsondoc.String
}

// wellFormedError returns an error object with an integer code and a string message.
func wellFormedError(failure jsondoc.Value) jsondoc.Value {
	if failure.Get("message").Kind() != jsondoc.String {
		failure = failure.With("message", jsondoc.NewString(failure.Text()))
	}
	if code := failure.Get("code"); code != jsondoc.NewInt(int64(code.Float())) {
		failure = failure.With("code", jsondoc.NewInt(codeInternalError))
	}
	return failure
}

func envelop(id jsondoc.Value, name string, value jsondoc.Value) jsondoc.Value {
	return jsondoc.NewObject(
		jsondoc.Member{Name: "jsonrpc", Value: jsondoc.NewString("2.0")},
		jsondoc.Member{Name: "id", Value: id},
		jsondoc.Member{Name: name, Value: value},
	)
}

// DescribeError puts a JSON-RPC error, however it is shaped, into words.
func DescribeError(failure jsondoc.Value) string {
	message := cmp.Or(failure.Get("message").Text(), failure.Text())
	if code := failure.Get("code"); code.Exists() {
		return "error " + code.Text() + ": " + message
	}
	return "an error: " + message
}

// wellFormedGreeting returns the answer to initialize or server/discover with the types that the protocol gives it.
func wellFormedGreeting(body jsondoc.Value) jsondoc.Value {
	const serverInfoKey = "io.modelcontextprotocol/serverInfo"
	var offers []jsondoc.Member
	for name, offer := range body.Get("capabilities").Members() {
		if offer.IsFalse() || offer.Kind() == jsondoc.Null {
			continue
		}
		if slices.Contains([]string{"tools", "resources", "prompts", "completions", "logging"}, name) {
			var flags []jsondoc.Member
			for flag, value := range offer.Members() {
				if value.IsTrue() {
					flags = append(flags, jsondoc.Member{Name: flag, Value: value})
				}
			}
			offer = jsondoc.NewObject(flags...)
		}
		if offer.Kind() == jsondoc.Object {
			offers = append(offers, jsondoc.Member{Name: name, Value: offer})
		}
	}
	identity := asStrings(cmp.Or(body.Get("serverInfo"), body.Get("_meta").Get(serverInfoKey)), "name", "title",
		"version", "description")
	return asStrings(body, "protocolVersion", "instructions").
		With("supportedVersions", body.Get("supportedVersions")).
		With("capabilities", jsondoc.NewObject(offers...)).
		With("serverInfo", identity).
		With("_meta", jsondoc.NewObject(jsondoc.Member{Name: serverInfoKey, Value: identity}))
}

// asStrings returns an object of some of another's members, each as a string.
func asStrings(object jsondoc.Value, names ...string) jsondoc.Value {
	var members []jsondoc.Member
	for name, value := range object.Pick(names...).Members() {
		if value.Kind() != jsondoc.Null {
			members = append(members, jsondoc.Member{Name: name, Value: jsondoc.NewString(value.Text())})
		}
	}
	return jsondoc.NewObject(members...)
}
