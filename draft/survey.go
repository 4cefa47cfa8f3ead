package draft

import (
	"cmp"
	"sync"

	"automode-setup/draft/judge"
	"automode-setup/draft/memory"
	"automode-setup/scan/finding"
)

// Survey is the scan's findings, summed up by value. It does not depend on the
// user's answers, so one serves every draft of a run.
type Survey struct {
	projects []surveyed
	home     *judge.Survey // the user's own configuration alone
}

type surveyed struct {
	finding.Project
	summed *judge.Survey
	// key names the project in the memory. Every clone of a repository shares
	// it, and a folder that is used again for another repository does not.
	key string
}

// NewSurvey sums up the findings. The personal ones count with the first project.
func NewSurvey(projects []finding.Project, personal []finding.Finding) *Survey {
	s := &Survey{home: judge.Sum(finding.Project{}, personal), projects: make([]surveyed, len(projects))}
	var group sync.WaitGroup
	for i, p := range projects {
		added := personal
		group.Go(func() {
			s.projects[i] = surveyed{Project: p, summed: judge.Sum(p, added), key: memory.Fingerprint(cmp.Or(p.Repository, p.Root))}
		})
		personal = nil
	}
	group.Wait()
	return s
}
