package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"math"
	"strings"
	"testing/fstest"

	"github.com/pressly/goose/v3"
	"gorm.io/gorm"

	"errand/hub/store/migrations"
)

//go:embed migrations/*.sql
var sqlMigrations embed.FS

// A database's format is the number of its last migration.
const latestFormat = math.MaxInt64

// spelling turns the migrations into one database's SQL.
type spelling struct {
	dialect goose.Dialect
	words   []string // pairs of what a migration says, and what takes its place
}

func migrator(db database, connection *gorm.DB) (*goose.Provider, error) {
	entries, err := fs.ReadDir(sqlMigrations, "migrations")
	if err != nil {
		return nil, err
	}
	spelt, spell := fstest.MapFS{}, strings.NewReplacer(db.spelling().words...)
	for _, entry := range entries {
		text, err := sqlMigrations.ReadFile("migrations/" + entry.Name())
		if err != nil {
			return nil, err
		}
		spelt[entry.Name()] = &fstest.MapFile{Data: []byte(spell.Replace(string(text)))}
	}
	pool, err := connection.DB()
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(db.spelling().dialect, pool, spelt, goose.WithGoMigrations(migrations.TypedTexts(), migrations.WithoutTokens()))
}

// migrate brings a database up to a format. It leaves alone one that a later Errand has written.
func migrate(ctx context.Context, db database, writer *gorm.DB, format int64) error {
	provider, err := migrator(db, writer)
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if format != latestFormat {
		stored = max(stored, format)
	}
	if stored > known {
		return fmt.Errorf("it has format %d, and this Errand knows only up to %d; update Errand, or restore a backup from before the update", stored, known)
	}
	_, err = provider.UpTo(ctx, format)
	return err
}
