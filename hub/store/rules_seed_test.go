package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/secret"
)

func TestACodeIsClaimedOnce(t *testing.T) {
	s, ctx := openIn(t, t.TempDir()), t.Context()
	hub, err := s.EnsureHub(ctx)
	require.NoError(t, err)
	require.NoError(t, s.SaveSecret(ctx, hub.OwnerID, secret.Secret{ID: "id", Name: "code", Site: "a.test", TOTP: true, Value: "seed"}))
	rules, err := s.Rules(ctx, hub.OwnerID)
	require.NoError(t, err)
	assert.Equal(t, []any{true, "seed"}, []any{rules.Vault.Secrets[0].TOTP, rules.Vault.Secrets[0].Value})

	var claims []bool
	for _, seconds := range []int64{60, 60, 30, 90} {
		claimed, err := s.ClaimCode(ctx, hub.OwnerID, "id", time.Unix(seconds, 0))
		require.NoError(t, err)
		claims = append(claims, claimed)
	}
	assert.Equal(t, []bool{true, false, false, true}, claims)
}
