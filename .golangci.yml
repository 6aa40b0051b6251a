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
    errcheck:
      exclude-functions: # These add to a refusal, and return it only so that calls can be chained.
        - (*github.com/longpush/longpush/internal/problem.Problem).Advise
        - (*github.com/longpush/longpush/internal/problem.Problem).AdviseOn
        - (*github.com/longpush/longpush/internal/problem.Problem).Offering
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
