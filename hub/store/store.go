// Package store keeps the hub's rows, and holds its only SQL. A write is durable when its method returns, and watchers
// hear of it only then.
package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm"

	"errand/agent/tasks"
	"errand/internal/wake"
)

// ErrConflict is wrapped by an error that says which rule a write would break.
var ErrConflict = errors.New("conflict")

// Store is the database.
type Store struct {
	// Feed is woken, by owner, after each write.
	Feed wake.Group

	writer, reader *gorm.DB
	key            *key
	rules          rulesCache
	commits        committer
	changed        changedConversations
	settings       memo[tasks.Settings] // by owner; these two change only through writeForAll
	backends       memo[tasks.Backend]
}

// Close closes the database.
func (s *Store) Close() error {
	var failures []error
	for _, db := range []*gorm.DB{s.reader, s.writer} {
		if db == nil {
			continue
		}
		pool, err := db.DB()
		if err == nil {
			err = pool.Close()
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// write runs a transaction, which a caller that has gone away does not interrupt, and wakes the owner's watchers.
func (s *Store) write(ctx context.Context, ownerID string, change func(tx *gorm.DB) error) error {
	if err := s.commits.run(s.writer.WithContext(context.WithoutCancel(ctx)), change); err != nil {
		return err
	}
	s.Feed.Wake(ownerID)
	return nil
}

// writeList is write for a change to one of the owner's lists, which it announces.
func (s *Store) writeList(ctx context.Context, ownerID, list string, change func(tx *gorm.DB) error) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		if err := change(tx); err != nil {
			return err
		}
		return listChanged(tx, ownerID, list)
	})
}

// read is not interrupted either: queries are short, and the driver drops a connection whose query is cancelled.
func (s *Store) read(ctx context.Context) *gorm.DB {
	return s.reader.WithContext(context.WithoutCancel(ctx))
}

func owned(db *gorm.DB, ownerID string) *gorm.DB {
	return db.Where("owner_id = ?", ownerID)
}

// one returns the owner's row with that id, or an error that names the kind of row and wraps tasks.ErrNotFound.
func one[Row any](db *gorm.DB, kind, ownerID, id string) (Row, error) {
	return withID[Row](owned(db, ownerID), kind, id)
}

// withID is one, for a row that is no person's alone.
func withID[Row any](db *gorm.DB, kind, id string) (row Row, err error) {
	err = db.Where("id = ?", id).Take(&row).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		err = notFound(kind, id)
	}
	return row, err
}

// removeOne deletes the owner's row with that id, or fails as one does.
func removeOne[Row any](tx *gorm.DB, kind, ownerID, id string) error {
	return touched(owned(tx, ownerID).Where("id = ?", id).Delete(new(Row)), kind, id)
}

func unexpired(db *gorm.DB) *gorm.DB {
	return db.Where("expires_at IS NULL OR expires_at > ?", time.Now().UTC())
}

func notFound(kind, id string) error {
	return fmt.Errorf("%s %.60q was %w", kind, id, tasks.ErrNotFound)
}

// touched turns a write that matched no row into a not-found error.
func touched(result *gorm.DB, kind, id string) error {
	if result.Error == nil && result.RowsAffected == 0 {
		return notFound(kind, id)
	}
	return result.Error
}

func all[Row any](query *gorm.DB) ([]Row, error) {
	rows := []Row{}
	err := query.Find(&rows).Error
	return rows, err
}

// Window is a page of a list that runs from the newest row back.
type Window struct {
	Before string // from the last row of the page before
	Limit  int
}

func (w Window) over(query *gorm.DB, column string) *gorm.DB {
	if w.Before != "" {
		query = query.Where(column+" < ?", w.Before)
	}
	return query.Order(column + " DESC").Limit(w.Limit)
}

// ownedAmong is owned, for a query that another column leads to its few rows. SQLite has no statistics to choose by, and
// might walk the owner's index through all of theirs.
func ownedAmong(db *gorm.DB, ownerID string) *gorm.DB {
	return db.Where(unindexed("owner_id")+" = ?", ownerID)
}

// unindexed writes a text column so that no index is chosen for its sake.
func unindexed(column string) string { return "(" + column + " || '')" }
