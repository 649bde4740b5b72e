version: "2"

linters:
  default: standard
  enable:
    - errorlint
    - gochecknoinits
    - gocritic
    - gocyclo
    - makezero
    - nolintlint
    - revive
    - unconvert
    - unparam
    - wastedassign
  settings:
    gocyclo:
      min-complexity: 20
  exclusions:
    rules:
      - path: _test\.go
        linters: [gocyclo]

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
