version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, unconvert, wastedassign]
  settings:
    misspell:
      ignore-rules: [enviroment] # a key that check knows as misspelt
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
