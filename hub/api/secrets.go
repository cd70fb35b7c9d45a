package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"errand/agent/act"
	"errand/agent/secret"
	"errand/hub/auth"
	"errand/internal/site"
)

const shortestSecret, longestSecret = 3, 1000

// NewSecret stores a secret, in the place of any with its name. No route gives the value back.
type NewSecret struct {
	Name  string `json:"name" doc:"Up to 40 letters, digits, dots, dashes and underscores."`
	Site  string `json:"site" doc:"A host or an address."`
	Value string `json:"value" writeOnly:"true" doc:"3 to 1000 characters."`
}

var secretName = regexp.MustCompile(`^[\w.-]{1,40}$`)

func (s *Server) mountSecrets() {
	route(s, browsers, op(http.MethodGet, "/secrets", "listSecrets", "List the caller's secrets, without their values"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[List[secret.Secret]], error) {
			rules, err := s.Store.Rules(ctx, caller.OwnerID)
			return list(rules.Vault.Secrets, err)
		})
	save := creates("/secrets", "saveSecret", "Store a secret for a site")
	save.SkipValidateBody = true // a schema's complaint quotes the value, so saveSecret checks the fields itself
	route(s, browsers, save, s.saveSecret)
	route(s, browsers, op(http.MethodDelete, "/secrets/{id}", "removeSecret", "Delete a secret"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*nothing, error) {
			return nil, s.Store.RemoveSecret(ctx, caller.OwnerID, in.ID)
		})
}

func (s *Server) saveSecret(ctx context.Context, caller auth.Caller, in *withBody[NewSecret]) (*withBody[secret.Secret], error) {
	host, err := site.Entry(in.Body.Site)
	saved := secret.Secret{ID: act.NewID(), Name: strings.TrimSpace(in.Body.Name), Site: host, Value: in.Body.Value, CreatedAt: time.Now()}
	switch {
	case !secretName.MatchString(saved.Name):
		return nil, invalid("name", errors.New("use 1 to 40 letters, digits, dots, dashes and underscores, such as bank_password"))
	case err != nil:
		return nil, invalid("site", err)
	case site.Shared(host):
		return nil, invalid("site", fmt.Errorf("anybody can have a site below %s; name one", host))
	case utf8.RuneCountInString(strings.TrimSpace(saved.Value)) < shortestSecret || utf8.RuneCountInString(saved.Value) > longestSecret:
		return nil, invalid("value", fmt.Errorf("it must have %d to %d characters", shortestSecret, longestSecret))
	}
	if err := s.Store.SaveSecret(ctx, caller.OwnerID, saved); err != nil {
		return nil, err
	}
	return reply(saved, s.Memory.Scrub(ctx, caller.OwnerID))
}
