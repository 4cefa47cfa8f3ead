// Command setup is a wizard for the autoMode section of Claude Code's settings.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/command"
)

// version is set by the release build.
var version = "dev"

func main() {
	debug.SetGCPercent(300) // a short run with a small heap gains little from collecting
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	code := command.Run(ctx, cli.NewEnv(os.Args[0], os.Stdin, os.Stdout, os.Stderr), version, os.Args[1:])
	stop()
	os.Exit(code)
}
