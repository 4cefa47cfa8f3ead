version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, unconvert, wastedassign]
  settings:
    misspell:
      ignore-rules: [enviroment, defauls, internt] # two slips that check knows, and Swedish
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
