package table

import (
	"cmp"
	"strconv"
	"strings"

	"mcploupe/result/jsondoc"
)

const (
	rankNumber = iota
	rankText
	rankNull
	rankMissing
)

// A sortKey orders cells. Numbers compare by their digits, so those that a float cannot tell apart still differ.
type sortKey struct {
	rank, sign int8
	// A number is sign × 0.text × 10^exponent, where text has no zero at either end.
	exponent int64
	text     string
}

func keyOf(value jsondoc.Value) sortKey {
	switch value.Kind() {
	case jsondoc.Missing:
		return sortKey{rank: rankMissing}
	case jsondoc.Null:
		return sortKey{rank: rankNull}
	case jsondoc.Number:
		return numberKey(value.Raw())
	}
	if text := value.Str(); isDecimal(text) { // as many servers send money and large ids
		return numberKey(text)
	}
	return sortKey{rank: rankText, sign: 1, text: strings.ToLower(value.Text())}
}

// isDecimal reports whether text is a plain number, and not a code such as 01234 or 1e5.
func isDecimal(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return digits != "" && digits[0] >= '0' && digits[0] <= '9' && !strings.ContainsAny(text, "eE") &&
		jsondoc.FromCell(text).Kind() == jsondoc.Number
}

func numberKey(text string) sortKey {
	key := sortKey{rank: rankNumber, sign: 1}
	if text[0] == '-' {
		key.sign, text = -1, text[1:]
	}
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		key.exponent, _ = strconv.ParseInt(text[at+1:], 10, 62) // the nearest there is, if out of range
		text = text[:at]
	}
	whole, decimals, _ := strings.Cut(text, ".")
	digits := strings.TrimLeft(whole+decimals, "0")
	if digits == "" {
		return sortKey{rank: rankNumber}
	}
	key.exponent = key.exponent + int64(len(digits)-len(decimals))
	key.text = strings.TrimRight(digits, "0")
	return key
}

func (k *sortKey) compare(other *sortKey) int {
	switch {
	case k.rank != other.rank:
		return cmp.Compare(k.rank, other.rank)
	case k.sign != other.sign:
		return cmp.Compare(k.sign, other.sign)
	case k.exponent != other.exponent:
		return int(k.sign) * cmp.Compare(k.exponent, other.exponent)
	}
	return int(k.sign) * strings.Compare(k.text, other.text)
}
