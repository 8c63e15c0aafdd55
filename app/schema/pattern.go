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

// A patternEngine compiles the ECMAScript regular expressions of one schema. Its state is that of one validation.
type patternEngine struct {
	// abandoned says which pattern could not be matched, if any could not.
	abandoned error
	// slow has the patterns that backtrack, each with a linear one to take its place. That is nil for a pattern
	// that looks around or refers back.
	slow map[*pattern]*regexp.Regexp
}

type pattern struct {
	*regexp2.Regexp
	engine *patternEngine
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
	linear, isSlow := p.engine.slow[p]
	if !isSlow {
		// The second try tells a pattern that backtracks from a machine that stalled.
		for range 2 {
			if matches, err := p.Regexp.MatchString(text); err == nil {
				return matches
			}
		}
		linear, _ = regexp.Compile(p.String())
		p.engine.slow[p] = linear
	}
	if linear != nil {
		return linear.MatchString(text)
	}
	p.engine.abandoned = fmt.Errorf("the pattern %.200s backtracks without end", p)
	return true
}
