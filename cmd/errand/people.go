package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"errand/config"
	"errand/hub/api"
	"errand/hub/auth"
	"errand/hub/client"
)

type inviteCommand struct {
	config.Client
	Name  string `arg:"" help:"What the person is called."`
	Admin bool   `help:"Let them manage backends and people."`
}

func (c inviteCommand) Run(ctx context.Context) error {
	hub, err := connect(c.Client)
	if err != nil {
		return err
	}
	var invitation api.Invitation
	if err := hub.Do(ctx, http.MethodPost, "/people", api.NewPerson{Name: c.Name, Admin: c.Admin}, &invitation); err != nil {
		return err
	}
	printLink(invitation.Name, invitation.Link)
	return nil
}

type passwordCommand struct {
	config.Client
	Name string `arg:"" optional:"" help:"Whose password. Default: the first admin's."`
}

func (c passwordCommand) Run(ctx context.Context) error {
	hub, err := connect(c.Client)
	if err != nil {
		return err
	}
	person, err := pickPerson(ctx, hub, c.Name)
	if err != nil {
		return err
	}
	var link auth.Link
	if err := hub.Do(ctx, http.MethodPost, "/people/"+person.ID+"/link", nil, &link); err != nil {
		return err
	}
	printLink(person.Name, link)
	return nil
}

// pickPerson returns the person with that name, or else the caller.
func pickPerson(ctx context.Context, hub *client.Client, name string) (person api.Person, err error) {
	if name == "" {
		err = hub.Do(ctx, http.MethodGet, "/me", nil, &person)
		return person, err
	}
	people, err := client.List[api.Person](ctx, hub, "/people")
	if err != nil {
		return person, err
	}
	var names []string
	for _, person := range people {
		if strings.EqualFold(person.Name, name) {
			return person, nil
		}
		names = append(names, person.Name)
	}
	return person, fmt.Errorf("nobody is called %q; there are %q", name, names)
}

func printLink(name string, link auth.Link) {
	fmt.Printf("With this link, %q chooses a password. It works once, until %s:\n\n  %s\n\n",
		name, link.ExpiresAt.Local().Format("2 Jan 15:04"), printable(link.URL))
}
