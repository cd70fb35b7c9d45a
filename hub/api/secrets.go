package api

import (
	"cmp"
	"context"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"errand/agent/act"
	"errand/agent/secret"
	"errand/agent/workflow"
	"errand/hub/auth"
	"errand/internal/site"
)

const (
	shortestSecret, longestSecret = 3, 1000
	longestAccount, longestPlace  = 200, 500
)

// NewSecret stores a secret, in the place of one with the same name, place and account. No route gives the value back.
type NewSecret struct {
	Name        string `json:"name" doc:"Up to 40 letters, digits, dots, dashes and underscores."`
	Site        string `json:"site,omitempty" doc:"A host, with those below it. An address also holds it to its scheme and port, and to its path if that ends in a slash."`
	Application string `json:"application,omitempty" doc:"In the place of a site: the one host, scheme, port and folder where it may be typed."`
	Account     string `json:"account,omitempty" doc:"The user name that it goes with, or * for any."`
	Value       string `json:"value" writeOnly:"true" doc:"3 to 1000 characters."`
	TOTP        bool   `json:"totp,omitempty" doc:"The value is the seed of a second factor, in base32. An otpauth:// address always is."`
	OnlyNew     bool   `json:"only_new,omitempty" doc:"Replace nothing: answer 412 if such a secret is stored already."`
}

var secretName = regexp.MustCompile(`^[\w.-]{1,40}$`)

func (s *Server) mountSecrets() {
	route(s, browsers, op(http.MethodGet, "/secrets", "listSecrets", "List the caller's secrets, without their values"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[List[secret.Secret]], error) {
			rules, err := s.Store.Rules(ctx, caller.OwnerID)
			return list(rules.Vault.Secrets, err)
		})
	route(s, browsers, op(http.MethodGet, "/workflows/{id}/secrets", "listWorkflowSecrets", "List the secrets that a workflow types"),
		ofWorkflow(s, func(ctx context.Context, saved workflow.Workflow) (*withBody[List[workflow.SecretNeed]], error) {
			rules, err := s.Store.Rules(ctx, saved.OwnerID)
			return list(saved.SecretNeeds(rules.Vault), err)
		}))
	save := creates("/secrets", "saveSecret", "Store a secret for an application and an account")
	save.SkipValidateBody = true // a schema's complaint quotes the value, so saveSecret checks the fields itself
	route(s, browsers, save, s.saveSecret)
	route(s, browsers, op(http.MethodDelete, "/secrets/{id}", "removeSecret", "Delete a secret"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*nothing, error) {
			return nil, s.Store.RemoveSecret(ctx, caller.OwnerID, in.ID)
		})
}

func (s *Server) saveSecret(ctx context.Context, caller auth.Caller, in *withBody[NewSecret]) (*withBody[secret.Secret], error) {
	saved, err := in.Body.checked()
	if err != nil {
		return nil, err
	}
	rules, err := s.Store.Rules(ctx, caller.OwnerID)
	if err != nil {
		return nil, err
	}
	if in.Body.OnlyNew && slices.ContainsFunc(rules.Vault.Secrets, saved.Replaces) {
		return nil, forProgram(refusal(http.StatusPreconditionFailed, secretStored.New()), "a secret with that name is stored for that place and account; leave out only_new to replace it")
	}
	if err := s.Store.SaveSecret(ctx, caller.OwnerID, saved); err != nil {
		return nil, err
	}
	return reply(saved, s.Memory.Scrub(ctx, caller.OwnerID))
}

func (n NewSecret) checked() (secret.Secret, error) {
	saved := secret.Secret{
		ID: act.NewID(), Name: strings.TrimSpace(n.Name), Account: strings.TrimSpace(n.Account), Value: n.Value, CreatedAt: time.Now(),
	}
	unfit := func(r rune) bool { return r == '{' || r == '}' || unicode.IsControl(r) }
	switch {
	case !secretName.MatchString(saved.Name):
		return saved, invalid("name", secretNameUnfit.New())
	case utf8.RuneCountInString(saved.Account) > longestAccount || strings.ContainsFunc(saved.Account, unfit):
		return saved, invalid("account", accountUnfit.New("limit", longestAccount))
	case utf8.RuneCountInString(strings.TrimSpace(saved.Value)) < shortestSecret || utf8.RuneCountInString(saved.Value) > longestSecret:
		return saved, invalid("value", secretLength.New("least", shortestSecret, "most", longestSecret))
	case n.Site != "" && n.Application != "":
		return saved, invalid("application", siteOrApplication.New())
	}
	if n.TOTP || secret.IsSeedAddress(n.Value) {
		seed, err := secret.ParseSeed(n.Value)
		if err != nil {
			return saved, invalid("value", err)
		}
		saved.TOTP = true
		saved.Value = seed.Address()
	}
	var err error
	saved.Site, saved.Application, err = n.place()
	if err != nil && n.Application != "" {
		return saved, invalid("application", err)
	} else if err != nil {
		return saved, invalid("site", err)
	}
	return saved, nil
}

func (n NewSecret) place() (host string, application secret.Application, err error) {
	if n.Application != "" {
		application, err = secret.ParseApplication(n.Application)
		if err != nil {
			return "", "", err
		}
	}
	host, err = site.Entry(cmp.Or(string(application), n.Site))
	if err != nil {
		return "", "", err
	}
	application = cmp.Or(application, secret.NarrowedBy(n.Site, host))
	switch {
	case site.Shared(host):
		err = siteShared.New("site", host)
	case len(application) > longestPlace:
		err = fieldLong.New("field", "application", "limit", longestPlace)
	}
	return host, application, err
}
