package main

import (
	"context"
	"fmt"
	"net/http"

	"errand/hub/api"
	"errand/hub/auth"
	"errand/hub/client"
)

type inviteCommand struct {
	Remote
	Name  string `arg:"" help:"What the person is called."`
	Admin bool   `help:"Let them manage backends and people."`
}

func (c inviteCommand) Run(ctx context.Context, hub *client.Client) error {
	var invitation api.Invitation
	if err := hub.Do(ctx, http.MethodPost, "/people", api.NewPerson{Name: c.Name, Admin: c.Admin}, &invitation); err != nil {
		return err
	}
	return c.print(invitation, "%s", linkInWords(invitation.Name, invitation.Link))
}

type passwordCommand struct {
	Remote
	Name string `arg:"" optional:"" help:"Whose password. Default: the first admin's."`
}

func (c passwordCommand) Run(ctx context.Context, hub *client.Client) error {
	person, err := pickPerson(ctx, hub, c.Name)
	if err != nil {
		return err
	}
	var link auth.Link
	if err := hub.Do(ctx, http.MethodPost, "/people/"+person.ID+"/link", nil, &link); err != nil {
		return err
	}
	return c.print(link, "%s", linkInWords(person.Name, link))
}

// pickPerson returns the person with that name, or else the caller.
func pickPerson(ctx context.Context, hub *client.Client, name string) (person api.Person, err error) {
	if name == "" {
		err = hub.Do(ctx, http.MethodGet, "/me", nil, &person)
		return person, err
	}
	return client.Pick(ctx, hub, "/people", "person", name, func(person api.Person) (id, name string) { return person.ID, person.Name })
}

func linkInWords(name string, link auth.Link) string {
	return fmt.Sprintf("With this link, %q chooses a password. It works once, until %s:\n\n  %s\n",
		name, link.ExpiresAt.Local().Format("2 Jan 15:04"), link.URL)
}
