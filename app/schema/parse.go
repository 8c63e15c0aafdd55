package schema

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcploupe/result/jsondoc"
	"mcploupe/result/lazy"
)

var exampleValues = map[Kind]string{Object: `object, such as {"a": 1}`, Array: `list, such as ["a", "b"]`}

// Parse turns typed text into a value of the schema's type. A string stays a
// string whatever it looks like, and a number keeps its digits.
func (s *Schema) Parse(text string) (jsondoc.Value, error) {
	if s.Kind == String {
		return jsondoc.NewString(text), nil
	}
	for _, choice := range s.Choices {
		if choice.Value.Text() == text {
			return choice.Value, nil
		}
	}
	word := strings.TrimSpace(text)
	if s.Nullable && word == "null" {
		return jsondoc.MustParse(word), nil
	}
	switch s.Kind {
	case Integer, Number:
		return parseNumber(word, s.Kind == Integer)
	case Boolean:
		word = strings.ToLower(word)
		if word != "true" && word != "false" {
			return jsondoc.Value{}, fmt.Errorf("%q is not true or false", text)
		}
		return jsondoc.MustParse(word), nil
	case Enum:
		return jsondoc.Value{}, fmt.Errorf("%q is not one of %s", text, s.ChoiceList())
	case Object, Array:
		value, err := parseJSON(word)
		if err == nil && !s.Fits(value) {
			err = fmt.Errorf("want a JSON %s", exampleValues[s.Kind])
		}
		return value, err
	case Union:
		return s.parseVariant(text)
	}
	return parseLoosely(text)
}

// parseLoosely has no type to go by: JSON is JSON, and anything that does not try to be is a string.
func parseLoosely(text string) (jsondoc.Value, error) {
	word := strings.TrimSpace(text)
	value, err := parseJSON(word)
	if err != nil && !strings.ContainsAny(word[:min(len(word), 1)], `{["`) {
		return jsondoc.NewString(text), nil
	}
	return value, err
}

// parseVariant takes text as JSON if a variant other than string fits that, so 5 is a number and 05 is not.
func (s *Schema) parseVariant(text string) (jsondoc.Value, error) {
	value, err := parseJSON(text)
	if err == nil && value.Kind() != jsondoc.String && s.Fits(value) {
		return value, nil
	}
	if asString := jsondoc.NewString(text); s.Fits(asString) {
		return asString, nil
	}
	return jsondoc.Value{}, cmp.Or(err, fmt.Errorf("want %s", s.TypeName()))
}

// Fits reports whether a value is of the schema's type. It looks no deeper.
func (s *Schema) Fits(value jsondoc.Value) bool { return s.fits(value, 3) }

var jsonKinds = [...]jsondoc.Kind{
	String: jsondoc.String, Number: jsondoc.Number, Boolean: jsondoc.Bool, Object: jsondoc.Object, Array: jsondoc.Array,
}

func (s *Schema) fits(value jsondoc.Value, unionDepth int) bool {
	if value.Kind() == jsondoc.Null {
		return s.Nullable || s.Kind == Any
	}
	switch s.Kind {
	case Any:
		return true
	case Integer:
		_, err := parseNumber(value.Raw(), true)
		return err == nil
	case Enum:
		return indexOf(s.Choices, value) >= 0
	case Union:
		for _, variant := range s.Variants() {
			if unionDepth > 0 && variant.fits(value, unionDepth-1) {
				return true
			}
		}
		return false
	}
	return value.Kind() == jsonKinds[s.Kind]
}

func indexOf(choices []Choice, value jsondoc.Value) int {
	return slices.IndexFunc(choices, func(c Choice) bool {
		return c.Value.Kind() == value.Kind() && c.Value.Text() == value.Text()
	})
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func parseJSON(text string) (jsondoc.Value, error) {
	value, err := jsondoc.Parse([]byte(text))
	if err != nil {
		return value, fmt.Errorf("not valid JSON: %w", err)
	}
	return value, nil
}

var typedNumber = lazy.Regexp(`^(?:\+|(-))?(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$`)

// parseNumber also takes the spellings that people use and JSON does not: +5, 007 and .5.
func parseNumber(text string, whole bool) (jsondoc.Value, error) {
	parts := typedNumber().FindStringSubmatch(text)
	if parts == nil || parts[2]+parts[3] == "" {
		if strings.Contains(text, ",") {
			return jsondoc.Value{}, errors.New("write a number without commas, and with a point before any decimals")
		}
		return jsondoc.Value{}, fmt.Errorf("%q is not a number", text)
	}
	sign := parts[1]
	digits := cmp.Or(strings.TrimLeft(parts[2], "0"), "0")
	decimals := parts[3]
	exponent := parts[4]
	shift, _ := strconv.Atoi(exponent)
	significant := strings.TrimRight(digits+decimals, "0")
	if whole && significant != "" && len(significant)-len(digits) > shift {
		return jsondoc.Value{}, fmt.Errorf("%s is not a whole number", text)
	}
	if decimals != "" {
		digits += "." + decimals
	}
	if exponent != "" {
		digits += text[len(text)-len(exponent)-1:]
	}
	return jsondoc.MustParse(sign + digits), nil
}
