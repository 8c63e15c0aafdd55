package profiles

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"

	"mcploupe/persist/textfile"
	"mcploupe/result/jsondoc"
	"mcploupe/result/lazy"
)

// maxBrackets bounds the recursion of the parsers that have no bound of their own.
const maxBrackets = 100_000

// readDocument returns a JSON, TOML or YAML file as a JSON object.
func readDocument(path string) (jsondoc.Value, error) {
	text, err := textfile.Read(path)
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return jsondoc.Value{}, fault.Err // the caller names the file
	} else if err != nil {
		return jsondoc.Value{}, err
	}
	document, err := jsondoc.Parse(text)
	if err != nil && bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) <= maxBrackets {
		standardise := map[string]func([]byte) ([]byte,
			error){".toml": fromTOML, ".yml": fromYAML, ".yaml": fromYAML}[strings.ToLower(filepath.Ext(path))]
		if standardise == nil {
			standardise = fromJSONC
		}
		text, err = standardise(text)
		if err == nil {
			document, err = jsondoc.Parse(text)
		}
	}
	if err == nil && document.Kind() != jsondoc.Object {
		err = errors.New("it does not hold an object")
	}
	return document, err
}

var (
	onlyComments = lazy.Regexp(`\A(\s|//.*|(?s:/\*.*?\*/))*\z`)
	quotedText   = lazy.Regexp(`(?s)(invalid literal).*`) // it may be a secret
)

func parseJSONC(text []byte) (hujson.Value, error) {
	if !bytes.HasSuffix(text, []byte("\n")) { // a comment on the last line needs a line break after it
		text = append(text, '\n')
	}
	if onlyComments().Match(text) {
		text = append(text, "{}\n"...)
	}
	document, err := hujson.Parse(text)
	if err != nil {
		err = errors.New(quotedText().ReplaceAllString(strings.TrimPrefix(err.Error(), "hujson: "), "$1"))
	}
	return document, err
}

func fromJSONC(text []byte) ([]byte, error) {
	document, err := parseJSONC(text)
	if err != nil {
		return nil, err
	}
	document.Standardize()
	return document.Pack(), nil
}

func fromTOML(text []byte) ([]byte, error) {
	var document struct {
		Servers map[string]any `toml:"mcp_servers" json:"mcp_servers"`
	}
	err := toml.Unmarshal(text, &document)
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := fault.Position()
		return nil, fmt.Errorf("line %d, column %d: %s", line, column, strings.TrimPrefix(err.Error(), "toml: "))
	} else if err != nil {
		return nil, err
	}
	return json.Marshal(document)
}

func fromYAML(text []byte) ([]byte, error) {
	var document struct {
		Profiles yaml.Node `yaml:"profiles"`
	}
	var profiles map[string]yaml.Node
	err := yaml.Unmarshal(text, &document)
	if err == nil {
		err = document.Profiles.Decode(&profiles)
	}
	if fault, ok := errors.AsType[*yaml.TypeError](err); ok {
		// the rest of the message names Go's types, which would not help
		problem, _, _ := strings.Cut(fault.Errors[0], "cannot unmarshal")
		return nil, errors.New(strings.TrimSuffix(problem, ": ") +
			": it must have profiles, with each one's name and settings below that")
	} else if err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
	}
	type profile struct {
		Script   string `yaml:"command" json:"command,omitempty"`
		URL      string `yaml:"url" json:"url,omitempty"`
		Disabled bool   `yaml:"disabled" json:"disabled"`
	}
	read := map[string]profile{}
	for name, node := range profiles {
		var p profile
		_ = node.Decode(&p) // one of another shape is reported for having no command
		read[name] = p
	}
	return json.Marshal(map[string]map[string]profile{"profiles": read})
}
