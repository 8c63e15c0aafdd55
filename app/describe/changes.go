package describe

import (
	"cmp"
	"strings"
	"time"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/views/compare"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// Changes returns how two exchanges differ, in their arguments and their outcomes. A stored exchange has its
// secrets masked, so both are compared with them masked.
func Changes(before, after app.Exchange, secrets *secret.Set) page.Page {
	var p page.Page
	p.Add(render.Paragraph(render.Error, "- "+stamp(before)), render.Paragraph(render.Good, "+ "+stamp(after)))
	p.Section("Arguments")
	p.Add(differences(arguments(before), arguments(after), secrets))
	p.Section("Result")
	if isNotKept(before) || isNotKept(after) {
		p.Add(compareSums(sumOf(before), sumOf(after)))
	} else {
		p.Add(differences(outcome(before), outcome(after), secrets))
	}
	return p
}

func stamp(exchange app.Exchange) string {
	return render.Facts(exchange.Entry.Name, exchange.Started.Format(time.DateTime), render.Elapsed(exchange.Elapsed))
}

func differences(before, after jsondoc.Value, secrets *secret.Set) render.Content {
	before, after = secrets.Value(before), secrets.Value(after)
	var caveat render.Stack
	if strings.Contains(before.Raw(), secret.Mask) && strings.Contains(after.Raw(), secret.Mask) {
		caveat = render.Stack{render.Paragraph(render.Warning, "Any secret that is masked as *** is not compared.")}
	}
	changes := compare.Of(before, after)
	switch {
	case changes != nil:
	case before != after:
		changes = render.Paragraph(render.Muted,
			"They differ only in how a text or the JSON in it is spaced or spelled.")
	case caveat != nil:
		changes = render.Paragraph(render.Muted, "The same, as far as can be told.")
	default:
		changes = render.Paragraph(render.Muted, "The same.")
	}
	return append(render.Stack{changes}, caveat...)
}

func isNotKept(exchange app.Exchange) bool {
	return exchange.Failure != nil && exchange.Failure.Kind == result.NotKept
}

// sumOf returns "" if the sum is not known.
func sumOf(exchange app.Exchange) string {
	switch {
	case exchange.Failure != nil:
		return exchange.Failure.ResultSum
	case exchange.Result.Source.Masked > 0: // it is no longer as it arrived
		return ""
	}
	return exchange.Result.Sum()
}

func compareSums(before, after string) render.Content {
	switch {
	case before == "" || after == "":
		return render.Paragraph(render.Warning,
			"They cannot be compared, since the history does not have both results.")
	case before == after:
		return render.Paragraph(render.Muted, "The same, by their SHA-256. The history does not have both results.")
	}
	return render.Stack{
		render.Paragraph(render.Warning,
			"They are different. The history does not have both results, only their SHA-256."),
		compare.Content([]string{"-" + before, "+" + after}),
	}
}

func arguments(exchange app.Exchange) jsondoc.Value {
	shown, _ := exchange.Entry.Input().MaskSecrets(exchange.Arguments)
	return cmp.Or(shown, jsondoc.NewObject())
}

func outcome(exchange app.Exchange) jsondoc.Value {
	if failure := exchange.Failure; failure != nil {
		return jsondoc.NewFacts("failure", failure.Cause, "evidence", failure.Evidence)
	}
	return exchange.Result.JSON
}
