package about

import (
	"cmp"
	"time"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/render/compare"
	"mcploupe/render/page"
	"mcploupe/result/jsondoc"
)

// Changes returns how two exchanges differ, in their arguments and their outcomes.
func Changes(before, after app.Exchange) page.Page {
	var p page.Page
	p.Add(
		render.Paragraph(render.Error, "- "+render.Facts(before.Entry.Name, before.Started.Format(time.DateTime), render.Elapsed(before.Elapsed))),
		render.Paragraph(render.Good, "+ "+render.Facts(after.Entry.Name, after.Started.Format(time.DateTime), render.Elapsed(after.Elapsed))),
	)
	same := render.Paragraph(render.Muted, "The same.")
	for _, aspect := range []struct {
		heading string
		of      func(app.Exchange) jsondoc.Value
	}{{"Arguments", arguments}, {"Result", outcome}} {
		p.Section(aspect.heading)
		if changes := compare.Of(aspect.of(before), aspect.of(after)); changes != nil {
			p.Add(changes)
		} else {
			p.Add(same)
		}
	}
	return p
}

func arguments(exchange app.Exchange) jsondoc.Value {
	shown, _ := exchange.Entry.Input().MaskSecrets(exchange.Arguments)
	return cmp.Or(shown, jsondoc.NewObject())
}

func outcome(exchange app.Exchange) jsondoc.Value {
	if exchange.Failure != nil {
		return jsondoc.NewObject(jsondoc.Member{Name: "failure", Value: jsondoc.NewString(exchange.Failure.Cause)})
	}
	return exchange.Result.JSON
}
