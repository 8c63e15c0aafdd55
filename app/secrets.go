package app

import (
	"slices"

	"mcploupe/app/schema"
	"mcploupe/persist/history"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// maxStoredArgument keeps a file's worth of text out of the history.
const maxStoredArgument = 1 << 20

// storedRequest returns a request as it may be written to disk, with a mask at each place in
// LeftOut, and what removes its secrets from the server's answer. credentials may be nil.
func storedRequest(entry *Entry, arguments jsondoc.Value, maxArgument int, credentials *secret.Set) (history.Request, *secret.Set) {
	request := history.Request{Kind: entry.Kind.String(), ID: credentials.Text(entry.ID), Name: credentials.Text(entry.Name)}
	arguments, secrets := entry.Input().MaskSecrets(arguments)
	known := credentials.Extend()
	for _, found := range secrets {
		request.LeftOut = append(request.LeftOut, found.Path)
		known.AddValue(found.Value)
	}
	leaveOut := func(path jsondoc.Path) (jsondoc.Value, bool) {
		request.LeftOut = append(slices.DeleteFunc(request.LeftOut, path.Holds), path)
		return schema.Masked, false
	}
	hasSecrets := !known.IsEmpty()
	request.Arguments = arguments.Rewrite(func(path jsondoc.Path, part jsondoc.Value) (jsondoc.Value, bool) {
		switch {
		case path != "" && len(part.Raw()) > maxArgument:
			return leaveOut(path)
		case part.Kind() < jsondoc.Array && known.Value(part) != part: // another argument repeats a secret
			return leaveOut(path)
		}
		return part, path == "" || hasSecrets
	})
	return request, known
}
