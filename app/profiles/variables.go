package profiles

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcploupe/persist/textfile"
	"mcploupe/result/lazy"
	"mcploupe/result/secret"
)

// A dialect is the kinds of variable that an app expands. The others stay as written, for the server to see.
type dialect uint8

const (
	bare     dialect = 1 << iota // ${VAR} and ${VAR:-default}
	unbraced                     // $VAR
	prefixed                     // ${env:VAR}, ${workspaceFolder} and the like
	inputs                       // ${input:id}
	files                        // ${file:PATH}, only for an app that has no files in projects
	escapes                      // $${ for ${
)

var (
	reference     = lazy.Regexp(`\$\$\{|\$\{[^{}]+\}|\$[A-Za-z_]\w*`)
	shellVariable = lazy.Regexp(`\$([A-Z_][A-Z0-9_]+)\b|\$\{(\w+)\}`)
	bareVariable  = lazy.Regexp(`^([A-Za-z_]\w*)(:-(.*))?$`)
)

// An Input is a value that the user is asked for.
type Input struct {
	ID, Description, Default string
	Options                  []string
	IsSecret                 bool
}

// An expander replaces the variables of one server.
type expander struct {
	*Server
	ask func(Input) (string, error)
	// isDry leaves files unread.
	isDry bool
	// stored has the inputs that are in the vault.
	stored map[string]string

	answers       map[string]string
	used, missing []string // names of environment variables
	secrets       []string
	err           error
}

func (e *expander) expand(text string) string {
	return reference().ReplaceAllStringFunc(text, func(written string) string {
		if value, ok := e.valueOf(written); ok {
			return value
		}
		return written
	})
}

func (e *expander) valueOf(written string) (string, bool) {
	speaks := func(kind dialect) bool { return e.Source.app.variables&kind != 0 }
	inner, isBraced := strings.CutPrefix(strings.TrimSuffix(written, "}"), "${")
	kind, argument, _ := strings.Cut(inner, ":")
	switch {
	case written == "$${":
		return "${", speaks(escapes)
	case !isBraced:
		_, isSet := e.places.LookupEnv(written[1:])
		if speaks(unbraced) && (isSet || written == strings.ToUpper(written)) { // pa$word is no variable
			return e.variable(written[1:]), true
		}
	case kind == "input" && speaks(inputs):
		return e.input(argument), true
	case kind == "env" && speaks(prefixed):
		return e.variable(argument), true
	case kind == "file" && speaks(files):
		return e.file(argument), true
	case (kind == "command" || kind == "config") && speaks(prefixed) && !strings.HasPrefix(argument, "-"):
		e.err = cmp.Or(e.err, fmt.Errorf("only the app itself knows the value of %s", written))
	case speaks(prefixed) && e.folder(kind) != "":
		return e.folder(kind), true
	case speaks(bare) && bareVariable().MatchString(inner):
		return e.bareValue(bareVariable().FindStringSubmatch(inner))
	}
	return "", false
}

func (e *expander) bareValue(parts []string) (string, bool) {
	name, hasDefault, fallback := parts[1], parts[2] != "", parts[3]
	value, isSet := e.places.LookupEnv(name)
	if value == "" && hasDefault {
		return fallback, true
	}
	// As in --header Authorization:${TOKEN} with TOKEN under env, which the server expands itself.
	if own, ok := e.definition.Env[name]; ok && !isSet && !strings.Contains(own, name) {
		return "", false
	}
	return e.variable(name), true
}

func (e *expander) variable(name string) string {
	value, isSet := e.places.LookupEnv(name)
	if !slices.Contains(e.used, name) {
		e.used = append(e.used, name)
		if !isSet {
			e.missing = append(e.missing, name)
		}
	}
	e.secrets = append(e.secrets, secret.InSetting(name, value)...)
	return value
}

func (e *expander) folder(name string) string {
	switch name {
	case "workspaceFolder", "workspaceRoot", "cwd":
		return e.workspace()
	case "workspaceFolderBasename":
		return filepath.Base(e.workspace())
	case "userHome":
		return e.places.Home
	case "pathSeparator", "/":
		return string(filepath.Separator)
	}
	return ""
}

func (e *expander) file(path string) string {
	if e.isDry {
		return "${file:" + path + "}"
	}
	text, err := textfile.Read(e.absolute(path))
	e.err = cmp.Or(e.err, err)
	e.secrets = append(e.secrets, strings.TrimSpace(string(text)))
	return strings.TrimSpace(string(text))
}

func (e *expander) input(id string) string {
	if answer, ok := e.answers[id]; ok || e.err != nil {
		return answer
	}
	input, isDeclared := e.inputs[id]
	if !isDeclared {
		input = Input{ID: id, IsSecret: true}
	}
	if value, ok := e.stored[id]; ok {
		e.answers[id] = "" // in case it names itself
		e.answers[id] = e.expand(value)
		return e.answers[id]
	}
	answer, err := e.ask(input)
	e.answers[id], e.err = answer, err
	if input.IsSecret && isDeclared {
		e.secrets = append(e.secrets, answer)
	}
	e.secrets = append(e.secrets, secret.InSetting(id, answer)...)
	return answer
}

// expanded returns the definition with its variables replaced.
func (e *expander) expanded() definition {
	e.answers = map[string]string{}
	d := e.definition.mapTexts(e.expand)
	if len(d.Args) == 0 && strings.Contains(d.Command, " ") { // a line for a shell
		for _, name := range shellVariable().FindAllStringSubmatch(d.Command, -1) {
			if !strings.Contains(d.Command, name[1]+name[2]+"=") && d.Env[name[1]+name[2]] == "" {
				e.variable(name[1] + name[2])
			}
		}
	}
	if d.URL == "" {
		return d
	}
	if d.BearerVariable != "" {
		d.Headers["Authorization"] = "Bearer " + e.variable(d.BearerVariable)
	}
	for _, name := range sortedKeys(d.HeaderVariables) {
		d.Headers[name] = e.variable(d.HeaderVariables[name])
	}
	return d
}

func (e *expander) fault() error {
	switch len(e.missing) {
	case 0:
		return e.err
	case 1:
		return fmt.Errorf("the environment variable %s is not set", e.missing[0])
	}
	return fmt.Errorf("the environment variables %s are not set", strings.Join(e.missing, ", "))
}
