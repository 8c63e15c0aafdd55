package app

import (
	"fmt"
	"testing"

	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

func TestOnlyTheSecretIsMasked(t *testing.T) {
	for _, c := range []struct{ arguments, answer, want string }{
		{`{"password":"1234"}`, `["912345","pin 1234.","x%3D1234",1234]`, `["912345","pin ***.","x%3D***","***"]`},
		{
			`{"password":"image"}`, `{"type":"image","mimeType":"image/png","image":"image"}`,
			`{"type":"image","mimeType":"image/png","image":"***"}`,
		},
		{`{"password":"sk-long-enough"}`, `"Xsk-long-enoughX"`, `"X***X"`},
	} {
		scrub := secret.NewSet()
		storedRequest(&Entry{Key: Key{Kind: Tool}}, jsondoc.MustParse(c.arguments), maxStoredArgument, scrub)
		if got := scrub.Value(jsondoc.MustParse(c.answer)).Raw(); got != c.want {
			t.Errorf("%s: got %s", c.arguments, got)
		}
	}
}

func TestAStoredRequestSaysWhatItLacks(t *testing.T) {
	entry := &Entry{
		Key:        Key{Kind: Tool},
		Definition: jsondoc.MustParse(`{"inputSchema":{"properties":{"token":{"enum":["USDC"]}}}}`),
	}
	request := storedRequest(entry,
		jsondoc.MustParse(`{"token":"USDC","db":{"password":"hunter2","again":["hunter2",1]},"big":"`+
			fmt.Sprintf("%100s", "")+`"}`), 90, secret.NewSet())
	got := fmt.Sprint(request.Arguments.Raw(), request.LeftOut)
	if got != `{"token":"USDC","db":{"password":"***","again":["***",1]},"big":"***"}[db.password db.again[0] big]` {
		t.Errorf("got %s", got)
	}
}
