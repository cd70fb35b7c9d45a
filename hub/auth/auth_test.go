package auth

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/hub/store"
)

func TestSecretsExpire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx := t.Context()
		rows, err := store.Open(ctx, t.TempDir())
		require.NoError(t, err)
		defer rows.Close()
		hub, err := rows.EnsureHub(ctx)
		require.NoError(t, err)
		a := &Auth{Store: rows}
		secretOf := func(link string) string { return link[strings.Index(link, "=")+1:] }

		// Each makes a secret, and returns a use of it.
		for life, makeOne := range map[time.Duration]func() func() error{
			CodeLife: func() func() error {
				pairing, err := a.NewPairing(ctx, hub.OwnerID, "", "", CodeLife)
				require.NoError(t, err)
				return func() error { _, _, err := a.Redeem(ctx, "", Redemption{Secret: secretOf(pairing.Code)}); return err }
			},
			SetupLife: func() func() error {
				link, err := a.NewLink(ctx, hub.OwnerID, "", SetupLife)
				require.NoError(t, err)
				return func() error { _, err := a.SetUp(ctx, "", secretOf(link.URL), "", "a password"); return err }
			},
			LoginLife: func() func() error {
				cookie, err := a.newLogin(ctx, hub.OwnerID)
				require.NoError(t, err)
				return func() error { _, err := a.ByLogin(ctx, "", cookie); return err }
			},
			48 * time.Hour: func() func() error {
				_, token, err := a.NewAPIToken(ctx, hub.OwnerID, "script", 48*time.Hour)
				require.NoError(t, err)
				return func() error { _, err := a.ByToken(ctx, "", token); return err }
			},
		} {
			use := makeOne()
			time.Sleep(life - time.Second)
			assert.NoError(t, use(), "within %s", life)
			use = makeOne()
			time.Sleep(life + time.Second)
			assert.ErrorIs(t, use(), ErrRefused, "after %s", life)
		}
	})
}

func TestFailuresAreForgivenAndTheirCountIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var failures throttle
		for range freeFailures {
			require.ErrorIs(t, failures.fail(t.Context(), "one"), ErrRefused)
		}
		began := time.Now()
		require.ErrorIs(t, failures.fail(t.Context(), "one"), ErrSlowDown)
		assert.Equal(t, failurePause, time.Since(began))
		time.Sleep(forgiveEvery)
		require.ErrorIs(t, failures.fail(t.Context(), "one"), ErrRefused)

		for i := range maxAddresses + 100 {
			failures.spend(fmt.Sprint(i))
		}
		assert.LessOrEqual(t, len(failures.allowance), maxAddresses+1)
	})
}
