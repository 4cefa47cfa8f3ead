package recognise

import (
	"strings"

	"automode-setup/scan/finding"
)

const workers = "Cloudflare Workers"

// cloudflare reads Wrangler's routes and buckets.
func cloudflare(f *file, s setting) bool {
	if !strings.HasPrefix(f.base, "wrangler.") {
		return false
	}
	switch s.Up(0) {
	case "pattern", "route", "routes", "zone_name":
		s.value, _, _ = strings.Cut(strings.TrimLeft(strings.TrimPrefix(s.value, "https://"), "*."), "/")
		return f.addresses(s, finding.Ingress)
	case "bucket_name", "preview_bucket_name":
		return f.bucket(s, "r2", finding.Push)
	case "bucket": // a folder of static files
		return true
	}
	return false
}
