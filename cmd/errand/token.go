package main

import (
	"context"
	"net/http"

	"errand/hub/api"
	"errand/hub/client"
)

type tokenCommand struct {
	Remote
	List   listTokens  `cmd:"" help:"List your API tokens."`
	Create createToken `cmd:"" help:"Make an API token with your rights, and print it. It is never shown again."`
	Revoke revokeToken `cmd:"" help:"Revoke an API token."`
}

type listTokens struct{}

func (listTokens) Run(ctx context.Context, hub *client.Client, out Output) error {
	return printList(ctx, hub, out, "/tokens", "ID NAME MADE EXPIRES", func(token api.Token) []any {
		return []any{token.ID, token.Name, token.CreatedAt, token.ExpiresAt}
	})
}

type createToken struct {
	Name string `arg:"" help:"What it is for."`
	Days int    `env:"-" placeholder:"N" help:"How long it lasts. Default: until it is revoked."`
}

func (c createToken) Run(ctx context.Context, hub *client.Client, out Output) error {
	var token api.Token
	if err := hub.Do(ctx, http.MethodPost, "/tokens", api.NewToken{Name: c.Name, Days: c.Days}, &token); err != nil {
		return err
	}
	return out.print(token, "%s", token.Token)
}

type revokeToken struct {
	Name string `arg:"" help:"Its name or its id."`
}

func (c revokeToken) Run(ctx context.Context, hub *client.Client, out Output) error {
	token, err := client.Pick(ctx, hub, "/tokens", "token", c.Name, func(token api.Token) (id, name string) { return token.ID, token.Name })
	if err != nil {
		return err
	}
	return remove(ctx, hub, out, "/tokens", token.ID, "Token %q is revoked.", token.Name)
}
