package scan

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"runtime"
	"slices"

	"go.yaml.in/yaml/v3"

	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// forgeAccounts is one host's entry in gh's or glab's configuration. Tokens
// stand beside these fields, and are never decoded.
type forgeAccounts struct {
	User  string
	Users map[string]struct{}
}

// logins returns the namespaces of the accounts that gh and glab are logged in to.
func (t *tree) logins(o Options) (namespaces []name.Name) {
	var gh map[string]forgeAccounts
	t.readYAML(filepath.Join(ghFolder(o), "hosts.yml"), "gh's hosts.yml", &gh)
	var glab struct{ Hosts map[string]forgeAccounts }
	for _, folder := range configFolders(o, "GLAB_CONFIG_DIR", "glab-cli") {
		t.readYAML(filepath.Join(folder, "config.yml"), "glab's config.yml", &glab)
	}
	for _, hosts := range []map[string]forgeAccounts{gh, glab.Hosts} {
		for _, host := range slices.Sorted(maps.Keys(hosts)) {
			for _, user := range append(slices.Sorted(maps.Keys(hosts[host].Users)), hosts[host].User) {
				if n := name.OnForge(host + "/" + user); name.Word(user) && n.Kind == name.Namespace && !slices.Contains(namespaces, n) {
					namespaces = append(namespaces, n)
				}
			}
		}
	}
	return namespaces
}

func ghFolder(o Options) string {
	if runtime.GOOS == "windows" && o.pathIn("XDG_CONFIG_HOME") == "" && o.pathIn("APPDATA") != "" {
		return cmp.Or(o.pathIn("GH_CONFIG_DIR"), filepath.Join(o.appData(), "GitHub CLI"))
	}
	return configFolders(o, "GH_CONFIG_DIR", "gh")[0]
}

// configFolders gives the folder that a variable names, or else a tool's folder
// in each place where a system keeps configuration.
func configFolders(o Options, variable, tool string) []string {
	if folder := o.pathIn(variable); folder != "" {
		return []string{folder}
	}
	return []string{
		filepath.Join(o.configHome(), tool),
		filepath.Join(o.Home, "Library", "Application Support", tool),
		filepath.Join(o.localAppData(), tool),
	}
}

// readYAML decodes one of the user's files, if it is there.
func (t *tree) readYAML(full, source string, into any) {
	content, err := text.ReadFile(full)
	if err == nil && yaml.Unmarshal([]byte(content), into) != nil {
		err = errors.New("not the YAML that its program writes") // the parser's message could quote a token
	}
	t.count(source, err, &t.counts.HomeFiles)
}

// count records that one of the user's files was read, or why it was not.
func (t *tree) count(source string, err error, counter *int) {
	if err == nil {
		*counter++
	} else if !text.Missing(err) {
		t.warnings = append(t.warnings, text.Warning(source, err))
	}
}
