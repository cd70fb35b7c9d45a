package store

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/secret"
)

func TestAPersonWithNoRoomForASecretCanStillReplaceOne(t *testing.T) {
	s, ctx := openIn(t, t.TempDir()), t.Context()
	hub, err := s.EnsureHub(ctx)
	require.NoError(t, err)
	rows := make([]secretRow, MaxSecrets)
	for i := range rows {
		rows[i] = secretRow{OwnerID: hub.OwnerID, Secret: secret.Secret{ID: strconv.Itoa(i), Name: "word" + strconv.Itoa(i), Site: "a.test"}}
		rows[i].Sealed = s.key.seal(rows[i].binding(), "plum-stone-42")
	}
	require.NoError(t, s.writer.Create(&rows).Error)

	assert.ErrorContains(t, s.SaveSecret(ctx, hub.OwnerID, secret.Secret{ID: "new", Name: "other", Site: "a.test", Value: "fig"}), strconv.Itoa(MaxSecrets))
	assert.NoError(t, s.SaveSecret(ctx, hub.OwnerID, secret.Secret{ID: "new", Name: "word0", Site: "a.test", Value: "fig"}))
}
