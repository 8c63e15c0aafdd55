package profiles

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"
	"github.com/tailscale/hujson"

	"mcploupe/mcpconn"
	"mcploupe/persist/atomicfile"
	"mcploupe/persist/folders"
	"mcploupe/persist/textfile"
	"mcploupe/persist/vault"
	"mcploupe/result/jsondoc"
	"mcploupe/result/lazy"
	"mcploupe/result/secret"
)

// version is that of our own file and of the recent servers.
const version = 1

func checkVersion(document jsondoc.Value) error {
	if stated := document.Get("version"); stated.Exists() && stated.Float() != version {
		return fmt.Errorf("it is of format %s, which this version of mcploupe does not read", stated.Text())
	}
	return nil
}

var escapedReference = lazy.Regexp(`\$%7B([\w:-]+)%7D`)

var typesByTransport = map[mcpconn.Transport]string{mcpconn.SSE: sseType, mcpconn.Streamable: streamableType}

// define returns a target as a definition that has an input in place of each secret, and the values of those inputs.
// With keepsVariables, a ${VAR} in the target stays a variable.
func define(target mcpconn.Target, places Places, keepsVariables bool) (definition, map[string]string) {
	secrets := map[string]string{}
	// No argument can hold this character. It marks our own references while every other $ is escaped.
	const mark = "\x00"
	asInput := func(name, value string) string {
		if keepsVariables && isReference(value) {
			return value
		}
		id := strings.NewReplacer("{", "", "}", "").Replace(name)
		for known, isTaken := secrets[id]; isTaken && known != value; known, isTaken = secrets[id] {
			id += "'"
		}
		secrets[id] = value
		return mark + "{input:" + id + "}"
	}
	d := definition{Protocol: target.Protocol, Env: map[string]string{}, Headers: map[string]string{}}
	if target.URL == nil {
		words := secret.ReplaceInCommand(target.Command, asInput)
		d.Command, d.Args, d.Dir = words[0], words[1:], target.Dir
		if d.Dir == "" && slices.ContainsFunc(target.Command, func(word string) bool {
			return isLocal(word, places.Work)
		}) {
			d.Dir = places.Work
		}
	} else {
		d.Type = typesByTransport[target.Transport]
		address := target.URL.String()
		if keepsVariables {
			address = escapedReference().ReplaceAllString(address, "$${$1}")
		}
		d.URL = secret.ReplaceInURL(address, asInput)
		d.Proxy = secret.ReplaceInURL(target.Proxy, asInput)
		d.CACert = target.CACert
		d.OAuth = signIn(target.OAuth)
	}
	for _, variable := range target.Env {
		name, value, _ := strings.Cut(variable, "=")
		d.Env[name] = asInput(name, value)
	}
	for name, values := range target.Header {
		d.Headers[name] = asInput(name, strings.Join(values, ", "))
	}
	if d.OAuth.ClientSecret != "" {
		d.OAuth.ClientSecret = asInput("client secret", d.OAuth.ClientSecret)
	}
	return d.mapTexts(func(text string) string {
		if !keepsVariables {
			text = strings.ReplaceAll(text, "${", "$${")
		}
		return strings.ReplaceAll(text, mark, "$")
	}), secrets
}

// isLocal reports whether a word names something in a folder, so that its command must start there.
func isLocal(word, folder string) bool {
	_, err := os.Stat(filepath.Join(folder, word))
	return word != "" && !filepath.IsAbs(word) && err == nil
}

// Add puts a server in our own file, and its secrets in the vault. It returns where those went, if it has any.
// Unless told to replace one of the same name, it fails with fs.ErrExist.
func Add(places Places, name string, target mcpconn.Target, replace bool) (secretsPlace string, err error) {
	d, secrets := define(target, places, true)
	key := profileKey(places.OwnFile(), name)
	text, err := json.Marshal(d)
	if err != nil {
		return "", err
	}
	err = editOwnFile(places, name, func(exists bool) (string, jsondoc.Value, error) {
		var err error
		switch {
		case exists && !replace:
			err = fs.ErrExist
		case len(secrets) > 0:
			err = vault.Save(places.Vault, key, "profile "+name, secrets)
		default:
			err = forget(places.Vault, key)
		}
		return "add", jsondoc.MustParse(string(text)), err
	})
	return places.Vault.Place(key), err
}

// Remove takes a server out of our own file, with its secrets, or fails with fs.ErrNotExist.
func Remove(places Places, name string) error {
	return editOwnFile(places, name, func(exists bool) (string, jsondoc.Value, error) {
		if !exists {
			return "", jsondoc.Value{}, fs.ErrNotExist
		}
		return "remove", jsondoc.Value{}, forget(places.Vault, profileKey(places.OwnFile(), name))
	})
}

func forget(v vault.Vault, key string) error {
	if err := v.Delete(key); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// editOwnFile applies one JSON Patch operation to a server's entry, and keeps the rest, comments included.
func editOwnFile(
	places Places, name string, decide func(exists bool) (operation string, value jsondoc.Value, err error),
) error {
	path := places.OwnFile()
	if path == "" {
		return folders.ErrNoHome
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	unlock, err := lockedfile.MutexAt(filepath.Join(filepath.Dir(path), ".lock")).Lock()
	if err != nil {
		return err
	}
	defer unlock()
	current, err := readDocument(path)
	if err == nil {
		err = checkVersion(current)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is left as it is: %w", path, err)
	}
	operation, value, err := decide(current.Get(ownApp.section).Get(name).Exists())
	if err != nil {
		return err
	}
	var patch []jsondoc.Value
	do := func(operation, pointer string, value jsondoc.Value) {
		patch = append(patch, jsondoc.NewObject().With("op", jsondoc.NewString(operation)).
			With("path", jsondoc.NewString(pointer)).With("value", value))
	}
	do("add", "/version", jsondoc.NewInt(version))
	if current.Get(ownApp.section).Kind() <= jsondoc.Null {
		do("add", "/"+ownApp.section, jsondoc.NewObject())
	}
	do(operation, "/"+ownApp.section+"/"+strings.NewReplacer("~", "~0", "/", "~1").Replace(name), value)
	return patchFile(path, jsondoc.NewArray(patch...))
}

func patchFile(path string, patch jsondoc.Value) error {
	text, err := textfile.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	document, err := parseJSONC(text)
	if err == nil {
		err = document.Patch([]byte(patch.Indented()))
	}
	if err != nil {
		return fmt.Errorf("%s is left as it is: %w", path, err)
	}
	text, err = hujson.Format(document.Pack())
	if err != nil {
		return err
	}
	if linked, err := filepath.EvalSymlinks(path); err == nil { // it may be a link into the user's dotfiles
		path = linked
	}
	return atomicfile.Replace(path, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}
