package shell

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"automode-setup/scan/finding"
)

var roles = map[finding.Role]string{finding.Mention: "mention", finding.Fetch: "fetch", finding.Setting: "setting", finding.Image: "image",
	finding.Packages: "packages", finding.Login: "login", finding.Push: "push"}

var subjects = map[finding.Subject]string{finding.KubeNamespace: "namespace", finding.KubeContext: "context",
	finding.CloudProfile: "profile", finding.CloudAccount: "account", finding.LocalImage: "local"}

func describe(r Result) string {
	var found []string
	for _, f := range r.Findings {
		if subject := subjects[f.Subject]; subject != "" {
			found = append(found, subject+" "+f.Name.Value)
		} else if f.Name.Ownable() {
			found = append(found, roles[f.Role]+" "+f.Name.Value)
		}
	}
	return strings.Join(found, ", ")
}

var commands = map[string]string{
	`cd x && (sudo -u me env A=1 timeout 5 curl -sSo out.io -H "Origin: https://h.acme.com" a.acme.com/x | jq .)`: "fetch a.acme.com",
	`bash -lc 'wget https://a.acme.com'; x=$(curl https://b.acme.com)`:                                            "fetch a.acme.com, fetch b.acme.com",
	`H=a.acme.com; curl "https://$H/x" "https://$UNKNOWN.acme.com"`:                                               "fetch a.acme.com",
	`ssh -i key.pem -J jump.acme.com me@buildbox cat b.acme.com`:                                                  "login jump.acme.com, login buildbox",
	`scp -P 22 a.txt me@box.acme.com:/tmp; rsync -av box2:x .`:                                                    "push box.acme.com, login box2",
	`git -C x clone git@git.acme.com:team/a.git; git push https://github.com/acme/a main`:                         "fetch git.acme.com/team, push github.com/acme",
	`gh pr list -R acme/a; gh api repos/other/b; glab repo clone acme/c`:                                          "fetch github.com/acme, fetch github.com/other, fetch gitlab.com/acme",
	`docker run --rm -e A=b -v a/b:/c r.acme.com/a cmd; docker push ghcr.io/acme/a:1`:                             "image r.acme.com, push ghcr.io/acme",
	`docker build -t r.acme.com/a dir/sub; docker login -u me r2.acme.com`:                                        "image r.acme.com, login r2.acme.com",
	`kubectl -npay get pods; helm upgrade a oci://r.acme.com/c --namespace=ops`:                                   "namespace pay, namespace ops, packages r.acme.com",
	`aws --profile p s3 cp a s3://acme-a/; aws s3 ls s3://acme-b; gsutil -m cp a gs://acme-c`:                     "profile p, push s3://acme-a, fetch s3://acme-b, push gs://acme-c",
	`gcloud storage cp gs://acme-a/x .; az keyvault secret show --vault-name acme`:                                "fetch gs://acme-a, login acme.vault.azure.net",
	`terraform init -backend-config=address=https://tf.acme.com; VAULT_ADDR=https://v.acme.com vault kv get x`:    "push tf.acme.com, login v.acme.com",
	`psql "host=a.acme.com dbname=x"; mysql -hb.acme.com -psecret; redis-cli -u redis://:p@c.acme.com`:            "login a.acme.com, login b.acme.com, login c.acme.com",
	`npm i --registry=https://n.acme.com; python3 -m pip install -i https://p.acme.com/simple x`:                  "packages n.acme.com, packages p.acme.com",
	`go env -w GOPRIVATE=github.com/acme/*,github.com/other/one`:                                                  "packages github.com/acme, mention github.com/other",
	`echo https://a.acme.com; grep -n prod x; git commit -m "https://a.acme.com"; command -v ssh`:                 "",
	"cat <<EOF\ncurl https://a.acme.com\nEOF\n# ssh box":                                                          "",
	`gh pr create --body https://a.acme.com; curl -d https://a.acme.com localhost; docker exec a ssh box`:         "",
	`for h in a b; do ssh -L 1:db.acme.com:2 $h.acme.com; done`:                                                   "login db.acme.com, login a.acme.com, login db.acme.com, login b.acme.com",
	`mysql -p -h a.acme.com; az acr login --name acme`:                                                            "login a.acme.com, login acme.azurecr.io",
	"ssh a.acme.com\necho 'unended":                                                                               "login a.acme.com",

	// Flags that we do not know, or that take a value only sometimes.
	`docker run --cpus 2 --shm-size 1g -it r.acme.com/a --flag other/word`:                                               "image r.acme.com",
	`docker container run -dp 80:80 --volumes-from a/b -- r.acme.com/a`:                                                  "image r.acme.com",
	`docker login --password-stdin r.acme.com; docker pull --platform linux/arm64 r2.acme.com/a`:                         "login r.acme.com, image r2.acme.com",
	`git clone --filter blob:none https://git.acme.com/team/a.git dir`:                                                   "fetch git.acme.com/team",
	`helm upgrade --timeout 5m a oci://r.acme.com/c --set url=https://x.acme.com`:                                        "packages r.acme.com",
	`mysql -p --host=a.acme.com; kubectl logs -f --namespace=pay web; kubectl logs -f -n ops web; redis-cli -a -hunter2`: "login a.acme.com, namespace pay, namespace ops",
	`curl -s -- https://a.acme.com; sftp -s sub box; ssh -s box2 sub; ssh -- box3 ls`:                                    "fetch a.acme.com, login box, login box2, login box3",
	`iwr -Uri:https://a.acme.com; pip install --trusted-host p.acme.com x`:                                               "fetch a.acme.com, packages p.acme.com",
	`az cosmosdb sql database list --account-name acme; az batch pool list --account-name other`:                         "login acme.documents.azure.com",
	`az storage blob list --account-name acme; az acr build -r acme2 .`:                                                  "login acme.blob.core.windows.net, login acme2.azurecr.io",
	`ssh -J a,me@b:22 -o ProxyJump=c box; ssh USER@HOSTNAME; scp x SERVER:/tmp; kubectl -n NAMESPACE get po`:             "login a, login b, login c, login box",
	`mongosh mongodb://u:p,w.co@a.acme.com:1,b.acme.com:2/db; mongo mongodb://c.acme.com:1,d.acme.com`:                   "login a.acme.com, login b.acme.com, login c.acme.com, login d.acme.com",

	`docker build -t widgets/server .; docker buildx build --push -t acme/a .`:                                        "local docker.io/widgets, push docker.io/acme",
	`terraform init -backend-config=bucket=acme-a -backend-config=key=x`:                                              "push s3://acme-a",
	`terraform init -backend-config bucket=acme-a -backend-config=prefix=x`:                                           "push gs://acme-a",
	`aws --endpoint-url http://localhost:4566 s3 mb s3://acme-a; AWS_ENDPOINT_URL=http://minio aws s3 ls s3://acme-b`: "",
	`aws --endpoint-url https://s3.acme.com s3 ls s3://acme-a; wrangler r2 object put acme-b/key`:                     "fetch s3.acme.com, fetch s3://acme-a, push r2://acme-b",
	`GOPRIVATE='*.acme.com,git.acme.com/team' GONOSUMDB=github.com/other go build`:                                    "setting acme.com, packages git.acme.com/team, mention github.com/other",

	`terraform init -backend-config=storage_account_name=acme -backend-config=profile=a`:                                "push acme.blob.core.windows.net, profile a",
	`rsync nas::module .; rsync rsync://b/module .; sqlcmd -S tcp:c.acme.com,1433; psql postgres://u:a,b.co@d.acme.com`: "login nas, login b, login c.acme.com, login d.acme.com",
	`export H=a.acme.com; ssh $H; ssh ${B:-box}; ssh ${H/a/b}`:                                                          "login a.acme.com, login box",

	`x=$(s3cmd -c "$C" ls "s3://acme-a/${DIR}/"); s3cmd put a s3://acme-b`: "fetch s3://acme-a, push s3://acme-b",

	// What stands for an entry in the user's own configuration.
	`kubectl --context arn:aws:eks:eu-west-1:1:cluster/pay get po; helm list --kube-context=a; kubectx b; kubectl config use-context $C`: "context arn:aws:eks:eu-west-1:1:cluster/pay, context a, context b",
	`AWS_PROFILE=a make; aws-vault exec b -- aws s3 ls s3://acme-a`:                                                                      "profile a, profile b, fetch s3://acme-a",
	`gcloud --configuration a run deploy --project acme-prod; gcloud config set project acme-dev; bq --project_id PROJECT ls`:            "profile a, account acme-prod, account acme-dev",
}

