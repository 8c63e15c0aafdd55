package invoke_test

import (
	"testing"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/persist/history"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/teatest/rig"
	"mcploupe/teatest/servers/faulty"
)

func TestArgumentsAreValidatedUnlessTheCallSaysNot(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Serve(t, faulty.New("-schema", `{"type":"object","required":["n"]}`)))
	call, session := r.Call(app.Tool, "echo", `{}`), r.Workspace.Connection.Session()
	refused := invoke.Send(t.Context(), session, call, nil)
	if refused.Failure == nil || refused.Failure.Kind != result.NotSent {
		t.Errorf("got %+v", refused)
	}
	if record, err := invoke.Keep(r.Workspace.Client, refused); record != nil || err != nil {
		t.Errorf("what was not sent is in the history: %v", err)
	}
	call.SkipsValidation = true
	if sent := invoke.Send(t.Context(), session, call, nil); sent.Status() != app.StatusOK {
		t.Errorf("got %+v", sent.Failure)
	}
}

func TestTypedArgumentsGoOverTheStoredOnes(t *testing.T) {
	t.Parallel()
	const schema = `{"type":"object","properties":{"n":{"type":"integer"},"s":{"type":"string"},` +
		`"db":{"type":"object"}}}`
	session := rig.New(t, rig.Serve(t, faulty.New("-schema", schema))).Workspace.Connection.Session()
	saved := invoke.Stored(history.Request{
		Kind: "tool", ID: "echo", LeftOut: []jsondoc.Path{"db.password"},
		Arguments: jsondoc.MustParse(`{"n":1,"db":{"host":"h","password":"***"}}`),
	}, "label")
	warn := func(text string) { t.Error(text) }
	if _, err := invoke.Prepare(t.Context(), session, saved, invoke.Typed{}, warn); err == nil {
		t.Error("a mask would be sent")
	}
	typed := invoke.Typed{Object: jsondoc.MustParse(`{"db":{"password":"p"}}`), Values: []string{"n=2", "s=2"}}
	call, err := invoke.Prepare(t.Context(), session, saved, typed, warn)
	const want = `{"db":{"host":"h","password":"p"},"n":2,"s":"2"}`
	if got := call.Arguments.Sorted().Raw(); err != nil || got != want || !call.Definition.Exists() {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestASchemaIsCompiledOncePerDefinition(t *testing.T) {
	t.Parallel()
	r := rig.Demo(t)
	before := r.Call(app.Tool, "place_order", "").Input()
	r.Workspace.Lists.Load()
	if r.Idle().Call(app.Tool, "place_order", "").Input() != before {
		t.Error("reloading an unchanged list made another schema")
	}
}
