package shell

import (
	"slices"

	"automode-setup/scan/text"
)

// everyday programs are on most machines, and name no destination that we read.
var everyday = text.Set(`
	alias ansible ansible-playbook apk apt apt-get awk base64 basename bat bazel bc black break brew cat cc cd chmod chown
	clang claude clear cmake cmp code column comm continue corepack cp ctest cut date dd deno df diff dig dirname dnf
	docker-compose dpkg du echo emacs eslint eval exit false fd file find free fzf gcc gdb gofmt golangci-lint gpg gradle
	grep gunzip gzip head hexdump history host hostname htop id ifconfig ip java javac jest journalctl jq just k9s kill
	killall kind less ln locate ls lsof make man md5sum minikube mise mix mkdir mktemp more mv mypy nano nc netstat ninja
	nix nl node nproc nslookup nvim nvm od open openssl paste patch pbcopy perl pgrep php ping pkill playwright popd 
	pre-commit prettier printenv printf ps pushd pwd pyenv pytest python python3 rails rake read readlink realpath return rg
	rm rmdir rspec rubocop ruby ruff rustc rustup sbt screen sed seq set sha256sum shellcheck shift sleep sort source
	sqlite3 ss ssh-add ssh-keygen stat strings swift systemctl tail tar task tee test tmux top touch tox tr trap tree true
	tsc tsx type uname uniq unset unzip vi vim vite vitest wait wc which whoami xcodebuild xxd yes yq yum zip`)

// WellKnown reports whether a program is too common to be an organisation's own.
func WellKnown(program string) bool {
	_, wraps := wrappers[program]
	return everyday[program] || tools()[program] != nil || shells[program] || wraps
}

// Routine reports whether Read would surely find nothing but well-known programs. It never starts the parser.
func Routine(command string) bool {
	r := newReader(command)
	return r.plain(command) && len(r.Findings) == 0 && !slices.ContainsFunc(r.Programs, func(p string) bool { return !WellKnown(p) })
}
