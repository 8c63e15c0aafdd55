package app

import (
	"testing"

	"mcploupe/result/jsondoc"
)

func TestAnnotationsHaveTheSpecificationsDefaults(t *testing.T) {
	for annotations, want := range map[string]bool{
		`{}`: false, `{"readOnlyHint":false}`: true, `{"idempotentHint":true}`: true, `{"destructiveHint":true}`: true,
		`{"readOnlyHint":true,"destructiveHint":true}`: false, `{"destructiveHint":false}`: false,
	} {
		if entry := newEntry(Tool, jsondoc.MustParse(`{"annotations":`+annotations+`}`)); entry.IsDestructive != want {
			t.Errorf("%s should give %t", annotations, want)
		}
	}
}
