// Command errand runs errands in your own browser, with your own model.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"errand/config"
	"errand/hub/client"
)

const usageStatus = 2

type commands struct {
	Config      string           `type:"path" placeholder:"FILE" help:"A TOML file of flags. Default: errand.toml in the data folder."`
	ShowVersion kong.VersionFlag `name:"version" env:"-" hidden:""`

	Serve      serveCommand      `cmd:"" help:"Run the hub."`
	Run        runCommand        `cmd:"" help:"Run a task and show its steps. The exit status is 0 only when it is done."`
	Task       taskCommand       `cmd:"" help:"List, show, follow and stop tasks."`
	Approval   approvalCommand   `cmd:"" help:"List and answer what waits for you."`
	Workflow   workflowCommand   `cmd:"" help:"List, run, keep, export and import workflows."`
	Batch      batchCommand      `cmd:"" help:"List, pause, resume and rerun the runs of a workflow for a table."`
	Schedule   scheduleCommand   `cmd:"" help:"List, add, run and pause schedules and watches."`
	File       fileCommand       `cmd:"" help:"List, get and remove the files that workflows append to."`
	Memory     memoryCommand     `cmd:"" help:"Search, add, export and import memories."`
	Secret     secretCommand     `cmd:"" help:"List, add and remove passwords and the seeds of second factors."`
	Browser    browserCommand    `cmd:"" help:"Open a paired Chromium, or list, rename and revoke browsers."`
	Pair       pairCommand       `cmd:"" help:"Print a one-time code to paste into the extension."`
	Extension  extensionCommand  `cmd:"" help:"Write the extension into a folder, with a one-time pairing in it."`
	Backend    backendCommand    `cmd:"" help:"List, add, test and choose model servers."`
	MCP        mcpCommand        `cmd:"" name:"mcp" help:"Serve the hub's tools to an MCP client, over standard input and output."`
	Token      tokenCommand      `cmd:"" help:"List, create and revoke API tokens."`
	Invite     inviteCommand     `cmd:"" help:"Add a person, and print the link with which they join."`
	Password   passwordCommand   `cmd:"" help:"Print a link that sets a new password: the way back in."`
	Autostart  autostartCommand  `cmd:"" help:"Start the hub whenever you log in, or no longer."`
	Backup     backupCommand     `cmd:"" help:"Write the hub's data to one file. The hub may be running."`
	Restore    restoreCommand    `cmd:"" help:"Make a backup the data of a hub that is not running."`
	MoveData   moveDataCommand   `cmd:"" help:"Move the rows from SQLite to PostgreSQL."`
	Eval       evalCommand       `cmd:"" help:"Score a model on browser tasks."`
	Doctor     doctorCommand     `cmd:"" help:"Test the hub, its browsers and each backend, and say what to fix."`
	Health     healthCommand     `cmd:"" help:"Ask whether the hub is up. The exit status is 0 only when it is."`
	Completion completionCommand `cmd:"" help:"Print the script that completes commands in a shell."`
	Complete   completeCommand   `cmd:"" hidden:""`
	Version    versionCommand    `cmd:"" help:"Print the version."`

	file *config.File
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	if len(os.Args) == 1 {
		os.Args = append(os.Args, "--help")
	}
	var all commands
	parsed, err := all.parser(ctx).Parse(os.Args[1:])
	status := usageStatus
	if err == nil {
		status, err = 1, parsed.Run()
	}
	if errors.Is(err, errUnconfirmed) {
		status = unconfirmedStatus
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "errand:", printable(all.file.Blame(err).Error()))
		os.Exit(status)
	}
}

func (c *commands) parser(ctx context.Context) *kong.Kong {
	return kong.Must(c, kong.Name("errand"), kong.DefaultEnvars(config.EnvPrefix),
		kong.Description("Errand runs errands in your own browser, with your own model."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}), kong.PostBuild(addExamples),
		kong.Vars{
			"version": thisBuild().String(), "modes": ",assistive,supervised,autonomous",
			"memoryTypes": "preference, extracted_data, page_summary, workflow_learning, conversation",
		},
		kong.BindTo(ctx, (*context.Context)(nil)))
}

// BeforeResolve reads the config file, for the commands that have a data folder.
func (c *commands) BeforeResolve(parsed *kong.Context) (err error) {
	given := map[string]string{}
	for _, flag := range parsed.Flags() {
		given[flag.Name], _ = parsed.FlagValue(flag).(string)
	}
	dir, hasFolder := given["data-dir"]
	if !hasFolder {
		return nil
	}
	if c.file, err = config.FindFile(given["config"], config.Folder{DataDir: dir}); err != nil {
		return err
	}
	parsed.AddResolver(kong.ResolverFunc(c.file.Resolve))
	return c.file.Check(parsed.Model)
}

func connect(flags config.Client) (*client.Client, error) {
	contact, err := flags.Contact()
	return client.New(contact), err
}
