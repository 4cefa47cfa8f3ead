// Command examples runs the wizard on the onboarding example, in a scratch home
// that it then deletes. Run it from the repository's root; arguments are passed on:
//
//	go run ./examples [--dry-run]
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"

	"automode-setup/examples/sandbox"
)

func main() {
	err := demo(os.Args[1:])
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 130 {
		return // cancelling a demo is no failure
	} else if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func demo(args []string) error {
	example := filepath.Join("examples", "onboarding")
	if _, err := os.Stat(example); err != nil {
		return errors.New("run this from the repository's root")
	}
	home, err := os.MkdirTemp("", "demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	program, err := sandbox.Build(home)
	if err != nil {
		return err
	}
	wizard := exec.Command(program, args...)
	if wizard.Dir, err = sandbox.Copy(example, home); err != nil {
		return err
	}
	wizard.Env = sandbox.Environment(home)
	for _, variable := range []string{"TERM", "NO_COLOR", "ACCESSIBLE", "LANG"} {
		wizard.Env = append(wizard.Env, variable+"="+os.Getenv(variable))
	}
	wizard.Stdin, wizard.Stdout, wizard.Stderr = os.Stdin, os.Stdout, os.Stderr
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // Ctrl-C is for the wizard; we stay to clean up
	err = wizard.Run()
	fmt.Fprintln(os.Stderr, "\nThat was a scratch home, now deleted. Your own settings were not touched.")
	return err
}
