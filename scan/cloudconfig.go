package scan

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/ini.v1"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// meanings maps the name of a context or profile to what it stands for.
type meanings map[string][]finding.Finding

// kubeconfig leaves out "users", where the credentials are.
type kubeconfig struct {
	Clusters []struct {
		Name    string
		Cluster struct{ Server string }
	}
	Contexts []struct {
		Name    string
		Context struct{ Cluster, Namespace string }
	}
}

// kubeContexts gives each context's server and namespace. As for kubectl, the
// first file to define a name wins.
func (t *tree) kubeContexts(o Options) meanings {
	var all kubeconfig
	for _, file := range filepath.SplitList(cmp.Or(o.getenv("KUBECONFIG"), "~/.kube/config")) {
		var one kubeconfig
		t.readYAML(o.userPath(file), "your kubeconfig", &one)
		all.Clusters, all.Contexts = append(all.Clusters, one.Clusters...), append(all.Contexts, one.Contexts...)
	}
	servers := map[string]name.Name{}
	for _, c := range slices.Backward(all.Clusters) {
		servers[c.Name] = name.Parse(c.Cluster.Server)
	}
	contexts := meanings{}
	for _, c := range slices.Backward(all.Contexts) {
		delete(contexts, c.Name)
		server := servers[c.Context.Cluster]
		if server.Kind == name.Public && server.Local() { // kind, minikube and the like
			continue
		}
		stage := cmp.Or(finding.StageOfName(c.Name), finding.StageOfName(c.Context.Cluster))
		if server.Ownable() {
			contexts[c.Name] = []finding.Finding{{Name: server, Service: finding.Cluster, Stage: stage}}
		}
		if namespace := c.Context.Namespace; name.Word(namespace) && namespace != "default" {
			f := finding.Of(finding.KubeNamespace, namespace)
			f.Stage = stage
			contexts[c.Name] = append(contexts[c.Name], f)
		}
	}
	return contexts
}

// awsProfiles gives each profile's account. The credentials file beside it is never opened.
func (t *tree) awsProfiles(o Options) meanings {
	profiles := meanings{}
	file := cmp.Or(o.pathIn("AWS_CONFIG_FILE"), filepath.Join(o.Home, ".aws", "config"))
	for _, section := range t.readINI(file, "your AWS configuration").Sections() {
		profile, ok := strings.CutPrefix(section.Name(), "profile ")
		if !ok && profile != "default" {
			continue
		}
		settings := section.KeysHash()
		id := cmp.Or(settings["sso_account_id"], settings["aws_account_id"])
		if arn := strings.Split(settings["role_arn"], ":"); len(arn) > 4 { // arn:aws:iam::ACCOUNT:role/NAME
			id = arn[4]
		}
		if profile = strings.Trim(profile, ` "`); len(id) == 12 && strings.Trim(id, "0123456789") == "" {
			profiles[profile] = account(name.AWS, id, profile)
		}
	}
	return profiles
}

// gcloudConfigurations gives each configuration's project.
func (t *tree) gcloudConfigurations(o Options) meanings {
	folders := []string{filepath.Join(o.Home, ".config", "gcloud"), filepath.Join(o.appData(), "gcloud")}
	if folder := o.pathIn("CLOUDSDK_CONFIG"); folder != "" {
		folders = []string{folder}
	}
	configurations := meanings{}
	for _, folder := range folders {
		entries, _ := os.ReadDir(filepath.Join(folder, "configurations"))
		for _, entry := range entries {
			configuration, ok := strings.CutPrefix(entry.Name(), "config_")
			if !ok {
				continue
			}
			settings := t.readINI(filepath.Join(folder, "configurations", entry.Name()), "your gcloud configuration "+configuration)
			if project := settings.Section("core").KeysHash()["project"]; name.Word(project) {
				configurations[configuration] = account(name.GCP, project, configuration)
			}
		}
	}
	return configurations
}

func account(cloud, id, profile string) []finding.Finding {
	f := finding.Of(finding.CloudAccount, id)
	f.Service, f.Stage = cloud, finding.StageOfName(profile)
	return []finding.Finding{f}
}

// readINI gives an empty file for one that is missing or malformed.
func (t *tree) readINI(full, source string) *ini.File {
	file := ini.Empty()
	content, err := text.ReadFile(full)
	if err == nil {
		if parsed, fault := ini.LoadSources(ini.LoadOptions{SkipUnrecognizableLines: true}, []byte(content)); fault == nil {
			file = parsed
		} else {
			err = errors.New("not the INI that its program writes") // the parser's message could quote a key
		}
	}
	t.count(source, err, &t.counts.HomeFiles)
	return file
}
