// Command errand runs errands in your own browser, with your own model.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"errand/config"
	"errand/hub/client"
)

type commands struct {
	Serve     serveCommand     `cmd:"" help:"Run the hub."`
	Run       runCommand       `cmd:"" help:"Run a task and show its steps. The exit status is 0 only when it is done."`
	Workflow  workflowCommand  `cmd:"" help:"List, run, export and import workflows."`
	Browser   browserCommand   `cmd:"" help:"Open a paired Chromium with a lasting profile of its own."`
	Extension extensionCommand `cmd:"" help:"Write the extension into a folder, with a one-time pairing in it."`
	Invite    inviteCommand    `cmd:"" help:"Add a person, and print the link with which they join."`
	Password  passwordCommand  `cmd:"" help:"Print a link that sets a new password: the way back in."`
	Backup    backupCommand    `cmd:"" help:"Write the hub's data to one file. The hub may be running."`
	Restore   restoreCommand   `cmd:"" help:"Make a backup the data of a hub that is not running."`
	MoveData  moveDataCommand  `cmd:"" help:"Move the rows from SQLite to PostgreSQL."`
	Eval      evalCommand      `cmd:"" help:"Score a model on browser tasks."`
	Doctor    doctorCommand    `cmd:"" help:"Test the hub, its browsers and each backend, and say what to mend."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	if len(os.Args) == 1 {
		os.Args = append(os.Args, "--help")
	}
	parsed := kong.Parse(&commands{}, kong.Name("errand"), kong.DefaultEnvars(config.EnvPrefix),
		kong.Description("Errand runs errands in your own browser, with your own model."),
		kong.BindTo(ctx, (*context.Context)(nil)))
	if err := parsed.Run(); err != nil {
		fmt.Fprintln(os.Stderr, "errand:", printable(err.Error()))
		os.Exit(1)
	}
}

func connect(flags config.Client) (*client.Client, error) {
	contact, err := flags.Contact()
	return client.New(contact), err
}
