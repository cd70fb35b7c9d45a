package api

import (
	"context"
	"net/http"

	"errand/agent/gate"
	"errand/agent/limit"
	"errand/hub/auth"
	"errand/hub/store"
)

const grantsListed = 500

// Policy is a person's limits and site rules, with how they stand.
type Policy struct {
	gate.Policy
	Standings         []gate.Standing `json:"standings" doc:"The person's own limits, then each site's."`
	Careful           gate.SiteRule   `json:"careful" doc:"The careful profile, to copy for any site."`
	ForbidsAutomation []string        `json:"forbids_automation" doc:"The sites whose terms are known to."`
}

// PolicyEdit replaces the parts that it has. A site may be written as a host or as an address.
type PolicyEdit struct {
	Mode     *gate.Mode       `json:"mode,omitempty" enum:"assistive,supervised,autonomous" doc:"The mode in the caller's settings."`
	Timezone *string          `json:"timezone,omitempty" maxLength:"100"`
	Limits   *limit.Limits    `json:"limits,omitempty"`
	Allow    *[]string        `json:"allow,omitempty" maxItems:"5000"`
	Block    *[]string        `json:"block,omitempty" maxItems:"5000"`
	Sites    *[]gate.SiteRule `json:"sites,omitempty" maxItems:"500"`

	SecondOpinion *bool `json:"second_opinion,omitempty"`
}

func (edit PolicyEdit) applyTo(policy *gate.Policy) error {
	set(&policy.Timezone, edit.Timezone)
	set(&policy.Limits, edit.Limits)
	set(&policy.Allow, edit.Allow)
	set(&policy.Block, edit.Block)
	set(&policy.Sites, edit.Sites)
	set(&policy.SecondOpinion, edit.SecondOpinion)
	if err := policy.Tidy(); err != nil {
		return invalid("policy", err)
	}
	return nil
}

func (s *Server) mountPolicy() {
	route(s, browsers, op(http.MethodGet, "/policy", "getPolicy", "Get the caller's limits and site rules"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[Policy], error) {
			return reply(s.policy(ctx, caller.OwnerID))
		})
	route(s, browsers, op(http.MethodPatch, "/policy", "editPolicy", "Change the caller's mode, limits and site rules"), s.editPolicy)
	route(s, browsers, op(http.MethodGet, "/grants", "listGrants", "List what may happen without a question"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[List[store.TitledGrant]], error) {
			return list(s.Store.Grants(ctx, caller.OwnerID, grantsListed))
		})
	route(s, browsers, op(http.MethodDelete, "/grants/{id}", "revokeGrant", "Revoke a grant"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*nothing, error) {
			return nil, s.Store.RevokeGrant(ctx, caller.OwnerID, in.ID)
		})
}

func (s *Server) policy(ctx context.Context, ownerID string) (Policy, error) {
	rules, err := s.Store.Rules(ctx, ownerID)
	if err != nil {
		return Policy{}, err
	}
	standings, err := s.Gate.Standings(ctx, ownerID)
	return Policy{rules.Policy, standings, gate.Careful(""), gate.ForbidsAutomation}, err
}

func (s *Server) editPolicy(ctx context.Context, caller auth.Caller, in *withBody[PolicyEdit]) (*withBody[Policy], error) {
	if err := s.Store.ChangePolicy(ctx, caller.OwnerID, in.Body.applyTo); err != nil {
		return nil, err
	}
	if in.Body.Mode != nil {
		if err := s.Store.ChangeSettings(ctx, caller.OwnerID, SettingsEdit{Mode: in.Body.Mode}.applyTo); err != nil {
			return nil, err
		}
	}
	return reply(s.policy(ctx, caller.OwnerID))
}