func BenchmarkRead(b *testing.B) {
	all := slices.Sorted(maps.Keys(commands))
	b.SetBytes(int64(len(strings.Join(all, ""))))
	b.ReportAllocs()
	for b.Loop() {
		ReadAll(all, func(int, Result) {})
	}
}

func TestAnUnclosedBlockIsNotParsedAgainAndAgain(t *testing.T) {
	if r := ReadLoosely(strings.Repeat("if a; then\n", maxErrors-1) + strings.Repeat("ls\n", 50_000) + "ssh box"); len(r.Findings) > 0 {
		t.Error("it was parsed once for each of its errors")
	}
}

func TestRead(t *testing.T) {
	for command, want := range commands {
		if got := describe(Read(command)); got != want {
			t.Errorf("%s\n got %s\nwant %s", command, got, want)
		}
	}
}

func TestPowerShell(t *testing.T) {
	script := "$u = 'https://a.acme.com'\n$r = Invoke-RestMethod -Method Get `\n -Uri $u\n(iwr https://b.acme.com).Content\nWrite-Host https://c.acme.com"
	if got := describe(ReadPowerShell(script)); got != "fetch a.acme.com, fetch b.acme.com" {
		t.Error(got)
	}
}

func TestReadLooselyGoesOnAfterAnError(t *testing.T) {
	r := ReadLoosely("ssh a.acme.com\nOutput (not a command\nssh b.acme.com\n")
	if len(r.Findings) != 2 || r.Findings[1].Line != 3 {
		t.Errorf("%+v", r.Findings)
	}
}

