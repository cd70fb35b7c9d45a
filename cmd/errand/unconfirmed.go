package main

import (
	"errors"

	"errand/agent/tasks"
)

// unconfirmedStatus tells a script that simply running the command again could do a thing twice.
const unconfirmedStatus = 3

var errUnconfirmed = errors.New("the site may have taken what was sent")

// choiceFlag is the user's word on what is unconfirmed.
type choiceFlag struct {
	Unconfirmed tasks.Choice `env:"-" enum:",taken,again" default:"" placeholder:"taken|again" help:"What you found on the site: it has what was left unconfirmed, or that is to be sent again."`
}

func choicesFor(command string) string {
	return "Look there. Then run `" + command + "` with `--unconfirmed taken` if it has, or with `--unconfirmed again` to send it again."
}

// statusOf does not let a task that may have sent something pass for one that simply failed.
func statusOf(task tasks.Task) string {
	if task.Unconfirmed != nil && task.Status.Ended() {
		return tasks.CodeUnconfirmed
	}
	return string(task.Status)
}
