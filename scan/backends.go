package scan

import (
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// placeGuessedBuckets settles the cloud of the buckets that a command named
// without one: Google's in a project that uses it and not AWS, or else S3.
func placeGuessedBuckets(findings []finding.Finding) {
	var guessed []*finding.Finding
	clouds := map[string]bool{}
	for i := range findings {
		switch f := &findings[i]; {
		case f.Name.Kind == name.Bucket && f.Form == name.Unlikely && f.Tool != "":
			guessed = append(guessed, f)
		case f.Subject == finding.Cloud:
			clouds[f.Name.Value] = true
		case f.Name.Ownable() && f.Name.Provider.Cloud != "":
			clouds[f.Name.Provider.Cloud] = true
		}
	}
	for _, f := range guessed {
		if f.Form = name.Explicit; clouds[name.GCP] && !clouds[name.AWS] {
			f.Name = name.Parse("gs://" + f.Name.Label())
		}
	}
}
