package describe

import (
	"strings"
	"testing"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

func TestACompareSaysTheSameOnlyOfWhatItCompared(t *testing.T) {
	answered := func(raw string) app.Exchange {
		return app.Exchange{Entry: &app.Entry{}, Result: result.Parse(jsondoc.MustParse(raw), result.Source{}, "")}
	}
	notKept := func(sum string) app.Exchange {
		return app.Exchange{Entry: &app.Entry{}, Failure: &result.Failure{Kind: result.NotKept, ResultSum: sum}}
	}
	one := answered(`{"n":1}`)
	for _, c := range []struct {
		before, after app.Exchange
		want          string
	}{
		{one, one, "The same."},
		{notKept("a"), notKept("b"), "They are different."},
		{notKept(one.Result.Sum()), one, "The same, by their SHA-256."},
		{notKept(""), notKept(""), "They cannot be compared"},
		{answered(`{"password":"***"}`), answered(`{"password":"hunter2"}`), "The same, as far as can be told."},
		{answered(`{"text":"[1, 2]"}`), answered(`{"text":"[1,2]"}`), "They differ only in"},
	} {
		p := Changes(c.before, c.after, secret.NewSet())
		got := p[len(p)-1].Content.Layout(t.Context(), render.Size{})[0].Line(0, 0).String()
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
