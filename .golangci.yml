version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, exhaustive, gocritic, intrange, misspell, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    exhaustive:
      default-signifies-exhaustive: true
      ignore-types: '\.Command$' # an open set of 408
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-same-issues: 0
