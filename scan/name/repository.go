package name

import (
	"slices"
	"strings"

	"automode-setup/scan/text"
)

// The providers of repositories on hosts that are not in the table of public forges.
var (
	otherForge     = &Provider{Use: Forge}
	loneRepository = &Provider{Use: Forge}
)

// Repository reads a git URL, or a link into a repository, for the namespace
// that holds it: host/group. Where there is none it gives host/repository, and
// never the bare host.
//
// On a forge that we do not know, the namespace is the whole folder that holds
// the repository, since a first folder may be common to all of the forge's users.
func Repository(url string) Name {
	url = codeCommitURL(url)
	server := Parse(url)
	if server.Kind == Invalid || server.Kind == Namespace || server.Kind == Bucket || server.Kind == Public && !hostsRepositories(server.Value) {
		return server
	}
	scheme, _, path := Split(url)
	folders := repositoryPath(path)
	if len(folders) == 0 {
		return Name{}
	}
	if onDisk(url, server.Value) {
		return underHost(server.Value, folders, loneRepository)
	}
	if len(folders) > 2 && forgePrefixes[folders[0]] && strings.HasPrefix(scheme, "http") {
		folders = folders[1:]
	}
	namespace := folders[:len(folders)-1]
	if len(namespace) == 0 || collections[strings.ToLower(namespace[len(namespace)-1])] {
		return underHost(server.Value, folders, loneRepository)
	}
	if strings.HasPrefix(server.Value, "gitlab.") { // a subgroup belongs to its group
		namespace = namespace[:1]
	}
	return underHost(server.Value, namespace, otherForge)
}

// RepositoryPath gives the whole of a repository's name, starting with the Value
// that Repository gives: github.com/acme/app. It is "" if that is not ownable.
func RepositoryPath(url string) string {
	n := Repository(url)
	if !n.Ownable() || n.LoneRepository() {
		return n.Owner
	}
	_, _, path := Split(codeCommitURL(url))
	folders, full := repositoryPath(strings.ToLower(path)), n.Value
	last := slices.Index(folders, n.Value[strings.LastIndexByte(n.Value, '/')+1:])
	for _, folder := range folders[last+1:] {
		if Word(strings.Trim(folder, "._-")) {
			full += "/" + folder
		}
	}
	return full
}

// OnForge reads back the Value of a name that Repository gave, or any other
// host/path that is known to hold repositories. The text does not say whether
// its last part is a repository, so LoneRepository cannot be asked of the result.
func OnForge(value string) Name {
	n := Parse(value)
	_, _, path := Split(value)
	if path == "" || n.Kind == Invalid || n.Kind == Namespace || n.Kind == Bucket || n.Kind == Public && !hostsRepositories(n.Value) {
		return n
	}
	if n = underHost(n.Value, repositoryPath(path), otherForge); !n.Ownable() && !strings.Contains(path, "/") {
		return Repository(value) // named by an id
	}
	return n
}

// SharedForge reports whether the name is a namespace on one of the public forges in our table.
func (n Name) SharedForge() bool {
	return n.Kind == Namespace && n.Provider.Use == Forge && n.Provider.Patterns != ""
}

// LoneRepository reports whether the name is one repository on a host that has
// no namespaces. Its Label is the repository's name, not an organisation's.
func (n Name) LoneRepository() bool { return n.Provider == loneRepository }

// Server is the host of a namespace as a name of its own: git.acme.com, in the
// zone acme.com, for git.acme.com/team. It is Public for a shared host.
func (n Name) Server() Name { return locate(n.Host(), "") }

var (
	// What Bitbucket Server, Gerrit and others put before the namespace in an HTTP address only.
	forgePrefixes = text.Set("scm r a git gitlab gitea gerrit tfs")
	// Folders that hold everybody's repositories.
	collections = text.Set("scm r a p git gitlab gitea gerrit cgit gitweb gitroot repo repos repositories projects pub public source users")
	// What follows the repository in a link to one of its pages.
	repositoryPages = text.Set("- blob tree raw src commit commits issues pull pulls merge_requests releases archive wiki wikis browse tags")
)

// repositoryPath cuts a path after the repository's name.
func repositoryPath(path string) []string {
	var folders []string
	for folder := range strings.SplitSeq(path, "/") {
		if len(folders) >= 2 && repositoryPages[folder] && !strings.HasSuffix(path, ".git") || folder == "-" {
			break
		}
		folder, _, _ = strings.Cut(folder, "@") // pip's and Go's repository@version
		folder, last := strings.CutSuffix(folder, ".git")
		if !slices.Contains([]string{"", ".", "~", "_git"}, folder) {
			folders = append(folders, folder)
		}
		if last {
			break
		}
	}
	return folders
}

// onDisk reports whether the path is a place on a plain SSH server's disk. A
// forge has one account for everybody, named after git or after the product.
func onDisk(url, host string) bool {
	scheme, _, path := Split(url)
	if scheme != "" && scheme != "ssh" || !strings.Contains(url, ":") {
		return false
	}
	_, afterHost, _ := strings.Cut(url[strings.IndexByte(url, '@')+1:], ":")
	if scheme == "" && strings.HasPrefix(afterHost, "/") {
		return true
	}
	user, _, hasUser := strings.Cut(url, "@")
	forgeAccount := hasUser && (strings.Contains(user[strings.LastIndexByte(user, '/')+1:], "git") || strings.HasSuffix(user, "forgejo"))
	first, _, _ := strings.Cut(path, "/")
	return diskFolders[first] || !forgeAccount && !strings.HasPrefix(host, "git") && !strings.HasSuffix(host, ".ghe.com")
}

var diskFolders = text.Set("~ home Users srv var opt mnt usr root volume1")

func underHost(host string, folders []string, p *Provider) Name {
	for _, folder := range folders {
		// A git server may name a repository by a random id. Anywhere else, that is a token.
		isID := p == loneRepository && len(folders) == 1 && strings.HasPrefix(host, "git.") && len(folder) <= 63 && madeOf(folder, "-_.")
		if !isID && !Word(strings.TrimPrefix(folder, "~")) {
			return Name{}
		}
	}
	if len(folders) == 0 {
		return Name{}
	}
	value := host + "/" + strings.ToLower(strings.Join(folders, "/"))
	return Name{Value: value, Owner: value, Kind: Namespace, Provider: p}
}

// hostsRepositories reports whether a path on a public host may be somebody's
// repository. On a forge in our table, the patterns have already said no.
func hostsRepositories(host string) bool {
	isForge := func(p pattern) bool { return p.provider.Use == Forge }
	return !isNumeric(host) && !WithinAny(host, localZones) && !slices.ContainsFunc(patterns()[providerZone(host)], isForge)
}

// codeCommitURL respells git-remote-codecommit's codecommit::REGION://[PROFILE@]NAME.
func codeCommitURL(url string) string {
	rest, ok := strings.CutPrefix(url, "codecommit:")
	if !ok {
		return url
	}
	region, repository, _ := strings.Cut(rest, "//")
	if region = strings.Trim(region, ":"); region != "" {
		region += "."
	}
	return "https://git-codecommit." + region + "amazonaws.com/v1/repos/" + repository[strings.IndexByte(repository, '@')+1:]
}
