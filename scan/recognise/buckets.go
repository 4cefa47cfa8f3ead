package recognise

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// buckets reads a bucket that is given by its bare name: under a key such as
// S3_BUCKET, or under a stage's name in a map of buckets.
func buckets(f *file, s setting) bool {
	if s.own&bucketKey == 0 && !s.inBucketMap() || strings.Contains(s.value, "://") {
		f.bucketFlags(s.Line, s.value, s.describe)
		return false
	}
	if s.Key == "" && !strings.Contains(s.value, "-") { // in a list, a plain word is as likely a field's name
		return false
	}
	scheme := schemeIn(s.keyPath())
	for n := s.Parent; scheme == "" && n != nil; n = n.Parent {
		scheme = schemeIn(tail(n.Get("type")+" "+n.Get("provider")+" "+n.Get("service")+" "+n.Get("driver"), 200))
	}
	if f.code && !s.Quoted { // the default in getenv("BUCKET", "name"), or in BUCKET || "name"
		parts := strings.Split(strings.ReplaceAll(s.value, "'", `"`), `"`)
		if len(parts) < 3 || !text.ContainsAny(parts[len(parts)-3], ",", "||", "??", " or ", "?:", " : ", " else ") || strings.Trim(parts[len(parts)-1], ") ") != "" {
			return false
		}
		scheme = cmp.Or(scheme, schemeIn(parts[1]))
		quoted := *s.Node
		quoted.Quoted = true
		if s.Node = &quoted; len(parts) >= 5 && strings.TrimSpace(parts[len(parts)-3]) == ":" { // test ? "one" : "other"
			s.value = parts[len(parts)-4]
			f.bucket(s, scheme, finding.Setting)
		}
		s.value = parts[len(parts)-2]
	}
	role := finding.Setting
	if s.all&pushKey != 0 {
		role = finding.Push
	}
	return f.bucket(s, scheme, role)
}

func (s setting) inBucketMap() bool {
	return traitsOf(s.Up(1))&bucketKey != 0 && finding.StageOf(s.Key) != finding.NoStage
}

// bucket records a value that is a bucket's name, with or without a folder after it. scheme may be "".
func (f *file) bucket(s setting, scheme string, role finding.Role) bool {
	s.value, _, _ = strings.Cut(strings.TrimPrefix(name.BlankTemplates(s.value), "/"), "/")
	word := f.word(s)
	if n := name.Parse(word); n.Kind == name.Bucket || n.Kind == name.Tenant { // a whole host, for the generic reader
		return false
	}
	// A bucket that is named like a site is left to the generic reader as well.
	return f.bareBucket(s.Line, scheme, word, func(found finding.Finding) finding.Finding {
		found.Role = roleByKeys(s, role)
		return s.describe(found)
	}) && !name.MayHold(word)
}

func (f *file) bareBucket(line int, scheme, word string, describe func(finding.Finding) finding.Finding) bool {
	if len(word) < 3 || !name.Word(word) || word != strings.ToLower(word) || !hasWordIn(word) ||
		strings.Contains(word, "_") && scheme != "gs" || f.Source && !strings.ContainsAny(word, "-.") {
		return false
	}
	found := describe(finding.Finding{Role: finding.Setting})
	if scheme == "" {
		found.Name.Value = word
		f.keep(&f.BareBuckets, f.origin, line, found)
	} else {
		found.Name = name.Parse(scheme + "://" + word)
		f.add(line, found)
	}
	return true
}

// hasWordIn is false for a histogram's buckets: 10m, 25e-3.
func hasWordIn(s string) bool {
	for word := range text.Words(s) {
		if len(word) >= 3 {
			return true
		}
	}
	return false
}

// bucketFlags reads `bucket=name`, `--bucket name` and `Bucket: "name"` in the middle of a line.
func (f *file) bucketFlags(line int, command string, describe func(finding.Finding) finding.Finding) {
	if !strings.Contains(command, "ucket") {
		return
	}
	for _, flag := range [...]string{"ucket=", "-bucket ", "ucket: "} {
		for rest := command; ; {
			var before string
			var ok bool
			if before, rest, ok = strings.Cut(rest, flag); !ok {
				break
			}
			word := strings.TrimLeft(rest[:min(len(rest), 80)], `"'`)
			quoted := len(word) < min(len(rest), 80)
			if end := strings.IndexAny(word, " \"',;)&\n"); end >= 0 {
				word = word[:end]
			}
			if !hasSuffixFold(before, "bitb") && (quoted || !f.code && flag != "ucket: ") && strings.ContainsAny(word, "-.") {
				f.bareBucket(line, schemeIn(tail(before, 200)), word, describe)
			}
		}
	}
}

// storageAccount records the host of an Azure storage account.
func (f *file) storageAccount(s setting, role finding.Role) bool {
	word := f.word(s)
	if word == "" || word != strings.ToLower(word) || strings.ContainsAny(word, "-_.") {
		return false
	}
	f.record(s, finding.Finding{Name: name.Parse(word + ".blob.core.windows.net"), Role: role})
	return true
}

var (
	awsWords    = text.Set("aws amazon")
	googleWords = text.Set("gcs gs google gcp gcloud gke gsutil firebase")
)

