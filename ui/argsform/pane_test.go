package argsform_test

import (
	"fmt"
	"slices"
	"testing"

	"mcploupe/app/schema"
	"mcploupe/result/jsondoc"
	"mcploupe/teatest/rig"
	"mcploupe/ui/argsform"
)

const order = `{"type":"object","required":["kg"],"properties":{"kg":{"type":"integer","minimum":1},` +
	`"roast":{"enum":["light","dark"]},"password":{"type":"string"},"tags":{"type":"array","items":{"type":"string"}}}}`

// mount returns a rig with the form of an order, and what that has sent.
func mount(t *testing.T) (*rig.Rig, *argsform.Form, *[]string) {
	r, form, sent := rig.Demo(t), argsform.New(schema.New(jsondoc.MustParse(order)), "", "Run"), new([]string)
	r.Pane = argsform.NewPane(r.Host, form, argsform.Purpose{Send: func(arguments jsondoc.Value, isForced bool) {
		*sent = append(*sent, fmt.Sprint(arguments.Raw(), " ", isForced))
	}})
	return r.Idle(), form, sent
}

func wantSent(t *testing.T, sent *[]string, want ...string) {
	t.Helper()
	if !slices.Equal(*sent, want) {
		t.Errorf("sent %q, want %q", *sent, want)
	}
}

func TestFieldsBecomeTypedArguments(t *testing.T) {
	t.Parallel()
	r, _, sent := mount(t)
	r.Press("5", "tab", "d", "tab", "hunter2", "ctrl+r").See("!hunter2", "● dark")
	wantSent(t, sent, `{"kg":5,"roast":"dark","password":"hunter2"} false`)
}

func TestWhatBreaksTheSchemaIsMarkedUntilItIsMendedOrForced(t *testing.T) {
	t.Parallel()
	r, _, sent := mount(t)
	r.Press("0", "ctrl+r").See("✕")
	wantSent(t, sent)
	r.Press("ctrl+y", "1").See("!✕")
	wantSent(t, sent, `{"kg":0} true`)
}

func TestJSONAndFieldsHoldTheSameValue(t *testing.T) {
	t.Parallel()
	r, form, sent := mount(t)
	const value = `{"kg":2,"tags":["a","b\nc"],"extra":null}`
	form.Load(jsondoc.MustParse(value))
	r.Press("ctrl+t").See(`"extra": null`).Press("ctrl+r", "ctrl+t", "ctrl+r", "}", "ctrl+r").See("✕")
	wantSent(t, sent, value+" false", value+" false")
}

func TestASecretThatWasNotStoredMustBeFilledInAgain(t *testing.T) {
	t.Parallel()
	r, form, sent := mount(t)
	form.Load(jsondoc.MustParse(`{"kg":2,"password":"***"}`), "password")
	r.Press("ctrl+r", "ctrl+y").See("not stored")
	wantSent(t, sent)
}
