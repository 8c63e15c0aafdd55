package invoke

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"mcploupe/app"
	"mcploupe/app/schema"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// Listed returns a listing's own entry for one that has no definition, if it has one.
func Listed(entry *app.Entry, listing app.Listing) *app.Entry {
	if entry.Definition.Exists() {
		return entry
	}
	return cmp.Or(listing.Find(entry.Key), entry)
}

// Typed is the arguments that a user has written for a call.
type Typed struct {
	// Object is laid over the call's own arguments, and may be missing.
	Object jsondoc.Value
	// Values are name=value, and Files name=path. They take their types from the schema.
	Values, Files []string
}

// Prepare looks a call's entry up, and adds what the user typed to its arguments. warn gets what is odd
// about it, but no reason to hold it back.
func Prepare(ctx context.Context, session *app.Session, call Call, typed Typed, warn func(string)) (Call, error) {
	if call.Kind == app.Resource {
		return call, nil
	}
	entry, err := lookUp(ctx, session, call.Entry, len(typed.Values)+len(typed.Files) > 0, warn)
	if err != nil {
		return call, err
	}
	arguments := cmp.Or(typed.Object, jsondoc.NewObject())
	if call.Arguments.Exists() {
		arguments = overlay(call.Arguments, arguments, call.LeftOut)
	}
	pairs := schema.Pairs{Values: typed.Values, Files: typed.Files, Loose: call.SkipsValidation, Places: call.LeftOut}
	arguments, undeclared, err := entry.Input().WithPairs(arguments, pairs)
	if err != nil {
		return call, err
	}
	for _, name := range undeclared {
		warn(fmt.Sprintf("%s declares no argument %q. It is sent anyway.", entry.ID, name))
	}
	if path := stillMasked(arguments, call.LeftOut); path != "" {
		return call, fmt.Errorf("%s was not saved with the call; give it as %[1]s=VALUE, or with --args or --file",
			path)
	}
	call.Entry, call.Arguments, call.LeftOut = entry, arguments, nil
	return call, nil
}

// lookUp returns the entry as the server lists it. Unless its schema is needed,
// one that is not listed is still sent: the server has the last word.
func lookUp(
	ctx context.Context, session *app.Session, wanted *app.Entry, needsSchema bool, warn func(string),
) (*app.Entry, error) {
	listing, err := session.List(ctx, wanted.Kind, nil)
	if entry := listing.Find(wanted.Key); entry != nil {
		return entry, nil
	}
	if err != nil && (needsSchema || result.AsFailure(err).Kind != result.Refused) {
		return nil, err
	}
	unlisted := fmt.Sprintf("lists no %s %q.", wanted.Kind, wanted.ID)
	if similar := app.Find(ctx, wanted.ID, listing.Entries); len(similar) > 0 {
		unlisted += " Did you mean " + similar[0].ID + "?"
	}
	if needsSchema {
		return nil, fmt.Errorf("the server %s To send it anyway, give the arguments with --args", unlisted)
	}
	warn("The server " + unlisted)
	return wanted, nil
}

// overlay replaces members of a saved call's arguments. A member that gives only values which were left out
// fills those in, and leaves the rest of it as it was saved.
func overlay(saved, given jsondoc.Value, leftOut []jsondoc.Path) jsondoc.Value {
	for name, member := range given.Members() {
		onlyFills := true
		jsondoc.NewObject().With(name, member).
			Rewrite(func(path jsondoc.Path, part jsondoc.Value) (jsondoc.Value, bool) {
				if slices.Contains(leftOut, path) {
					saved = saved.WithAt(path, part)
					return part, false
				}
				onlyFills = onlyFills && part.IsFilled()
				return part, onlyFills
			})
		if !onlyFills {
			saved = saved.With(name, member)
		}
	}
	return saved
}

// stillMasked returns the first of the places that has a mask, or "".
func stillMasked(arguments jsondoc.Value, places []jsondoc.Path) (first jsondoc.Path) {
	leftOut := jsondoc.SetOf(places)
	arguments.Rewrite(func(path jsondoc.Path, part jsondoc.Value) (jsondoc.Value, bool) {
		if leftOut[path] && strings.Contains(part.Str(), secret.Mask) {
			first = cmp.Or(first, path)
		}
		return part, len(places) > 0
	})
	return first
}
