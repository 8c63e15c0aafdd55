// Package lazy keeps work out of start-up.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that gives a regular expression, and compiles it on first use.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
