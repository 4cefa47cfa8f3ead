// Package finding holds what the scan hands to the draft: a name, its role
// and where it was seen.
package finding

import "automode-setup/scan/name"

// Subject is the sort of thing that was found. For all but a Destination,
// only Name.Value is set.
type Subject uint8

const (
	Destination   Subject = iota
	KubeNamespace         // a Kubernetes namespace
	InfraPath             // a project-relative path to production infrastructure
	Cloud                 // AWS
	SecretStore           // HashiCorp Vault
	Platform              // what the project is deployed to: Kubernetes, Heroku
	Environment           // a CI system's deployment environment
	Program               // a command's name
	APIGroup              // a Kubernetes API group or label prefix, which only looks like a host
	KubeContext           // a context of the user's kubeconfig, by name
	CloudProfile          // an AWS profile or a gcloud configuration, by name; Service is the cloud
	CloudAccount          // an AWS account's number or a GCP project's id; Service is the cloud
	LocalImage            // a tag that a build gives, whose registry is only implied. It never leaves the scan
)

// Role is what the source does with a destination.
type Role uint8

const (
	Mention  Role = iota
	Listed        // in an allow-list, a DNS record or a warning: often somebody else's
	Upstream      // a git remote that is not the one pushed to
	Fetch         // downloaded from or called
	Setting       // the value of a live key
	Image         // a container image is pulled from it
	Packages      // a package source
	Login         // ssh, a database client, a cluster or a vault
	Ingress       // the project is served at it
	Push          // the project is deployed or published to it
	Remote        // the git remote that the project is pushed to
)

// Origin is the sort of source.
type Origin uint8

const (
	Docs         Origin = iota // prose, comments and sample files
	Config                     // live configuration, CI, scripts and git
	Instructions               // CLAUDE.md and AGENTS.md
	Command                    // what Claude ran
	Home                       // package managers' configuration in the user's home
	OptIn                      // what the user asked us to read as well
	Code                       // ordinary source code, and files of no known format
)

// Finding is one sighting.
type Finding struct {
	Name     name.Name
	Subject  Subject
	Role     Role
	Origin   Origin
	Stage    Stage // of the file, key or sentence; the name has a stage of its own
	Form     name.Form
	Internal bool // prose calls it internal
	Warned   bool // prose prohibits or disowns it
	Personal bool // the project says that it holds personal data
	Guess    bool // a warning against what may be no name; the scan drops it unless the name is seen elsewhere
	Aside    bool // it stands in a comment
	Zone     bool // written as *.name
	Primary  bool // a package source that replaces the public one, or has credentials

	Ecosystem string // npm, Python
	Scope     string // @acme
	Image     string // the image's own name, as name.Image gives it
	Service   string // Jenkins
	Tool      string // the program that contacted it

	Source  string // a project-relative path, ~/path, or a word for the source
	Line    int
	Count   int // how many calls ran; 0 for a file
	Blocked int // how many calls the classifier blocked
}

// GuessedBucket reports whether a command named a bucket and nothing in it told the cloud.
func (f *Finding) GuessedBucket() bool {
	return f.Name.Kind == name.Bucket && f.Form == name.Unlikely && f.Tool != ""
}

// Of makes a finding that is not a destination.
func Of(subject Subject, value string) Finding {
	return Finding{Subject: subject, Name: name.Name{Value: value}, Role: Setting}
}

// Skip is a file or folder that was not read, or not all of it.
type Skip struct {
	Path   string // project-relative; a folder's ends in a slash
	Reason string // "tests", "vendored code", "permission denied"
	Failed bool   // we would have read it, and could not
	Holds  bool   // the text that the scan was told to seek is in it
}
