package app

import (
	"net/http"
	"slices"
	"testing"

	"mvdan.cc/sh/v3/shell"

	"mcploupe/mcpconn"
	"mcploupe/result/jsondoc"
)

func TestACopiedCommandIsTheSameWordsWithoutSecrets(t *testing.T) {
	const name, arguments = "a b;$(id)'!\x1b", `{"q":"it's \"$HOME\" !! \n"}`
	tool := &Entry{Key: Key{Tool, name}}
	address, _ := mcpconn.ParseURL("https://example.com/mcp?team=1&api_key=secret")
	for _, c := range []struct {
		target mcpconn.Target
		want   []string
	}{
		{
			mcpconn.Target{URL: address, Header: http.Header{"Authorization": {"secret"}}},
			[]string{"--header", "Authorization: ***", "--url", "https://example.com/mcp?team=1&api_key=***"},
		},
		{
			mcpconn.Target{
				Command: []string{"srv", "--token", "secret", "GITHUB_TOKEN=secret", "~/a *"},
				Env:     []string{"A=secret"},
			},
			[]string{"--env", "A=***", "--", "srv", "--token", "***", "GITHUB_TOKEN=***", "~/a *"},
		},
	} {
		line, err := NewClient(Config{Target: c.target}).
			CommandLine(tool, jsondoc.MustParse(arguments).With("password", jsondoc.NewString("secret")), false)
		words, _ := shell.Fields(line, func(string) string { return "expanded" })
		want := append([]string{
			"mcploupe", "call", name, "--args", arguments[:len(arguments)-1] + `,"password":"***"}`,
		}, c.want...)
		if err != nil || !slices.Equal(words, want) {
			t.Errorf("%s\nis %q, %v", line, words, err)
		}
	}
	if line, err := NewClient(Config{}).
		CommandLine(&Entry{Key: Key{Tool, "--save-dir=/"}}, jsondoc.Value{}, false); err == nil {
		t.Errorf("a name became a flag: %s", line)
	}
}
