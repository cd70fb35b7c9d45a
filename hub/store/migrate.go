package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"testing/fstest"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

var sqliteTypes = strings.NewReplacer(
	"{{blob}}", "BLOB",
	"{{time}}", "DATETIME",
	"{{serial}}", "INTEGER PRIMARY KEY AUTOINCREMENT",
)

func migrate(ctx context.Context, db *sql.DB) error {
	entries, err := fs.ReadDir(migrations, "migrations")
	if err != nil {
		return err
	}
	inDialect := fstest.MapFS{}
	for _, entry := range entries {
		text, err := migrations.ReadFile("migrations/" + entry.Name())
		if err != nil {
			return err
		}
		inDialect[entry.Name()] = &fstest.MapFile{Data: []byte(sqliteTypes.Replace(string(text)))}
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, inDialect)
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return fmt.Errorf("it has format %d, and this Errand knows only up to %d; update Errand", stored, known)
	}
	_, err = provider.Up(ctx)
	return err
}
