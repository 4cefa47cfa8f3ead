package denial

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// suspect is a command, with one of its destinations, that a call may have been
// blocked for. The classifier refuses a whole call, and does not say which part.
type suspect struct {
	command     string
	destination name.Name
	places      []finding.Finding // its targets that are not destinations

	effect     finding.Effect
	named      bool // the command itself names the destination; otherwise it is the project's remote
	login      bool // it opens a session there
	riskyCall  bool // some command in the call is risky
	production bool // some target in the call is production
}

// merge keeps the worse of two calls of one command.
func (s *suspect) merge(other suspect) {
	s.effect = max(s.effect, other.effect)
	s.named, s.login = s.named || other.named, s.login || other.login
	s.riskyCall, s.production = s.riskyCall || other.riskyCall, s.production || other.production
}

// suspectsIn is keyed by command and targets.
func suspectsIn(b finding.Block, remote name.Name) map[string]suspect {
	var call suspect
	for _, a := range b.Actions {
		call.riskyCall = call.riskyCall || a.Effect == finding.Risky
		call.production = call.production || slices.ContainsFunc(a.Targets, func(f finding.Finding) bool { return stageOf(f) == finding.Production })
	}
	all := map[string]suspect{}
	for _, a := range likeliest(b.Actions) {
		s := call
		s.command, s.effect = a.Command, a.Effect
		var destinations []finding.Finding
		for _, f := range a.Targets {
			if f.Subject == finding.Destination {
				destinations = append(destinations, f)
			} else if len(s.places) < maxPlaces {
				s.places = append(s.places, f)
			}
		}
		if s.named = len(destinations) > 0; a.OnRemote {
			destinations = []finding.Finding{{Name: remote}}
		} else if !s.named {
			destinations = []finding.Finding{{}}
		}
		for _, f := range destinations {
			one := s
			one.destination, one.login = f.Name, f.Role == finding.Login
			key := one.command + "\n" + strings.Join(one.targets(), "\n")
			one.merge(all[key])
			all[key] = one
		}
	}
	return all
}

// maxPlaces is more than a real command has. It keeps a made-up one from costing much.
const maxPlaces = 8

// likeliest picks the commands that are risky or change something elsewhere. Failing that it
// picks those that read elsewhere, then the last that changes anything, then the first.
func likeliest(actions []finding.Action) []finding.Action {
	var changing, reading, local []finding.Action
	for _, a := range actions {
		switch {
		case a.Effect == finding.Risky, a.Effect != finding.Looks && (len(a.Targets) > 0 || a.OnRemote):
			changing = append(changing, a)
		case len(a.Targets) > 0:
			reading = append(reading, a)
		case a.Effect != finding.Looks:
			local = []finding.Action{a}
		}
	}
	for _, some := range [][]finding.Action{changing, reading, local} {
		if len(some) > 0 {
			return some
		}
	}
	return actions[:min(len(actions), 1)]
}

var placeWords = map[finding.Subject]string{finding.KubeNamespace: "namespace", finding.KubeContext: "context",
	finding.CloudProfile: "profile", finding.CloudAccount: "cloud account"}

// targets words the destination and the places, in an order that does not depend on that of the flags.
func (s suspect) targets() []string {
	all := []string{}
	for _, f := range s.places {
		all = append(all, placeWords[f.Subject]+" "+f.Name.Value)
	}
	slices.Sort(all)
	if s.destination.Value != "" {
		all = slices.Insert(all, 0, s.destination.Value)
	}
	return slices.Compact(all)
}

// stageOf reads no stage into a suffix such as ".dev", and does not take an
// account such as github.com/acme-dev for a test system.
func stageOf(f finding.Finding) finding.Stage {
	if f.Subject != finding.Destination {
		return finding.StageOfName(f.Name.Value)
	}
	if stage := finding.StageOfName(f.Name.Chosen()); f.Name.Kind != name.Namespace || stage == finding.Production {
		return stage
	}
	return finding.NoStage
}
