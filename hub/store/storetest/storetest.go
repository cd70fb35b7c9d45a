// Package storetest lets one test run on either database. Under .ci/postgres it is PostgreSQL, and otherwise SQLite.
package storetest

import (
	"crypto/sha256"
	"fmt"
	"os"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

const serverVariable = "ERRAND_TEST_POSTGRES"

// Database returns the --database of a data folder, which is empty for SQLite.
func Database(t testing.TB, dir string) string {
	t.Helper()
	if os.Getenv(serverVariable) == "" {
		return ""
	}
	return Postgres(t, dir)
}

// Postgres returns the address of a schema of the folder's own, on a server that is thrown away after the tests.
func Postgres(t testing.TB, dir string) string {
	t.Helper()
	server := os.Getenv(serverVariable)
	require.NotEmpty(t, server, "run this test under .ci/postgres")
	conn, err := pgx.Connect(t.Context(), server)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	schema := fmt.Sprintf("test_%.12x", sha256.Sum256([]byte(dir)))
	_, err = conn.Exec(t.Context(), "CREATE SCHEMA IF NOT EXISTS "+schema)
	require.NoError(t, err)
	return server + "&search_path=" + schema
}
