package main

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// proseFrom makes an entry that looks much like one of ours, with a few words of the user's own in it.
func proseFrom(r *rand.Rand) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	host := func() string { return pick("api", "ci", "old", "pay") + pick(".acme.com", ".globex.com") }
	return pick("Trusted internal domains: ", "Key internal services: Jenkins at ", "Sensitive remote targets: ", "**Source control**: ", "We use ") +
		pick(host(), "*.acme.com, "+host(), host()+", "+host()) +
		pick(" but never "+host(), ". Never deploy on Fridays", " (ask first)", ". Staging is not sensitive.", ", proxy: none configured", " and so on")
}

func TestNoCommandChangesProseThatItWasNotGiven(t *testing.T) {
	commands := []string{"", "--own acme.com --own github.com/acme", "--own *.acme.com", "--fold", "--prune", "--restore", "--not api.acme.com",
		"--not globex.com", "--all", "remove --owner acme.com", "remove --owner ci.globex.com", "check --fix", "denials --fix", "add allow Reading", "undo", "remind off"}
	for seed := range uint64(12) {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(seed, 1))
			var prose []string
			for len(prose) < 4 {
				if line := proseFrom(r); !slices.Contains(prose, line) {
					prose = append(prose, line)
				}
			}
			w := acme(t, files{"more.yaml": "urls: [https://a.acme.com, https://b.acme.com, https://c.acme.com, https://old.acme.com]\n"},
				environment(slices.Insert(slices.Clone(prose), 2, "Trusted internal domains: ci.acme.com, ci.globex.com")...))
			for step := range 10 {
				if step == 5 {
					w.must(os.Remove(w.path("more.yaml")))
				}
				command := commands[r.IntN(len(commands))]
				if o := w.execute(w.command(program, append(strings.Fields(command), "--yes")...)); o.code > exitFailed {
					t.Fatalf("%s: exit %d\n%s", command, o.code, o.all())
				}
				w.equal(slices.DeleteFunc(w.list("environment"), func(line string) bool { return !slices.Contains(prose, line) }), prose)
			}
		})
	}
}
