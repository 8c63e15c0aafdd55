package mcpconn

import (
	"slices"
	"testing"
)

func TestABackslashIsPartOfAPath(t *testing.T) {
	words, err := SplitCommand(`node "C:\My servers\index.js" C:\data`, nil)
	if err != nil || !slices.Equal(words, []string{"node", `C:\My servers\index.js`, `C:\data`}) {
		t.Errorf("got %q, %v", words, err)
	}
}
