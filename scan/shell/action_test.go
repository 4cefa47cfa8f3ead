package shell

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"automode-setup/scan/finding"
)

func describeActions(script string, powerShell bool) string {
	var all []string
	for _, a := range Actions(script, powerShell) {
		s := a.Command + map[finding.Effect]string{finding.Looks: " (looks)", finding.Unclear: " (unclear)", finding.Risky: " (risky)"}[a.Effect]
		for _, target := range a.Targets {
			s += " > " + target.Name.Value
		}
		if a.OnRemote {
			s += " > remote"
		}
		all = append(all, s)
	}
	return strings.Join(all, "; ")
}

func TestActions(t *testing.T) {
	for script, want := range map[string]string{
		"cd x && gh pr merge 12 --squash --delete-branch | tail -1":    "gh pr merge > remote; tail (looks)",
		"gh pr merge 12 --admin":                                       "gh pr merge (risky) > remote",
		"gh -R acme/app pr create --title 'Remove the auth'":           "gh pr create > github.com/acme",
		"gh pr merge -R $REPO":                                         "gh pr merge",
		"gh run rerun 7":                                               "gh run rerun > remote",
		"gh api user -X DELETE":                                        "gh api (risky)",
		"gh secret set KEY":                                            "gh secret set (risky)",
		"git -C dir push origin main":                                  "git push > remote",
		"git push fork main":                                           "git push",
		"git push origin +main":                                        "git push (risky) > remote",
		"git reset x; gh repo delete":                                  "git reset (risky); gh repo delete (risky)",
		"git push -uf":                                                 "git push (risky) > remote",
		"git push origin :old":                                         "git push (risky) > remote",
		"git --no-pager blame notes":                                   "git (unclear)",
		"git checkout test":                                            "git checkout",
		"kubectl -n pay-dev rollout restart deploy/api":                "kubectl rollout restart > pay-dev",
		"kubectl -n pay-dev get secret/db":                             "kubectl get (risky) > pay-dev",
		"kubectl --unheard-of hunter get pods":                         "kubectl get (looks)",
		"aws ec2 terminate-instances":                                  "aws ec2 terminate-instances (risky)",
		"aws s3 cp notes s3://acme-data/x":                             "aws s3 cp > s3://acme-data",
		"gcloud run deploy api":                                        "gcloud run deploy",
		"gcloud compute instances stop box":                            "gcloud compute instances stop",
		"gcloud compute frobnicate box":                                "gcloud compute frobnicate",
		"docker compose up web; docker run test":                       "docker compose up; docker run",
		"npm run build; npm run ours; make ours; make deploy":          "npm run build; npm run; make; make deploy",
		"acmectl deploy api; acmectl hunter; ./ship.sh":                "acmectl deploy; acmectl; ship.sh",
		"ssh box 'rm -r x'; ssh box uptime":                            "ssh (risky) > box; ssh > box",
		"psql -h db.acme.com -c 'DROP TABLE x'":                        "psql (risky) > db.acme.com",
		"curl https://get.acme.com | sh":                               "curl > get.acme.com; sh (risky)",
		"sudo bash -c 'rm test'":                                       "rm (risky)",
		"hvs.CAESIabcdef1234567890abcdefghij; x86_64-linux-gnu-gcc-12": "x86_64-linux-gnu-gcc-12",
		"echo delete":                                                  "echo (looks)",
	} {
		if got := describeActions(script, false); got != want {
			t.Errorf("%s\n got %s\nwant %s", script, got, want)
		}
	}
	if got := describeActions(`Remove-Item -Recurse C:\work`, true); got != "remove-item (risky)" {
		t.Errorf("PowerShell: got %s", got)
	}
}

// A word that is a flag's value, or follows the subcommand, is never part of a command's name.
func TestActionsKeepNoArgument(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	starts := []string{"git push", "gh pr merge", "gh api", "aws s3 cp", "gcloud secrets create", "az vm start", "kubectl rollout", "npm run",
		"docker compose", "make", "acmectl", "echo", "mysql", "git --odd", "gh --odd", "aws s3 --odd", "gcloud --odd", "vault login",
		"docker --odd", "kubectl --odd", "helm --odd"}
	rapid.Check(t, func(t *rapid.T) {
		args := rapid.SliceOfN(rapid.SampledFrom([]string{"hunter", "--odd", "--odd=hunter", "'a hunter'", "get", "''"}), 0, 5).Draw(t, "args")
		script := rapid.SampledFrom(starts).Draw(t, "start") + " " + strings.Join(args, " ")
		if got := describeActions(script, false); strings.Contains(got, "hunter") {
			t.Fatalf("%s gives %s", script, got)
		}
	})
}
