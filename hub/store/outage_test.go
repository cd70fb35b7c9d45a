package store

import (
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
)

func TestAPostgreSQLThatIsAwayIsAnOutage(t *testing.T) {
	notPostgres := httptest.NewServer(nil)
	defer notPostgres.Close()
	_, err := Location{Dir: t.TempDir(), URL: "postgres://errand@" + notPostgres.Listener.Addr().String() + "/errand?connect_timeout=1"}.Open(t.Context())
	assert.Equal(t, unavailable.New(), new(Store).Outage(err), err)
}

func TestAFullDatabaseSaysSoAndRecovers(t *testing.T) {
	s, err := Open(t.Context(), t.TempDir())
	require.NoError(t, err)
	defer s.Close()
	hub, err := s.EnsureHub(t.Context())
	require.NoError(t, err)
	action := act.Action{ID: act.NewID(), OwnerID: hub.OwnerID}
	picture := act.NewFile(hub.OwnerID, act.Screenshot, "large.jpg", "image/jpeg", make([]byte, 1<<20))

	require.NoError(t, s.writer.Exec("PRAGMA max_page_count = 1").Error) // which means: no more pages than it has
	assert.Equal(t, diskFull.New(), s.Outage(s.SaveAction(t.Context(), &action, picture)))
	half, err := s.FindAction(t.Context(), hub.OwnerID, action.ID)
	require.NoError(t, err)
	assert.Nil(t, half)

	require.NoError(t, s.writer.Exec("PRAGMA max_page_count = 1000000").Error)
	require.NoError(t, s.SaveAction(t.Context(), &action, picture))
	again := s.SaveAction(t.Context(), &action, picture)
	require.Error(t, again)
	assert.Empty(t, s.Outage(again), "a broken constraint does not pass by waiting")
}
