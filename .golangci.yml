version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - lll
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions:
        # Files that were written are closed with a check of their own.
        - (*os.File).Close
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    lll:
      line-length: 120
      tab-width: 4
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^app\.(Session\.Do|Client\.(Record|AddToHistory))$
          msg: requests go through app/invoke
    depguard:
      rules:
        root:
          files: ["**/ui/*/*.go"]
          deny:
            - pkg: mcploupe/ui$
              desc: a pane cannot see the root
        bubble-tea:
          files: ["!**/ui/**", "!**/teatest/**", "!**/tools/bench/**"]
          deny:
            - pkg: charm.land/bubble
              desc: only ui and teatest use Bubble Tea
        sdk:
          files: ["!**/mcpconn/**", "!**/teatest/servers/**", "!$test"]
          deny:
            - pkg: github.com/modelcontextprotocol/go-sdk
              desc: only mcpconn uses the SDK
  exclusions:
    rules:
      - linters: [forbidigo]
        path: ^app/invoke/

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
