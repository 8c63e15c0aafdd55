package app

import (
	"mcploupe/app/schema"
	"mcploupe/persist/history"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// maxStoredArgument keeps a file's worth of text out of the history.
const maxStoredArgument = 1 << 20

// storedRequest returns a request as it may be written to disk, with a mask in each place that LeftOut lists.
// secrets learns those in the arguments, so that it can take them out of the server's answer too.
func storedRequest(entry *Entry, arguments jsondoc.Value, maxArgument int, secrets *secret.Set) history.Request {
	request := history.Request{Kind: entry.Kind.String(), ID: entry.ID, Name: entry.Name}
	if entry.Kind < Tool {
		request.ID = secrets.ForNames().Text(entry.ID)
		request.Name = secrets.ForNames().Text(entry.Name)
	}
	if !arguments.Exists() {
		return request
	}
	masked, found := entry.Input().MaskSecrets(arguments)
	for _, each := range found {
		secrets.AddValue(each.Value)
	}
	request.Arguments = secrets.Value(withoutLarge(masked, maxArgument))
	for _, difference := range jsondoc.Differences(request.Arguments, arguments) {
		request.LeftOut = append(request.LeftOut, difference.Path)
	}
	return request
}

func withoutLarge(arguments jsondoc.Value, maxArgument int) jsondoc.Value {
	return arguments.Rewrite(func(path jsondoc.Path, part jsondoc.Value) (jsondoc.Value, bool) {
		if path != "" && len(part.Raw()) > maxArgument {
			return schema.Masked, false
		}
		return part, path == ""
	})
}

// MaskedDefinition returns an entry's definition without secrets. A tool or prompt keeps its name.
func (e *Entry) MaskedDefinition(secrets *secret.Set) jsondoc.Value {
	masked := secrets.ForNames().Value(e.Definition)
	if e.Kind >= Tool && masked != e.Definition {
		return masked.With("name", e.Definition.Get("name"))
	}
	return masked
}
