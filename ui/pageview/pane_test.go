package pageview_test

import (
	"testing"

	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result/jsondoc"
	"mcploupe/teatest/rig"
	"mcploupe/ui/pageview"
)

func mount(t *testing.T) *rig.Rig {
	r := rig.Demo(t)
	rows := jsondoc.MustParse(`[{"n":2,"city":"Oslo"},{"n":10,"city":"Bern"},{"n":1,"city":"Rome"}]`)
	tables := pageview.NewView(r.Host, "Table", func() page.Page { return page.Page{{Content: table.Of(rows)}} })
	r.Stack.IsFocused = true
	r.Stack.Reset(pageview.New(r.Host,
		pageview.Content{Title: "rows", Views: []pageview.View{tables, pageview.JSONView(r.Host, rows)}}))
	return r.Idle()
}

func TestATableSortsAndFiltersAndBackEndsTheFilter(t *testing.T) {
	t.Parallel()
	r := mount(t).Press("s").See("(?s)Rome.*Oslo.*Bern").Press("/", "n>1", "enter").See("!Rome", "Oslo")
	r.Stack.Back()
	r.Idle().See("Rome")
}

func TestEnterOpensARowWhoseValuesCanBeCopied(t *testing.T) {
	t.Parallel()
	mount(t).Press("G", "enter").See(`rows › \[2\]`, "!Oslo").Press("G", "yy").HasHandedOver("Rome").Press("yp").
		HasHandedOver("[2].city")
}

func TestEachViewHasItsOwnSearch(t *testing.T) {
	t.Parallel()
	mount(t).Press("]", "/", "bern", "enter").See(`› +"city": "Bern"`).Press("/", "paris", "enter").
		See("Not found: paris")
}
