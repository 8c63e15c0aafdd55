package sweep

import (
	"encoding/xml"
	"io"
	"strings"

	"mcploupe/render"
	"mcploupe/result"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Seconds  float64     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Seconds float64       `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes a test case for the server's lists and one for each item. With isStrict, warnings and changes fail too.
func (o Outcome) WriteJUnit(w io.Writer, isStrict bool, mask func(string) string) error {
	clean := func(text string) string { return render.InertText(mask(text)) }
	suite := junitSuite{Name: clean(o.Server), Seconds: float64(o.Elapsed.Milliseconds()) / 1000}
	add := func(c junitCase, findings []result.Finding, changes []result.Change) {
		note := func(fails bool, code, message string, detail ...string) {
			text := clean(strings.Join(append([]string{code + ": " + message}, detail...), "\n")) + "\n"
			if !fails {
				c.Output += text
				return
			}
			if c.Failure == nil {
				c.Failure, suite.Failures = &junitFailure{Type: code, Message: clean(message)}, suite.Failures+1
			}
			c.Failure.Text += text
		}
		for _, f := range findings {
			note(isStrict || f.Severity == result.Error, f.Code, f.Message)
		}
		for _, change := range changes {
			note(isStrict, string(change.Kind), strings.TrimSpace(change.Subject+" "+change.ID+" "+change.Summary), change.Diff...)
		}
		suite.Cases = append(suite.Cases, c)
	}
	add(junitCase{Class: "server", Name: "lists and connection"}, o.Findings, o.Changes)
	for _, item := range o.Items {
		add(junitCase{Class: item.key().Subject, Name: clean(item.ID()), Seconds: float64(item.Elapsed.Milliseconds()) / 1000}, item.Findings, item.Changes)
	}
	suite.Tests = len(suite.Cases)
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	return encoder.Encode(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   junitSuite
	}{Suite: suite})
}
