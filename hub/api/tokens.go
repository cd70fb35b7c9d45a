package api

import (
	"context"
	"net/http"
	"strings"
	"time"

	"errand/hub/auth"
	"errand/hub/store"
)

// Token is an API token, which has its owner's rights.
type Token struct {
	ID        string     `json:"id"`
	Name      string     `json:"name"`
	CreatedAt time.Time  `json:"created_at"`
	ExpiresAt *time.Time `json:"expires_at,omitempty"`
	Token     string     `json:"token,omitempty" doc:"Only in the reply that makes it."`
}

// NewToken makes an API token.
type NewToken struct {
	Name string `json:"name" maxLength:"80" pattern:"\\S" patternDescription:"not blank"`
	Days int    `json:"days,omitempty" minimum:"0" maximum:"3650" doc:"How long it lasts. 0 is until it is revoked."`
}

func tokenOf(held store.Credential, secret string) Token {
	return Token{ID: held.ID, Name: held.Name, CreatedAt: held.CreatedAt, ExpiresAt: held.ExpiresAt, Token: secret}
}

func (s *Server) mountTokens() {
	route(s, people, op(http.MethodGet, "/tokens", "listTokens", "List the caller's API tokens"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[List[Token]], error) {
			rows, err := s.Store.APITokens(ctx, caller.OwnerID)
			items := make([]Token, len(rows))
			for i, row := range rows {
				items[i] = tokenOf(row, "")
			}
			return list(items, err)
		})
	route(s, people, creates("/tokens", "createToken", "Make an API token"),
		func(ctx context.Context, caller auth.Caller, in *withBody[NewToken]) (*withBody[Token], error) {
			life := time.Duration(in.Body.Days) * 24 * time.Hour
			held, secret, err := s.Auth.NewAPIToken(ctx, caller.OwnerID, strings.TrimSpace(in.Body.Name), life)
			return reply(tokenOf(held, secret), err)
		})
	route(s, people, op(http.MethodDelete, "/tokens/{id}", "revokeToken", "Revoke an API token"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*nothing, error) {
			return nil, s.Store.DropCredential(ctx, caller.OwnerID, store.APIToken, in.ID)
		})
}
