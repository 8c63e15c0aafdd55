// Demoassets draws the demo server's media into the folder that it is given.
package main

import (
	"log"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FOLDER")
	}
	for name, draw := range map[string]func() ([]byte, error){
		"logo.png":     logo,
		"hillside.jpg": hillside,
		"invoice.pdf":  invoice,
		"chime.wav":    chime,
	} {
		content, err := draw()
		if err == nil {
			err = os.WriteFile(filepath.Join(os.Args[1], name), content, 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
