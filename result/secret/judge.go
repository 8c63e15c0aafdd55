// Package secret tells which values are secret, and masks them in what is shown, copied or stored.
// It judges by the words of a value's name and by the value's shape, in isSecret alone.
package secret

import (
	"strings"

	"mcploupe/result/jsondoc"
)

// Mask stands in for a secret.
const Mask = "***"

// A place is where a named value stands. The same name means more in one than in another.
type place uint8

const (
	// inSetting is a variable, header, flag or URL that the user gave in order to reach a server.
	inSetting place = iota
	// inEnvironment is a variable that a server only inherits.
	inEnvironment
	// inLink is a parameter of any other URL.
	inLink
	// inArgument is a member of a request's arguments.
	inArgument
	// inData is a member of a result, or a quoted value in its text.
	inData
	// inProse is an unquoted value in a text, which may be source code or a sentence.
	inProse
)

func isSecret(where place, name, value string) bool {
	hint := hintOf(name)
	switch {
	case isBlank(value), hint == tokenHint && isCurrency(value):
		return false
	case where == inSetting, where == inEnvironment:
		isNamed := hint >= keyHint && !isSwitch(value) || hint == faintHint && looksRandom(value)
		return (isNamed || isIssuedKey(value) || where == inSetting && isOpaque(value)) && !isPathOnDisk(value)
	case hint == noHint, isPath(value) && !looksRandom(value) && (hint < sureHint || strings.EqualFold(name, "pwd")):
		return false
	case hint == keyHint:
		return where == inLink && looksRandom(value)
	case hint == faintHint, hint == namedKeyHint:
		return looksRandom(value)
	case where == inProse:
		return looksTyped(value) && !isExpression(value) || looksRandom(value) && len(value) >= 32
	case hint == tokenHint:
		return isCredential(value)
	case where == inArgument:
		return true
	}
	return !isPlaceholder(value) && !isSentence(value)
}

// IsArgument reports whether a member of a request's arguments is a secret.
func IsArgument(name string, value jsondoc.Value) bool {
	if value.Kind() >= jsondoc.Array {
		return value.IsFilled() && IsGroup(name)
	}
	return value.Kind() > jsondoc.Bool && isSecret(inArgument, name, value.Text())
}

// IsGroup reports whether all that is in a list or object of this name is secret.
func IsGroup(name string) bool { return hintOf(name) == sureHint }

// IsTyped reports whether the text of a field is a secret or, while there is none, is likely to be.
func IsTyped(name, text string) bool {
	if text == "" {
		return hintOf(name) >= tokenHint
	}
	return isSecret(inArgument, name, text)
}

// IsSetting reports whether a variable, header or flag of this name holds a secret.
func IsSetting(name string) bool { return hintOf(name) >= keyHint }
