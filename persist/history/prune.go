package history

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"time"

	"mcploupe/persist/atomicfile"
)

const droppedCause = "The result was dropped from the history, to make room for newer ones."

type recordFile struct {
	path string
	size int64
}

// prune keeps the newest MaxRecords. To stay within maxBytes it drops large results, oldest first, and only
// then whole records. It is best effort: another instance may be at it too, and the next Add tries again.
func (s *Store) prune() {
	files := s.recordFiles()
	for ; len(files) > MaxRecords; files = files[1:] {
		_ = os.Remove(files[0].path)
	}
	var total int64
	for _, file := range files {
		total += file.size
	}
	older := files[:max(len(files)-1, 0)]
	for i := 0; i < len(older) && total > s.maxBytes; i++ {
		total -= older[i].dropLargeResult()
	}
	for i := 0; i < len(older) && total > s.maxBytes; i++ {
		_ = os.Remove(older[i].path)
		total -= older[i].size
	}
}

// recordFiles returns the records' files, oldest first. It removes what a killed run was writing.
func (s *Store) recordFiles() (files []recordFile) {
	entries, _ := os.ReadDir(s.folder)
	for _, entry := range entries {
		path := filepath.Join(s.folder, entry.Name())
		switch info, err := entry.Info(); {
		case err != nil:
		case strings.HasSuffix(entry.Name(), extension):
			files = append(files, recordFile{path, info.Size()})
		case strings.HasPrefix(entry.Name(), atomicfile.TempPrefix) && time.Since(info.ModTime()) > time.Hour:
			_ = os.Remove(path)
		}
	}
	return files
}

// dropLargeResult keeps the request, and returns how many bytes it has freed.
func (f *recordFile) dropLargeResult() int64 {
	var record Record
	if f.size <= LargeResult || read(f.path, &record, &record.Version, nil) != nil {
		return 0
	}
	var rest bytes.Buffer
	if record.writer(NotKept(droppedCause))(&rest) != nil {
		return 0
	}
	freed := f.size - int64(rest.Len())
	if freed < LargeResult || atomicfile.Replace(f.path, record.writer(NotKept(droppedCause))) != nil {
		return 0
	}
	f.size -= freed
	return freed
}
