package sweep

import (
	"bytes"
	"encoding/xml"
	"io"
	"strings"
	"time"

	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/secret"
)

// serverCase is the name of the first test case, by which a file is known as ours.
const serverCase = "lists and connection"

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Seconds  float64     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
	Output   string      `xml:"system-out,omitempty"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Seconds float64       `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
	Skipped *junitSkipped `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

type junitSkipped struct {
	Message string `xml:"message,attr"`
}

type junitWriter struct {
	suite    junitSuite
	isStrict bool
	secrets  *secret.Set
}

// IsJUnit reports whether a file that starts so was written by WriteJUnit.
func IsJUnit(start []byte) bool {
	return bytes.Contains(start, []byte("<testsuites>")) && bytes.Contains(start, []byte(`name="`+serverCase+`"`))
}

// WriteJUnit writes a test case for the server's lists and one for each item. With isStrict, warnings and changes
// fail too.
func (o Outcome) WriteJUnit(w io.Writer, isStrict bool, secrets *secret.Set) error {
	j := &junitWriter{isStrict: isStrict, secrets: secrets.Counting()}
	j.suite = junitSuite{Name: j.clean(o.Server), Seconds: seconds(o.Elapsed)}
	j.add(junitCase{Class: "server", Name: serverCase}, o.Findings, o.Changes, result.Inspection{})
	for _, item := range o.AllItems() {
		name := render.InertText(j.secrets.ForNames().Text(item.ID()))
		c := junitCase{Class: item.key().Subject, Name: name, Seconds: seconds(item.Elapsed)}
		j.add(c, item.AllFindings(), item.Changes, item.Inspection)
	}
	if count := j.secrets.Count(); count > 0 {
		j.suite.Output = "Masked " + render.Count(count, "secret") + " in this file."
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	return encoder.Encode(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   junitSuite
	}{Suite: j.suite})
}

func seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

func (j *junitWriter) clean(text string) string { return render.InertText(j.secrets.Text(text)) }

func (j *junitWriter) add(
	c junitCase, findings []result.Finding, changes []result.Change, inspection result.Inspection,
) {
	for _, f := range findings {
		j.note(&c, j.isStrict || f.Severity == result.Error, string(f.Code), f.Message)
	}
	for _, change := range changes {
		j.note(&c, j.isStrict, string(change.Kind), strings.TrimSpace(change.Subject+" "+change.ID+" "+change.Summary),
			change.Diff...)
	}
	switch {
	case c.Failure != nil:
		j.suite.Failures++
	case inspection.IsUnchecked():
		c.Skipped = &junitSkipped{j.clean(inspection.Sentence())}
		j.suite.Skipped++
	default:
		c.Output += inspection.Sentence()
	}
	j.suite.Tests++
	j.suite.Cases = append(j.suite.Cases, c)
}

func (j *junitWriter) note(c *junitCase, fails bool, code, message string, detail ...string) {
	text := j.clean(strings.Join(append([]string{code + ": " + message}, detail...), "\n")) + "\n"
	if !fails {
		c.Output += text
		return
	}
	if c.Failure == nil {
		c.Failure = &junitFailure{Type: code, Message: j.clean(message)}
	}
	c.Failure.Text += text
}
