version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, unconvert, wastedassign]
  settings:
    misspell:
      ignore-rules: [enviroment, defauls, internt, produktion, produccion] # two slips that check knows, and words of other languages
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
