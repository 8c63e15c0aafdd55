package profiles

import (
	"path/filepath"
	"testing"
)

func FuzzAppsFiles(f *testing.F) {
	for i, c := range appsFiles {
		f.Add(uint8(i), c.content)
	}
	f.Fuzz(func(t *testing.T, which uint8, content string) {
		name := appsFiles[int(which)%len(appsFiles)].file
		places := machine(t, map[string]string{name: content})
		catalog, _ := Load(filepath.Join(filepath.Dir(places.Home), name), places)
		for _, server := range catalog.Servers {
			server.Summary()
			target, err := server.Target(answering)
			if err == nil && (target.URL == nil) == (len(target.Command) == 0) {
				t.Errorf("%s is not one server: %+v", server.Name, target)
			}
		}
	})
}
