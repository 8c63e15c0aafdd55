package blobs

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"mcploupe/result"
)

const (
	png  = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"
	jpeg = "\xff\xd8\xff\xe0\x00\x10JFIF\x00"
	zip  = "PK\x03\x04\x14\x00\x00\x00\x00\x00"
)

func save(t *testing.T, store *Store, content, source, mime string) *result.File {
	t.Helper()
	staged, err := store.Stage()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := staged.Write([]byte(content)); err != nil || staged.Close() != nil {
		t.Fatal(err)
	}
	file, err := staged.Commit(source, mime)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAServerCannotChooseWhereAFileGoes(t *testing.T) {
	for source, want := range map[string]string{
		"x://a/logo.png":                 "logo",
		"x://up/../../../etc/passwd":     "passwd",
		`file:///C:\Windows\..\run.exe`:  "run",
		"x://a/%2e%2e%2f%2e%2e%2fb%00c":  "b-c",
		"x://a/..":                       "file",
		"x://a/.bashrc":                  "bashrc",
		"x://a/-rf $(id);`x`\x1b[2J":     "rf-id-x-2J",
		"x://a/CON.txt":                  "CON_",
		"x://a/report.v2.pdf?key=secret": "report-v2",
		"x://a/Übersicht 東京/":            "Übersicht-東京",
		"data:image/png;base64,AAAA":     "data",
		"get_chart":                      "get_chart",
		strings.Repeat("é", 500):         strings.Repeat("é", 30),
	} {
		store := NewStore(t.TempDir(), "../server")
		file := save(t, store, png, source, "image/png")
		want := filepath.Join(store.Folder(), want+"-"+file.SHA256[:8]+".png")
		if file.Path != want || filepath.Base(store.Folder()) != "server" {
			t.Errorf("%q went to %s, want %s", source, file.Path, want)
		}
	}
}

func TestExtension(t *testing.T) {
	for _, c := range []struct{ content, declared, want string }{
		{png, "image/png", ".png"},
		{png, "", ".png"},
		{png, "application/octet-stream", ".png"},
		{png, "application/x-made-up", ".png"},
		{png, "text/markdown", ".png"},
		{jpeg, "image/png", ".jpg"},
		{jpeg, "IMAGE/JPG; q=1", ".jpg"},
		{"<html><body>Not found</body></html>", "image/png", ".html"},
		{"a\nb\n", "text/csv; charset=utf-8", ".csv"},
		{"# Title", "text/markdown", ".md"},
		{zip, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", ".xlsx"},
		{"", "image/png", ".png"},
		{"", "", ".bin"},
		{"\x00\x01\x02", "x/../../y", ".bin"},
		{"MZ\x90\x00", "image/png", ".exe.bin"},
		{zip, "application/java-archive", ".jar.bin"},
		{"@echo off", "application/x-bat", ".bat.bin"},
		{"[Desktop Entry]", "application/x-desktop", ".desktop.bin"},
		{"#!/bin/sh\necho hi\n", "", ".sh.bin"},
	} {
		file := save(t, NewStore(t.TempDir(), "s"), c.content, "x://f.command", c.declared)
		if _, got, _ := strings.Cut(filepath.Base(file.Path), "."); "."+got != c.want {
			t.Errorf("%q declared as %q got .%s, want %s", c.content, c.declared, got, c.want)
		}
	}
}

func TestSameContentGivesTheSameFileAndOtherContentIsKept(t *testing.T) {
	store := NewStore(t.TempDir(), "s")
	first := save(t, store, png, "logo", "")
	if again := save(t, store, png, "logo", ""); again.Path != first.Path {
		t.Errorf("saved again as %s", again.Path)
	}
	edited := strings.Repeat("x", len(png))
	if err := os.WriteFile(first.Path, []byte(edited), 0o600); err != nil {
		t.Fatal(err)
	}
	second, third := save(t, store, png, "logo", ""), save(t, store, png, "logo", "")
	kept, _ := os.ReadFile(first.Path)
	saved, _ := os.ReadFile(second.Path)
	if string(kept) != edited || string(saved) != png || third.Path != second.Path {
		t.Errorf("%s holds %q, %s holds %q, then %s", first.Path, kept, second.Path, saved, third.Path)
	}
}

func TestInstancesSavingAtOnceShareOneFile(t *testing.T) {
	root := t.TempDir()
	var saving sync.WaitGroup
	for range 8 {
		saving.Go(func() { save(t, NewStore(root, "s"), png, "logo", "") })
	}
	saving.Wait()
	if files, _ := filepath.Glob(filepath.Join(root, "*", "*.*")); len(files) != 1 {
		t.Errorf("got %v", files)
	}
}

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	root := filepath.Join(t.TempDir(), "new")
	file := save(t, NewStore(root, "s"), png, "logo", "")
	for path, want := range map[string]os.FileMode{root: 0o700, filepath.Dir(file.Path): 0o700, file.Path: 0o600} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v", path, info.Mode(), err)
		}
	}
}

func TestOnlyOurOwnAndStaleStagingFilesAreRemoved(t *testing.T) {
	root := t.TempDir()
	scratch := func(store *Store) string {
		file, err := store.Scratch()
		if err != nil || file.Close() != nil {
			t.Fatal(err)
		}
		return file.Name()
	}
	other := NewStore(root, "s")
	inUse, stale := scratch(other), scratch(other)
	if err := os.Chtimes(stale, time.Time{}, time.Now().Add(-2*staleAfter)); err != nil {
		t.Fatal(err)
	}
	ours := NewStore(root, "s")
	scratch(ours)
	ours.Close()
	if left, _ := filepath.Glob(filepath.Join(root, stagingFolder, "*")); len(left) != 1 || left[0] != inUse {
		t.Errorf("left %v, want %s", left, inUse)
	}
}

func TestAVagueGuessOverridesNoFittingTypeOrExtension(t *testing.T) {
	const mp4 = "\x00\x00\x00\x18ftypisom\x00\x00\x02\x00isomiso2"
	const xlsb = "application/vnd.ms-excel.sheet.binary.macroEnabled.12"
	for _, c := range []struct{ content, source, declared, extension, mime string }{
		{zip, "x://a", xlsb, ".xlsb", strings.ToLower(xlsb)},
		{zip, "x://a/b.XLSB", "application/octet-stream", ".xlsb", strings.ToLower(xlsb)},
		{zip, "x://a/b.epub", "application/zip", ".epub", "application/epub+zip"},
		{mp4, "x://a", "audio/mp4", ".m4a", "audio/x-m4a"},
		{mp4, "x://a/b.m4a", "", ".m4a", "audio/x-m4a"},
		{"package a", "x://a", "text/x-go", ".txt", "text/x-go"},
		{png, "x://a/b.xlsb", "", ".png", "image/png"},
		{zip, "x://a/b.m4a", "", ".zip", "application/zip"},
		{zip, "x://a/b.exe", "", ".zip", "application/zip"},
	} {
		file := save(t, NewStore(t.TempDir(), "s"), c.content, c.source, c.declared)
		if filepath.Ext(file.Path) != c.extension || file.MIME != c.mime || file.IsMislabelled {
			t.Errorf("%s as %q: got %+v", c.source, c.declared, file)
		}
	}
}
