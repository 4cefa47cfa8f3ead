package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestCheckPointsOutWhatTheFirstReleaseSavedWithoutProof(t *testing.T) {
	w := acme(t)
	w.run("add", "allow", "x", "--yes")
	store := filepath.Dir(w.state("lock")[0])
	w.must(os.RemoveAll(store))
	w.must(os.CopyFS(store, os.DirFS("testdata/state-v1")))
	w.write(environment("$defaults", "Trusted internal domains: api.acme.com"))
	w.equal(w.run("check").stdout, "No problems found.\n") // the user's own e-mail still vouches

	w.write(email("dev@globex.com"))
	w.contains(w.run("check").stdout, "release 0.1 saved", "    api.acme.com\n", "--own")
	w.run("--yes", "--own", "api.acme.com")
	w.equal(w.run("check").stdout, "No problems found.\n")
}
