package schema

import (
	"fmt"
	"regexp"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// patternTime is how long a match may backtrack. An ordinary one takes microseconds.
const patternTime = 500 * time.Millisecond

// A patternEngine compiles the ECMAScript regular expressions of one validation.
type patternEngine struct {
	// abandoned says which pattern could not be matched, if any could not.
	abandoned error
}

type pattern struct {
	*regexp2.Regexp
	engine *patternEngine
	isSlow bool
	// linear takes the place of a slow pattern. It is nil for one that looks around or refers back.
	linear *regexp.Regexp
}

func (e *patternEngine) compile(text string) (jsonschema.Regexp, error) {
	compiled, err := regexp2.Compile(text, regexp2.ECMAScript|regexp2.Unicode)
	if err != nil {
		return nil, err
	}
	compiled.MatchTimeout = patternTime
	return &pattern{Regexp: compiled, engine: e}, nil
}

// MatchString implements jsonschema.Regexp.
func (p *pattern) MatchString(text string) bool {
	if !p.isSlow {
		// The second try tells a pattern that backtracks from a machine that stalled.
		for range 2 {
			if matches, err := p.Regexp.MatchString(text); err == nil {
				return matches
			}
		}
		p.isSlow = true
		p.linear, _ = regexp.Compile(p.String())
	}
	if p.linear != nil {
		return p.linear.MatchString(text)
	}
	p.engine.abandoned = fmt.Errorf("the pattern %.200s backtracks without end", p)
	return true
}
