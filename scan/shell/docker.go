package shell

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/text"
)

func docker() *tool {
	// Most of their flags take a value, and which operand is the image hangs on that.
	run := &tool{firstOnly: true, operands: each(pulled), switches: text.Set(`-d -i -t -P -q --rm --detach --interactive --tty --init
		--privileged --read-only --publish-all --quiet --no-healthcheck --oom-kill-disable --sig-proxy --replace --help`)}
	transfer := func(read Reading) *tool {
		return &tool{firstOnly: true, operands: each(read), switches: text.Set(`-a -q --all --all-tags --quiet --purge --insecure
			--tls-verify --disable-content-trust --password-stdin --help`)}
	}
	build := &tool{flags: flags(builtImage, "-t --tag"), review: markPushedBuild}
	d := &tool{valued: text.Set("-H -c -l -f -p --host --context --config --log-level --file --env-file --profile --project-name")}
	d.subcommands = map[string]*tool{
		"run": run, "create": run, "pull": transfer(pulled), "push": transfer(pushed), "login": transfer(registry),
		"build": build, "bud": build, "tag": {operands: each(builtImage)},
		"image": d, "container": d, "buildx": d, "manifest": {subcommands: map[string]*tool{"push": transfer(pushed)}},
	}
	return d
}

// builtImage reads a tag. One that names no registry stays on this machine unless it is pushed.
func builtImage(tag string) []finding.Finding {
	found := pulled(tag)
	if first, _, _ := strings.Cut(tag, "/"); !strings.ContainsAny(first, ".:") {
		found[0].Subject = finding.LocalImage
	}
	return found
}

func markPushedBuild(_ *reader, args []string, found []finding.Finding) {
	if slices.Contains(args, "--push") {
		for i := range found {
			found[i].Subject, found[i].Role = finding.Destination, finding.Push
		}
	}
}
