package preview

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"testing"
)

func TestWhatAPreviewComplainsOfIsFound(t *testing.T) {
	var packed bytes.Buffer
	for _, member := range []string{"one", "two"} {
		stream := gzip.NewWriter(&packed)
		_, _ = stream.Write([]byte(member)) // writing to memory cannot fail
		_ = stream.Close()
	}
	const damage, encoding, unchecked = "doc.Damage", "doc.BadEncoding", "*errors.errorString"
	for _, c := range []struct{ mime, content, want string }{
		{"application/json", `{"a":`, damage},
		{"application/x-ndjson", "{}\n{", damage},
		{"text/csv", "a,b\n\"1,2\n", damage},
		{"application/xml", "<a><b></b>", damage},
		{"application/xml", "Internal Server Error", damage},
		{"application/xml", "<a>R & D</a>", damage},
		{"application/x-elf", "\x7fELF\x02\x01\x01", damage},
		{"application/gzip", packed.String()[:packed.Len()-6], damage},
		{"text/plain", "caf\xe9", encoding},
		{"image/svg+xml", `<svg xmlns="http://www.w3.org/2000/svg"><image href="a.png"/></svg>`, unchecked},
		{"application/x-unheard-of", "\x01", unchecked},
		{"application/gzip", packed.String(), "<nil>"},
		{"application/xml", `<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>`, "<nil>"},
		{"application/json", "{}\n{}\n", "<nil>"},
	} {
		_, err := Verify(t.Context(), filePart(t, c.mime, []byte(c.content)), newEnv(), newEnv().Thorough())
		if got := fmt.Sprintf("%T", err); got != c.want {
			t.Errorf("%s %q: got %s, %v", c.mime, c.content, got, err)
		}
	}
}
