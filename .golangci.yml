version: "2"

run:
  build-tags: [integration]

linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    misspell:
      ignore-rules: [participante] # Spanish, in the words for a participant
  exclusions:
    presets: [std-error-handling] # Close, and printing to a terminal

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/longpush/longpush]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
