package faulty

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Noise returns the bytes of the resource test://noise/SIZE.
func Noise(size int64) io.Reader { return io.LimitReader(rand.NewChaCha8([32]byte{1}), size) }

func (s *Server) resources() []string {
	if s.toolsOnly {
		return nil
	}
	listed := []string{
		`{"uri":"test://counter","name":"counter"}`,
		`{"uri":"test://held","name":"held read"}`,
		`{"uri":"test://noise/9000000","name":"large","size":9000000}`,
	}
	if s.folder != "" {
		listed = nil
		files, _ := os.ReadDir(s.folder)
		for _, file := range files {
			listed = append(listed,
				fmt.Sprintf(`{"uri":%s,"name":%s}`, quoted("test://file/"+file.Name()), quoted(file.Name())))
		}
	}
	return listed
}

func (s *Server) listResources(r *request) {
	fixed := s.resources()
	first, _ := strconv.Atoi(r.Params.Cursor)
	end := min(first+s.pageSize, len(fixed)+s.generated)
	if s.cursors == "gated" && first > 0 {
		<-s.gate
	}
	var page []string
	for i := first; i < end; i++ {
		if n := i - len(fixed); n >= 0 {
			page = append(page, fmt.Sprintf(`{"uri":"test://note/%d","name":"note %d"}`, n, n))
		} else {
			page = append(page, fixed[i])
		}
	}
	next := "null"
	switch {
	case s.cursors == "strict" && end == len(fixed)+s.generated:
		r.reply(`{"resources":[%s]}`, strings.Join(page, ","))
		return
	case s.cursors == "endless":
		next = quoted(strconv.Itoa(first + s.pageSize))
	case end < len(fixed)+s.generated:
		next = quoted(strconv.Itoa(end))
	case s.cursors == "loop":
		next = `"0"`
	}
	r.reply(`{"nextCursor":%s,"resources":[%s]}`, next, strings.Join(page, ","))
}

func (s *Server) readResource(r *request) {
	uri := r.Params.URI
	say := func(text string) {
		r.reply(`{"ttlMs":3600000,"cacheScope":"public","contents":[{"uri":%s,"text":%s}]}`, quoted(uri), quoted(text))
	}
	switch kind, rest, _ := strings.Cut(strings.TrimPrefix(uri, "test://"), "/"); kind {
	case "counter":
		say(fmt.Sprintf("read number %d", s.reads.Add(1)))
	case "held":
		<-s.gate
		say("late answer")
	case "note":
		say("the text of note " + rest)
	case "noise":
		size, _ := strconv.ParseInt(rest, 10, 64)
		r.sendBlob(Noise(size), "")
	case "stall": // stops in the middle until released, or dies there
		r.sendBlob(io.MultiReader(Noise(3<<20), readerFunc(func([]byte) (int, error) {
			if rest == "die" {
				os.Exit(9)
			}
			<-s.gate
			return 0, io.EOF
		})), "")
	case "repeat": // repeat/COUNT/TEXT is a part whose member x has a text that many times, before a small part
		count, text, _ := strings.Cut(rest, "/")
		times, _ := strconv.Atoi(count)
		r.sendRepeated(text, times)
	case "file":
		if content, err := os.ReadFile(filepath.Join(s.folder, rest)); err == nil {
			s.sendFile(r, rest, content)
			return
		}
		fallthrough
	default:
		r.refuse(-32002, "nothing at "+uri)
	}
}

// types are by extension. Other files are sent with none.
var types = map[string]string{
	".png": "image/png", ".jpg": "image/jpg", ".pdf": "application/pdf", ".json": "application/json",
	".zip": "application/zip",
	".csv": "text/csv", ".opaque": "application/octet-stream",
}

// sendFile sends a file as a blob, unless its name says to do something else.
func (s *Server) sendFile(r *request, name string, content []byte) {
	switch filepath.Ext(name) {
	case ".crash":
		os.Exit(9)
	case ".hang":
		<-s.gate
	case ".refuse":
		r.refuse(-32002, "it is locked")
	case ".text":
		r.reply(`{"contents":[{"uri":%s,"text":%s}]}`, quoted(r.Params.URI), quoted(string(content)))
	default:
		r.sendBlob(bytes.NewReader(content), types[filepath.Ext(name)])
	}
}

func (r *request) sendRepeated(text string, times int) {
	const batch = 1000
	start, closing, end := `"`, "", `"`
	if text == "[" {
		start, closing, end = "", "]", ""
	}
	r.send(func(w io.Writer) {
		fmt.Fprint(w, `{"jsonrpc":"2.0","result":{"contents":[{"uri":"big","x":`+start)
		for _, piece := range [][]byte{bytes.Repeat([]byte(text), batch), bytes.Repeat([]byte(closing), batch)} {
			for range times / batch {
				_, _ = w.Write(piece)
			}
		}
		fmt.Fprintf(w, `%s},{"uri":"small","text":"the rest lives on"}]},"id":%s}`, end, r.ID)
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// sendBlob streams content, and says what it is only afterwards.
func (r *request) sendBlob(content io.Reader, mime string) {
	r.send(func(w io.Writer) {
		fmt.Fprint(w, `{"jsonrpc":"2.0","result":{"contents":[{"blob":"`)
		encoder := base64.NewEncoder(base64.StdEncoding, w)
		_, _ = io.Copy(encoder, content) // the client may have gone
		_ = encoder.Close()
		if mime != "" {
			fmt.Fprintf(w, `","mimeType":"%s`, mime)
		}
		fmt.Fprintf(w, `","uri":%s}]},"id":%s}`, quoted(r.Params.URI), r.ID)
	})
}
