version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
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
    depguard:
      rules:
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

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
