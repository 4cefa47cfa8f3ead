// Command setup is a wizard for the autoMode section of Claude Code's settings.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"automode-setup/cmd/setup/form"
)

// version is set by the release build.
var version = "dev"

const (
	exitFailed    = 1
	exitUsage     = 2
	exitCancelled = 130
)

// usageError is a mistake on the command line.
type usageError struct{ error }

func usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported fails a command that has already said why.
var errReported = errors.New("reported")

func main() { os.Exit(run()) }

func run() int {
	debug.SetGCPercent(300) // a short run with a small heap gains little from collecting
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	a := &app{ctx: ctx, streams: newStreams()}
	command, err := a.commands().ExecuteC()
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, form.ErrCancelled) || errors.Is(err, context.Canceled):
		a.say("Cancelled. Nothing was written.")
		return exitCancelled
	case misused:
		a.say("error: %v\nRun '%s --help' for usage.", err, command.CommandPath())
		return exitUsage
	case !errors.Is(err, errReported):
		a.say("error: %v", err)
	}
	return exitFailed
}
