package name

import (
	"slices"
	"strings"

	"automode-setup/scan/text"
)

var (
	s3  = &Provider{Use: Storage, Cloud: AWS, Scheme: "s3"}
	gcs = &Provider{Use: Storage, Cloud: GCP, Scheme: "gs",
		Patterns: "storage.googleapis.com/@ storage.cloud.google.com/@ @.storage.googleapis.com"}
	otherStorage = &Provider{Use: Storage}

	bucketSchemes = map[string]*Provider{"s3": s3, "s3a": s3, "s3n": s3, "gs": gcs, "gcs": gcs,
		"r2": {Use: Storage, Scheme: "r2"}, "b2": {Use: Storage, Scheme: "b2"}, "oss": {Use: Storage, Scheme: "oss"},
		"cos": {Use: Storage, Scheme: "cos"}, "obs": {Use: Storage, Scheme: "obs"}}
)

func bucket(p *Provider, name string) Name {
	// Tools end a bucket's name in a hash. A key is not written in lower case with hyphens.
	generated := len(name) <= 63 && madeOf(name, "-.") && name == strings.ToLower(name) && strings.Contains(name, "-")
	if len(name) < 3 || !Word(name) && !generated || Shouted(name) {
		return Name{}
	}
	value := p.Scheme + "://" + strings.ToLower(name)
	return Name{Value: value, Owner: value, Kind: Bucket, Provider: p}
}

// s3Endpoint reads S3's many host forms: BUCKET.s3.REGION, s3-REGION/BUCKET and so on.
func s3Endpoint(host, path string) (Name, bool) {
	rest, ok := strings.CutSuffix(strings.TrimSuffix(host, ".cn"), ".amazonaws.com")
	if !ok {
		return Name{}, false
	}
	labels := strings.Split(rest, ".")
	for i := len(labels) - 1; i >= 0; i-- {
		if labels[i] != "s3" && !strings.HasPrefix(labels[i], "s3-") {
			continue
		}
		name := strings.Join(labels[:i], ".")
		if i == 0 {
			name, _, _ = strings.Cut(path, "/")
		}
		b := bucket(s3, name)
		return b, b.Ownable()
	}
	return Name{}, false
}

var storageWords = text.Set("s3 storage object objects objectstorage objectstore oss cos obs sos")

// storageEndpoint finds an object store's regional endpoint by its shape, on
// any provider: s3.REGION.provider.net, or REGION.providerobjects.com. It returns
// the endpoint, which is the end of host, or "".
func storageEndpoint(host, zone string) string {
	if privateSuffixes[topLevel(zone)] {
		return ""
	}
	sellsStorage := strings.Contains(zone, "object") || strings.Contains(zone, "storage")
	for rest := host; len(rest) > len(zone); {
		label, after, _ := strings.Cut(rest, ".")
		word, region, joined := strings.Cut(label, "-")
		if !joined {
			region, _, _ = strings.Cut(after[:len(after)-len(zone)], ".")
		}
		// Some regions are a bare city code: s3.gra.io.cloud.ovh.net.
		deepCity := label == "s3" && len(region) == 3 && strings.Count(after, ".") >= strings.Count(zone, ".")+3
		if storageWords[word] && (isRegion(region) || deepCity) || sellsStorage && after == zone && isRegion(label) {
			return rest
		}
		rest = after
	}
	return ""
}

// onEndpoint reads BUCKET.endpoint and endpoint/BUCKET.
func onEndpoint(host, endpoint, path string) Name {
	if host != endpoint {
		return Name{Value: host, Owner: host, Kind: Tenant, Provider: otherStorage}
	}
	if first, _, _ := strings.Cut(path, "/"); len(first) >= 3 && Word(first) {
		return underHost(host, []string{first}, otherStorage)
	}
	return public(host, noProvider)
}

var (
	areas      = text.Set("af ap au br ca ch cn de es eu fi fr gb il in it jp kr mx na nl no pl ru sa se sg uk us asia europe")
	directions = strings.Fields("east west north south central")
	notPlaces  = text.Set("dev prd prod stg stage staging qa uat test int lab srv web app")
)

// isRegion reports whether a label is shaped like a cloud's region: eu-west-1,
// fr-par, nbg1, eastus-01.
func isRegion(label string) bool {
	first, rest, joined := strings.Cut(label, "-")
	place := strings.TrimRight(first, "0123456789")
	if joined && areas[first] {
		return !text.HasWord(rest, notPlaces)
	}
	if !joined && len(place) == 3 && len(label) == 4 {
		return !notPlaces[place]
	}
	return isNumberedRegion(label)
}

// isNumberedRegion takes only what no customer would call a site: eastus-01, us-east-1.
func isNumberedRegion(label string) bool {
	place := strings.TrimRight(label, "0123456789")
	return place != label && strings.HasSuffix(place, "-") && (strings.Count(place, "-") == 1 || areas[place[:strings.IndexByte(place, '-')]]) &&
		slices.ContainsFunc(directions, func(direction string) bool { return strings.Contains(place, direction) })
}
