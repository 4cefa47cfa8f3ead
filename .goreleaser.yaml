version: 2
project_name: automode-setup

before:
  hooks:
    # The scripts take the name that the program is run by.
    - go build -o completions/automode-setup ./cmd/setup
    - sh -c 'cd completions && for shell in bash zsh fish powershell; do ./automode-setup completion $shell > automode-setup.$shell; done'

builds:
  - main: ./cmd/setup
    binary: automode-setup
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]

archives:
  - files:
      - README.md
      - CHANGELOG.md
      - LICENSE
      - {src: scan/name/maildomains/LICENSE, dst: LICENSE.maildomains}
      - docs/*
      - completions/automode-setup.*
    format_overrides:
      - goos: windows
        formats: [zip]

nfpms:
  - formats: [deb]
    description: Setup wizard for Claude Code's auto mode
    maintainer: The automode-setup authors
    license: MIT
    section: utils
    contents:
      - {src: completions/automode-setup.bash, dst: /usr/share/bash-completion/completions/automode-setup}
      - {src: completions/automode-setup.zsh, dst: /usr/share/zsh/vendor-completions/_automode-setup}
      - {src: completions/automode-setup.fish, dst: /usr/share/fish/vendor_completions.d/automode-setup.fish}
      - {src: LICENSE, dst: /usr/share/doc/automode-setup/copyright}
      - {src: scan/name/maildomains/LICENSE, dst: /usr/share/doc/automode-setup/LICENSE.maildomains}

# GoReleaser reads tags only in a clone with a remote, so the version is given here.
snapshot:
  version_template: '{{ envOrDefault "VERSION" "0.2.0" }}'

checksum:
  name_template: checksums.txt

changelog:
  disable: true

# There is no hosted repository to publish to.
release:
  disable: true
