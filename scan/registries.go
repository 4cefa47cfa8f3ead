package scan

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/recognise"
	"automode-setup/scan/shell"
)

// homeFile is one file of a package manager.
type homeFile struct {
	// places lists where it may be, with spaces between. A place is under the home
	// folder, or under "CONFIG/": the folder where each system keeps configuration.
	// The first place's name says how the file is read.
	places string
	// These variables move it: one names the file, the other its folder.
	fileVariable, folderVariable string
}

var homeFiles = []homeFile{
	{places: ".npmrc", fileVariable: "NPM_CONFIG_USERCONFIG"},
	{places: "CONFIG/pnpm/rc Library/Preferences/pnpm/rc"},
	{places: ".yarnrc .yarnrc.yml .bunfig.toml"},
	{places: ".pip/pip.conf CONFIG/pip/pip.conf CONFIG/pip/pip.ini"},
	{places: "pip/pip.ini", fileVariable: "PIP_CONFIG_FILE"}, // pip reads the others as well
	{places: "CONFIG/uv/uv.toml", fileVariable: "UV_CONFIG_FILE"},
	{places: "CONFIG/pypoetry/config.toml .pypirc .condarc"},
	{places: ".m2/settings.xml"},
	{places: ".gradle/init.gradle .gradle/init.gradle.kts .gradle/gradle.properties", folderVariable: "GRADLE_USER_HOME"},
	{places: ".nuget/NuGet/NuGet.Config CONFIG/NuGet/NuGet.Config"},
	{places: ".cargo/config.toml .cargo/config", folderVariable: "CARGO_HOME"},
	{places: ".gemrc .bundle/config"},
	{places: ".composer/config.json CONFIG/composer/config.json", folderVariable: "COMPOSER_HOME"},
	{places: ".composer/auth.json CONFIG/composer/auth.json", folderVariable: "COMPOSER_HOME"},
	{places: ".docker/config.json", folderVariable: "DOCKER_CONFIG"},
	{places: "CONFIG/go/env", fileVariable: "GOENV"},
	{places: "CONFIG/helm/repositories.yaml Library/Preferences/helm/repositories.yaml", fileVariable: "HELM_REPOSITORY_CONFIG"},
}

// registries reads the package sources in the user's files and environment.
func (t *tree) registries(o Options) {
	for _, file := range homeFiles {
		for _, at := range file.locations(o) {
			result, err := readFile(recognise.Of(path.Split(at.usual)), at.full, "~/"+at.usual)
			t.count(at.label, err, &t.counts.HomeFiles)
			t.keepRegistries(at.label, result.Findings)
		}
	}
	for _, variable := range shell.PackageVariables() {
		if value := o.getenv(variable); value != "" {
			t.keepRegistries("$"+variable, shell.Variable(variable)(value))
		}
	}
}

// location is a path, what the user knows it as, and the usual name that tells its format.
type location struct{ full, label, usual string }

func (f homeFile) locations(o Options) (all []location) {
	places := strings.Fields(f.places)
	if file := o.pathIn(f.fileVariable); file != "" {
		return []location{{file, "$" + f.fileVariable, places[0]}}
	}
	if folder := o.pathIn(f.folderVariable); folder != "" {
		for _, place := range places {
			if !strings.HasPrefix(place, "CONFIG/") {
				all = append(all, location{filepath.Join(folder, path.Base(place)), "$" + f.folderVariable + "/" + path.Base(place), place})
			}
		}
		return all
	}
	for _, place := range places {
		rest, inConfig := strings.CutPrefix(place, "CONFIG/")
		if !inConfig {
			all = append(all, location{filepath.Join(o.Home, place), "~/" + place, place})
			continue
		}
		all = append(all,
			location{filepath.Join(o.configHome(), rest), "~/.config/" + rest, rest},
			location{filepath.Join(o.Home, "Library", "Application Support", rest), "~/Library/Application Support/" + rest, rest},
			location{filepath.Join(o.appData(), rest), "%APPDATA%/" + rest, rest})
		if rest == "pnpm/rc" {
			all = append(all, location{filepath.Join(o.localAppData(), "pnpm", "config", "rc"), "%LOCALAPPDATA%/pnpm/config/rc", rest})
		}
	}
	return all
}

// keepRegistries keeps only the registries and the zones of private modules: a proxy or a comment says nothing of
// what is the user's, and nor does an index that is kept in somebody's git repository.
func (t *tree) keepRegistries(source string, found []finding.Finding) {
	for _, f := range found {
		isRegistry := f.Role == finding.Packages || f.Role == finding.Image && f.Primary || f.Role == finding.Setting && f.Zone
		if f.Subject == finding.Destination && f.Name.Ownable() && isRegistry && (f.Name.Provider.Use != name.Forge || f.Ecosystem == "Go") {
			f.Origin, f.Source = finding.Home, source
			t.findings = append(t.findings, f)
		}
	}
}

// pathIn returns the path in a variable. A relative one would lead into
// whatever project is open, and so is not the user's own.
func (o Options) pathIn(variable string) string {
	return o.userPath(cmp.Or(o.getenv(variable), o.getenv(strings.ToLower(variable))))
}

func (o Options) userPath(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(o.Home, rest)
	}
	if !filepath.IsAbs(path) {
		return ""
	}
	return path
}

func (o Options) configHome() string {
	return cmp.Or(o.pathIn("XDG_CONFIG_HOME"), filepath.Join(o.Home, ".config"))
}

func (o Options) appData() string {
	return cmp.Or(o.pathIn("APPDATA"), filepath.Join(o.Home, "AppData", "Roaming"))
}

func (o Options) localAppData() string {
	return cmp.Or(o.pathIn("LOCALAPPDATA"), filepath.Join(o.Home, "AppData", "Local"))
}
