package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"golang.org/x/term"

	"errand/agent/secret"
	"errand/hub/api"
	"errand/hub/client"
)

const longestInput = 16 << 10

type secretCommand struct {
	Remote
	List   listSecrets  `cmd:"" help:"List secrets, without their values."`
	Add    addSecret    `cmd:"" help:"Store a secret. Its value is asked for, or read from standard input."`
	Remove removeSecret `cmd:"" help:"Remove a secret."`
}

type listSecrets struct{}

func (listSecrets) Run(ctx context.Context, hub *client.Client, out Output) error {
	return printList(ctx, hub, out, "/secrets", "ID NAME PLACE ACCOUNT TOTP", func(stored secret.Secret) []any {
		return []any{stored.ID, stored.Name, cmp.Or(string(stored.Application), stored.Site), stored.Account, stored.TOTP}
	})
}

type addSecret struct {
	Name        string `arg:"" help:"What a workflow or a model calls it."`
	Application string `arg:"" help:"Where it may be typed, such as https://example.com/wiki/."`
	Account     string `env:"-" placeholder:"USER" help:"The user name that it goes with, or * for any."`
	TOTP        bool   `env:"-" name:"totp" help:"The value is the setup key of a second factor, whose codes are typed."`
	Replace     bool   `env:"-" help:"Replace a secret with that name, place and account."`
}

func (c addSecret) Run(ctx context.Context, hub *client.Client, out Output) error {
	value, err := readSecret()
	if err != nil {
		return fmt.Errorf("read the value: %w", err)
	}
	wish := api.NewSecret{Name: c.Name, Application: c.Application, Account: c.Account, Value: value, TOTP: c.TOTP, OnlyNew: !c.Replace}
	var stored secret.Secret
	err = hub.Do(ctx, http.MethodPost, "/secrets", wish, &stored)
	if refusal, is := errors.AsType[*client.Error](err); is && refusal.Status == http.StatusPreconditionFailed {
		return errors.New("a secret with that name is stored for that place and account; give --replace to replace it")
	}
	if err != nil {
		return err
	}
	return out.print(stored, "%s", stored.ID)
}

// readSecret takes no argument, which the shell's history and the list of processes would show.
func readSecret() (string, error) {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		value, err := io.ReadAll(io.LimitReader(os.Stdin, longestInput))
		return strings.TrimRight(string(value), "\r\n"), err
	}
	fmt.Fprint(os.Stderr, "Value: ")
	defer fmt.Fprintln(os.Stderr)
	value, err := term.ReadPassword(int(os.Stdin.Fd()))
	return string(value), err
}

type removeSecret struct {
	Name string `arg:"" help:"Its name or its id."`
}

func (c removeSecret) Run(ctx context.Context, hub *client.Client, out Output) error {
	stored, err := client.Pick(ctx, hub, "/secrets", "secret", c.Name, func(stored secret.Secret) (id, name string) { return stored.ID, stored.Name })
	if err != nil {
		return err
	}
	return remove(ctx, hub, out, "/secrets", stored.ID, "Secret %q is removed.", stored.Name)
}
