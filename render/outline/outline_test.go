package outline

import (
	"fmt"
	"testing"

	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

func pieces(o Outline) (all []Piece) {
	for _, section := range o.Sections {
		all = append(all, section.Pieces...)
	}
	return all
}

func TestEveryPartHasAPiece(t *testing.T) {
	saved := func(path, sum string) *result.Binary {
		return &result.Binary{File: &result.File{Path: path, SHA256: sum}}
	}
	r := &result.Result{
		Structured: jsondoc.MustParse(`{"a":1}`),
		Parts: []result.Part{
			{Kind: result.Text, Text: jsondoc.NewString(`{ "a": 1 }`)},
			{Kind: result.Blob, Text: jsondoc.NewString("both"), Binary: saved("one", "x")},
			{Kind: result.Image, Binary: saved("two", "x")},
			{Kind: result.Image, Binary: &result.Binary{}},
			{Kind: result.Link, URI: "x://a"},
			{Kind: result.Unknown, Text: jsondoc.NewString("odd")},
		},
		Attachments: []result.Attachment{{Path: "icon", Binary: saved("one", "x")}},
	}
	want := []Piece{
		{Kind: Text}, {Kind: Text}, {Kind: File}, {Kind: File, IsRepeat: true}, {Kind: LostFile}, {Kind: Link},
		{Kind: Fields}, {Kind: Data, Value: r.Structured}, {Kind: File, IsRepeat: true, IsSameFile: true},
	}
	if got := pieces(Of(r)); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v", got)
	}
	if got := pieces(Of(r).WithoutRepeatedData(r)); fmt.Sprint(got) != fmt.Sprint(want[1:]) {
		t.Errorf("without the repeat, got %v", got)
	}
}

func TestFindingsGoWithWhatTheyAreAbout(t *testing.T) {
	r := &result.Result{Structured: jsondoc.NewObject(), Parts: make([]result.Part, 1)}
	r.Findings = []result.Finding{{Code: "data", Path: "a"}, {Code: "part", Part: &r.Parts[0]}, {Code: "whole"}}
	o := Of(r)
	got := o.Findings[0].Code + o.Sections[0].Findings[0].Code + o.Sections[1].Findings[0].Code
	if got != "wholepartdata" {
		t.Errorf("got %s", got)
	}
}

func TestAResultWithoutContentKeepsItsOtherMembers(t *testing.T) {
	if rest := Of(&result.Result{JSON: jsondoc.MustParse(`{"content":[],"x":1}`)}).Rest; rest.Raw() != `{"x":1}` {
		t.Errorf("got %s", rest.Raw())
	}
}
