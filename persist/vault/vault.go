// Package vault keeps secrets: in the system's keyring, or else in files that only the user can read.
package vault

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
	"github.com/zalando/go-keyring"

	"mcploupe/persist/atomicfile"
)

const (
	version = 1
	service = "mcploupe"
	// keyringPatience leaves time to unlock the keyring, but not for a prompt that nobody can see.
	keyringPatience = 30 * time.Second
)

// A Vault is a folder with a file for each item. The file holds the secret, or says where in the keyring
// it is, so the keyring is never touched for an item that does not exist. The zero Vault keeps nothing.
type Vault struct{ Folder string }

type record struct {
	Version int             `json:"version"`
	Account string          `json:"keyringAccount,omitempty"`
	Secret  json.RawMessage `json:"secret,omitempty"`
}

func digest(key string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(key)))[:32] }

func (v Vault) path(key string) string { return filepath.Join(v.Folder, digest(key)+".json") }

func (v Vault) read(key string) (r record, err error) {
	if v.Folder == "" {
		return r, fs.ErrNotExist
	}
	text, err := os.ReadFile(v.path(key))
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(text, &r); err != nil {
		return r, fmt.Errorf("%s is damaged: %w", v.path(key), err)
	}
	if r.Version != version {
		return r, fmt.Errorf("%s is of format %d, which this version of mcploupe does not read", v.path(key), r.Version)
	}
	return r, nil
}

// Load returns the item under a key, or fails with fs.ErrNotExist.
func Load[T any](v Vault, key string) (item T, err error) {
	r, err := v.read(key)
	if err != nil {
		return item, err
	}
	if r.Account != "" {
		text, err := withPatience(func() (string, error) { return keyring.Get(service, r.Account) })
		if errors.Is(err, keyring.ErrNotFound) {
			return item, fs.ErrNotExist
		} else if err != nil {
			return item, fmt.Errorf("the keyring cannot be read: %w", err)
		}
		r.Secret = json.RawMessage(text)
	}
	return item, json.Unmarshal(r.Secret, &item)
}

// Save keeps an item, in place of any under its key. The label, which must not be secret, is part of its name in
// the keyring.
func Save[T any](v Vault, key, label string, item T) error {
	text, err := json.Marshal(item)
	if err != nil || v.Folder == "" {
		return err
	}
	if err := os.MkdirAll(v.Folder, 0o700); err != nil {
		return err
	}
	old, _ := v.read(key)
	r := record{Version: version, Account: label + " " + digest(v.path(key))[:12]}
	if _, err := withPatience(
		func() (string, error) { return "", keyring.Set(service, r.Account, string(text)) }); err != nil {
		r.Account, r.Secret = "", text
	}
	if err := atomicfile.Replace(v.path(key),
		func(w io.Writer) error { return json.NewEncoder(w).Encode(r) }); err != nil {
		return err
	}
	if old.Account != r.Account {
		_ = old.leaveKeyring() // the new item is safe, and a keyring that has just failed would fail again
	}
	return nil
}

// Lock keeps other processes from an item until unlock is called. Where there can be no lock, there is none.
func (v Vault) Lock(key string) (unlock func()) {
	if _, err := v.read(key); err == nil {
		if unlock, err := lockedfile.MutexAt(v.Folder + ".lock").Lock(); err == nil {
			return unlock
		}
	}
	return func() {}
}

// Delete removes the item under a key, or fails with fs.ErrNotExist.
func (v Vault) Delete(key string) error {
	r, err := v.read(key)
	if errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := r.leaveKeyring(); err != nil {
		return fmt.Errorf("it cannot be removed from the keyring: %w", err)
	}
	return os.Remove(v.path(key))
}

// Place says where the item under a key is, or is empty if there is none.
func (v Vault) Place(key string) string {
	switch r, err := v.read(key); {
	case err != nil:
		return ""
	case r.Account != "":
		return "the system's keyring"
	}
	return v.path(key)
}

func (r record) leaveKeyring() error {
	if r.Account == "" {
		return nil
	}
	_, err := withPatience(func() (string, error) { return "", keyring.Delete(service, r.Account) })
	if !errors.Is(err, keyring.ErrNotFound) {
		return err
	}
	return nil
}

func withPatience(use func() (string, error)) (string, error) {
	var text string
	ended := make(chan error, 1)
	go func() {
		var err error
		text, err = use()
		ended <- err
	}()
	select {
	case err := <-ended:
		return text, err
	case <-time.After(keyringPatience):
		return "", errors.New("it does not answer")
	}
}
