version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - lll
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    lll:
      line-length: 120
      tab-width: 1
    misspell:
      mode: restricted
  exclusions:
    presets:
      - std-error-handling
    rules:
      # A line may be longer if it holds a string of 60 characters or more. The pattern steps over the
      # shorter strings before it, so that the code between two of them is not taken for one.
      - linters: [lll]
        source: |-
          ^([^"'`]|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|`[^`]*`)*("([^"\\]|\\.){60,}"|`[^`]{60,}`)

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
