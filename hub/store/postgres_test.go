//go:build postgres

package store

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/hub/store/storetest"
)

func inPostgres(t *testing.T) Location {
	dir := t.TempDir()
	return Location{Dir: dir, URL: storetest.Postgres(t, dir)}
}

// cutOff ends the store's writing connection from the server's side, as a restart of the server does.
func cutOff(t *testing.T, s *Store) {
	t.Helper()
	var process int
	require.NoError(t, s.writer.Raw("SELECT pg_backend_pid()").Scan(&process).Error)
	require.NoError(t, s.reader.Exec("SELECT pg_terminate_backend(?, 60000)", process).Error)
	_ = s.writer.Exec("SELECT 1") // this is how the pool finds out
}

func TestOneHubWritesToADatabase(t *testing.T) {
	t.Parallel()
	here := inPostgres(t)
	elsewhere := Location{Dir: t.TempDir(), URL: here.URL}
	first := openAt(t, here)
	_, err := elsewhere.Open(t.Context())
	require.ErrorContains(t, err, "another hub is running on it")

	cutOff(t, first)
	_, err = first.AddUser(t.Context(), "Ada", false)
	require.NoError(t, err, "the hub connects again by itself")

	cutOff(t, first)
	second := openAt(t, elsewhere)
	_, err = first.AddUser(t.Context(), "Bo", false)
	require.ErrorIs(t, err, errClaimed, "it wrote beside the hub that took its place")
	_, err = second.AddUser(t.Context(), "Bo", false)
	assert.NoError(t, err)
}

func TestNoErrorHoldsTheDatabasesPassword(t *testing.T) {
	t.Parallel()
	at := inPostgres(t)
	_, server, _ := strings.Cut(at.URL, "@")
	for address, complaint := range map[string]string{
		"postgres://errand:hunter2@" + server:                      "password authentication failed",
		"postgres://errand@" + server + "&password=hunter2&port=x": "does not accept this address",
	} {
		_, err := Location{Dir: at.Dir, URL: address}.Open(t.Context())
		require.ErrorContains(t, err, complaint)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}
