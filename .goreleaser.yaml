version: 2
project_name: mcploupe

before:
  hooks:
    - go run ./tools/release .release

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X mcploupe/cli.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - CHANGELOG.md
      - LICENSE
      - docs
      - { src: .release/completions/*, dst: completions }
      - { src: .release/man/*, dst: man }
      - { src: .release/THIRD-PARTY-NOTICES.txt, strip_parent: true }

checksum:
  name_template: checksums.txt

# CHANGELOG.md is written for users.
changelog:
  disable: true
