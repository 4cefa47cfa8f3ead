// Package sandbox runs the real program where it cannot touch anybody's own
// settings. The demo, the tests and the benchmark share it.
package sandbox

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Build compiles the program into dir, and returns its path. The working
// directory must be inside this module. Where there is no Go, as under wine,
// AUTOMODE_SETUP_TEST_PROGRAM names a program that was built beforehand.
func Build(dir string) (string, error) {
	if built := os.Getenv("AUTOMODE_SETUP_TEST_PROGRAM"); built != "" {
		return built, nil
	}
	program := filepath.Join(dir, "setup")
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	build := exec.Command("go", "build", "-o", program, "automode-setup/cmd/setup")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as a release is
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return program, nil
}

// DependOnSources tells "go test" that the running test depends on all the code under root. It would
// otherwise reuse an old result, since the program is built by a command that it does not watch.
func DependOnSources(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return filepath.SkipDir
		} else if strings.HasSuffix(path, ".go") {
			_, _ = os.Stat(path)
		}
		return nil
	})
}

// Environment is all that a run in a scratch home gets.
func Environment(home string) []string {
	return []string{"HOME=" + home, "USERPROFILE=" + home, "AUTOMODE_SETUP_MANAGED_DIR=" + Managed(home), "GIT_CONFIG_NOSYSTEM=1"}
}

// Managed is the folder that stands for the system's managed settings.
func Managed(home string) string { return filepath.Join(home, ".managed") }

// Copy lays one folder of examples over a scratch home, with its project at
// ~/project. Git cannot store a ".git", so the examples call it "dot-git".
func Copy(example, home string) (project string, err error) {
	project = filepath.Join(home, "project")
	for from, to := range map[string]string{"home": home, "project": project} {
		if _, err := os.Stat(filepath.Join(example, from)); err != nil {
			continue
		}
		if err := os.CopyFS(to, os.DirFS(filepath.Join(example, from))); err != nil {
			return "", err
		}
	}
	top, _ := fs.Glob(os.DirFS(project), "dot-git")
	nested, _ := fs.Glob(os.DirFS(project), "*/dot-git")
	for _, folder := range append(top, nested...) {
		if err := os.Rename(filepath.Join(project, folder), filepath.Join(project, filepath.Dir(folder), ".git")); err != nil {
			return "", err
		}
	}
	return project, nil
}
