package secret

import (
	"encoding/json"
	"strings"
	"testing"

	"mcploupe/result/jsondoc"
)

func FuzzMasking(f *testing.F) {
	f.Add(`--token=abcd1234 https://u:p@h/p?key=v {"password":"x"} A="b c"`, `{"k":["\u0061bcd",12345]}`)
	f.Fuzz(func(t *testing.T, command, document string) {
		set := NewSet()
		set.Add(InCommand(command)...)
		if words := strings.Fields(command); len(MaskCommand(words)) != len(words) {
			t.Error("masking changed the number of words")
		}
		Matches(set.Text(command), command)
		if json.Valid([]byte(document)) && strings.HasPrefix(document, "{") && !json.Valid([]byte(set.Text(document))) {
			t.Errorf("masking gave %s", set.Text(document))
		}
		if value, err := jsondoc.Parse([]byte(document)); err == nil && !json.Valid([]byte(set.Value(value).Raw())) {
			t.Errorf("masking gave %s", set.Value(value).Raw())
		}
	})
}
