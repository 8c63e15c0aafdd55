package render

import "testing"

func TestWindowsLinks(t *testing.T) {
	for path, want := range map[string]string{
		`C:\My files\a#1.png`: "file:///C:/My%20files/a%231.png", `\\nas\share\a.png`: "file://nas/share/a.png",
	} {
		if got := FileURL(path); got != want {
			t.Errorf("%s is %s", path, got)
		}
	}
}