func TestAScriptCannotMultiplyTheWork(t *testing.T) {
	for _, script := range []string{
		"x='" + strings.Repeat(`sh -c "$x";`, 180) + `'; sh -c "$x"`,
		"a=x" + strings.Repeat("; a=$a$a", 100) + "; ls $a",
		strings.Repeat("for a in 1 2 3 4 5 6; do ", 30) + "ssh box" + strings.Repeat("; done", 30),
		strings.Repeat("if ", 700_000), strings.Repeat("a|", 1_000_000) + "a",
	} {
		if r := Read(script); len(r.Programs)+len(r.Findings) > 2*len(script) {
			t.Errorf("%.30s: %d programs, %d findings", script, len(r.Programs), len(r.Findings))
		}
	}
}

func TestAScriptThatNestsTooDeepIsNotParsed(t *testing.T) {
	for _, opener := range []string{"a|", "a&&", "time "} {
		for count, want := range map[int]int{maxOpeners: 1, maxOpeners + 1: 0} {
			if r := Read(strings.Repeat(opener, count) + "ssh box.acme.com"); len(r.Findings) != want {
				t.Errorf("%d times %q: %d findings, want %d", count, opener, len(r.Findings), want)
			}
		}
	}
}

func TestKeywordsNestWhateverSpacingFollows(t *testing.T) {
	for _, opener := range []string{"if\n", "if\t", "time\t", "while\n", "until ", "coproc ", "! "} {
		if r := Read("ssh box.acme.com\n" + strings.Repeat(opener, maxOpeners+1)); len(r.Findings) != 0 {
			t.Errorf("a script past the limit of %q was parsed", opener)
		}
	}
}

// The two shortcuts, Routine and ReadAll, must agree with Read.
func FuzzShortcuts(f *testing.F) {
	for command := range commands {
		f.Add(command, "ssh box")
	}
	for _, first := range []string{"a &&", "a \\", "cat <<X", "if a; then", "ls # x", "", "ls 2>&1 | wc", "'"} {
		f.Add(first, "ssh box\nX\nfi '")
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		if r := Read(a); Routine(a) && (describe(r) != "" || slices.ContainsFunc(r.Programs, func(p string) bool { return !WellKnown(p) })) {
			t.Fatalf("%q is called routine, but holds %+v", a, r)
		}
		batch, visited := []string{a, b, a}, 0
		ReadAll(batch, func(i int, got Result) {
			if want := Read(batch[i]); fmt.Sprint(describe(got), got.Programs) != fmt.Sprint(describe(want), want.Programs) {
				t.Fatalf("command %d of %q: got %+v, want %+v", i, batch, got, want)
			}
			visited++
		})
		if ReadLoosely(a); visited != len(batch) {
			t.Fatalf("read %d of %q", visited, batch)
		}
	})
}
