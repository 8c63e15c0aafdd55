package table

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"time"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
	"mcploupe/result/lazy"
)

var (
	formattedNumber = lazy.Regexp(`^(-?)\p{Sc}?(-?)(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)?(%?)\p{Sc}?$`)
	clockTime       = lazy.Regexp(`^(\d+):(\d\d)(?::(\d\d))?$`)
	isoDate         = lazy.Regexp(`^\d{4}(-\d\d){0,2}( [\d:]+)?$`)
)

// operandFor returns what a filter's operand stands for in a column of formatted cells: 1000 for $1,000, or 1.5
// days for 36:00. A date is taken only year first, since 2/1/2026 is one day here and another there.
func operandFor(kind jsondoc.Kind, typed string) (string, error) {
	number := formattedNumber().FindStringSubmatch(typed)
	clock := clockTime().FindStringSubmatch(typed)
	switch {
	case kind == jsondoc.Missing, typed == "":
		return typed, nil
	case kind == jsondoc.String && isoDate().MatchString(typed):
		return typed, nil
	case kind == jsondoc.String:
		return "", errors.New("write a date as 2026-01-31")
	case number != nil:
		plain := cmp.Or(number[1], number[2]) + strings.ReplaceAll(number[3], ",", "") + number[4]
		return plain + render.OnlyIf(number[5] == "%", "e-2"), nil
	case clock != nil:
		length, _ := time.ParseDuration(clock[1] + "h" + clock[2] + "m" + cmp.Or(clock[3], "0") + "s")
		return strconv.FormatFloat(length.Hours()/24, 'g', 15, 64), nil
	}
	return "", errors.New("write a number as 1234.5")
}
