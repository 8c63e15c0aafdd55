package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mcploupe/app"
	"mcploupe/result/jsondoc"
)

// readArguments returns the object that --args gives: as JSON, as @FILE, or as - for standard input.
func readArguments(ctx context.Context, source string, stdin io.Reader) (jsondoc.Value, error) {
	if source == "" {
		return jsondoc.NewObject(), nil
	}
	var text []byte
	var err error
	read := make(chan struct{})
	go func() { // a terminal or a named pipe may never end, and ctrl+c must still work
		defer close(read)
		text, err = readSource(source, stdin)
	}()
	select {
	case <-read:
	case <-ctx.Done():
		return jsondoc.Value{}, ctx.Err()
	}
	if err != nil {
		return jsondoc.Value{}, err
	}
	if !utf8.Valid(text) {
		return jsondoc.Value{}, errors.New("the text is not UTF-8; save it as UTF-8")
	}
	arguments, err := jsondoc.Parse(text)
	if err == nil && arguments.Kind() != jsondoc.Object {
		err = errors.New(`want a JSON object, such as {"id": 1}`)
	}
	return arguments, err
}

func readSource(source string, stdin io.Reader) ([]byte, error) {
	input := stdin
	if path, isFile := strings.CutPrefix(source, "@"); isFile {
		path, err := app.Absolute(path)
		if err != nil {
			return nil, err
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		input = file
	} else if source != "-" {
		return []byte(source), nil
	}
	return io.ReadAll(transform.NewReader(input, unicode.BOMOverride(transform.Nop)))
}
