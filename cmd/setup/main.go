// Command setup is a wizard for the autoMode section of Claude Code's settings.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/command"
)

// version is set by the release build.
var version = "dev"

func main() {
	paceGC(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	code := command.Run(ctx, cli.NewEnv(os.Args[0], os.Stdin, os.Stdout, os.Stderr), version, os.Args[1:])
	stop()
	os.Exit(code)
}
