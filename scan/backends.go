package scan

import (
	"cmp"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// placeGuessedBuckets settles the cloud of the buckets that a command named without one: that of
// the same bucket elsewhere, else Google's in a project that uses it and not AWS, or else S3.
func placeGuessedBuckets(findings []finding.Finding) {
	var guessed []*finding.Finding
	clouds, buckets := map[string]bool{}, map[string]name.Name{}
	for i := range findings {
		switch f := &findings[i]; {
		case f.GuessedBucket():
			guessed = append(guessed, f)
		case f.Subject == finding.Cloud:
			clouds[f.Name.Value] = true
		case f.Name.Ownable() && f.Name.Provider.Cloud != "":
			if clouds[f.Name.Provider.Cloud] = true; f.Name.Kind == name.Bucket {
				buckets[f.Name.Label()] = f.Name
			}
		}
	}
	for _, f := range guessed {
		if f.Form = name.Explicit; clouds[name.GCP] && !clouds[name.AWS] {
			f.Name = name.Parse("gs://" + f.Name.Label())
		}
		f.Name = cmp.Or(buckets[f.Name.Label()], f.Name)
	}
}