// schemeIn gives the bucket scheme of the cloud that a key speaks of, or "".
func schemeIn(keys string) string {
	switch lower := strings.ToLower(keys); {
	case strings.Contains(lower, "r2_") || strings.Contains(lower, "/r2/"):
		return "r2"
	case strings.Contains(lower, "s3") || text.HasWord(keys, awsWords) || strings.Contains(lower, "deploymentbucket"):
		return "s3"
	case text.HasWord(keys, googleWords):
		return "gs"
	}
	return ""
}

// scheme is that of the one cloud that the file speaks of, or "".
func (f *file) scheme() string {
	if f.schemeKnown {
		return f.cloudScheme
	}
	aws := text.ContainsAny(f.content, "s3://", "AWS_", "AWS::", "aws_", "aws-", "aws ", "amazonaws", "awssdk", "boto3", "S3_", "s3_", "s3.")
	google := text.ContainsAny(f.content, "gs://", "GCLOUD", "GCP_", "GCS_", "gcloud", "gsutil", "google_", "google.cloud", "google-cloud",
		"cloud.google.com/go", "gcr.io", "pkg.dev", "gserviceaccount")
	switch f.schemeKnown = true; {
	case aws && !google:
		f.cloudScheme = "s3"
	case google && !aws:
		f.cloudScheme = "gs"
	}
	return f.cloudScheme
}

// finishBuckets settles what only the whole file can tell.
func (f *file) finishBuckets() {
	if len(f.BareBuckets) > 0 || dependencyLists[f.base] {
		f.Scheme = f.scheme()
	}
	if f.Prose {
		return
	}
	asked, emulated := false, false
	for _, list := range [][]finding.Finding{f.Findings, f.BareBuckets} {
		for i, found := range list {
			if found.Subject != finding.Destination || found.Name.Kind != name.Bucket && found.Name.Kind != name.Invalid {
				continue
			}
			if !asked {
				asked, emulated = true, usesEmulator(f.content)
			}
			if emulated && found.Stage != finding.Production { // anybody may hold that name in the real cloud
				list[i].Role = finding.Listed
			}
		}
	}
}

// dependencyLists give a project's cloud away by the libraries in them.
var dependencyLists = text.Set("package.json pyproject.toml requirements.txt pipfile go.mod gemfile pom.xml build.gradle build.gradle.kts cargo.toml")

func usesEmulator(content string) bool {
	content = strings.ToLower(content)
	if text.ContainsAny(content, "localstack", "awslocal", "minio", "moto_server", "motoserver", "fake-gcs", "azurite", "s3mock", "s3rver", "emulator") {
		return true
	}
	for line := range strings.Lines(content) {
		if strings.Contains(line, "endpoint") && text.ContainsAny(line, "localhost", "127.0.0.1") && text.ContainsAny(line, "s3", "aws", "storage") {
			return true
		}
	}
	return false
}

// PlaceBuckets gives the bare buckets of a project's files a scheme, and adds
// them to their files' findings. It takes the scheme that the bucket has
// elsewhere, else its file's, else that of the buckets in its folder, else that
// of the cloud that most files speak of.
func PlaceBuckets(files []*Result) {
	if !slices.ContainsFunc(files, func(file *Result) bool { return len(file.BareBuckets) > 0 }) {
		return
	}
	schemes, beside, votes := map[string]string{}, map[string]string{}, map[string]int{}
	for _, file := range files {
		if slices.ContainsFunc(file.Findings, func(f finding.Finding) bool { return f.Name.Kind == name.Bucket && f.Role == finding.Listed }) {
			continue // an emulator says nothing of the real cloud
		}
		scheme := file.Scheme
		for _, found := range file.Findings {
			if found.GuessedBucket() {
				continue
			}
			scheme = cmp.Or(scheme, schemeOf(found))
			if found.Name.Kind == name.Bucket {
				scheme, bucket, _ := strings.Cut(found.Name.Value, "://")
				schemes[bucket] = scheme
			}
		}
		if votes[scheme]++; file.Scheme != "" && len(file.BareBuckets) > 0 {
			beside[path.Dir(file.BareBuckets[0].Source)] = file.Scheme
		}
	}
	usual := ""
	if votes["s3"] > 2*votes["gs"] {
		usual = "s3"
	} else if votes["gs"] > 2*votes["s3"] {
		usual = "gs"
	}
	for _, file := range files {
		for _, found := range file.BareBuckets {
			if scheme := cmp.Or(schemes[found.Name.Value], file.Scheme, beside[path.Dir(found.Source)], usual); scheme != "" {
				if found.Name = name.Parse(scheme + "://" + found.Name.Value); found.Name.Ownable() {
					file.Findings = append(file.Findings, found)
				}
			}
		}
	}
}

// cloudSchemes is keyed by a cloud's name, and by its programs.
var cloudSchemes = map[string]string{name.AWS: "s3", "aws": "s3", name.GCP: "gs", "gcloud": "gs", "gsutil": "gs"}

// schemeOf gives the bucket scheme of the cloud that a finding shows the project to use, or "".
func schemeOf(found finding.Finding) string {
	switch {
	case found.Origin == finding.Docs:
		return ""
	case found.Subject == finding.Destination:
		return cloudSchemes[found.Name.Provider.Cloud]
	}
	return cmp.Or(cloudSchemes[found.Name.Value], cloudSchemes[found.Service])
}
