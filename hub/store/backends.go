package store

import (
	"cmp"
	"context"
	"time"

	"gorm.io/gorm"

	"errand/agent"
	"errand/agent/act"
)

type backendRow struct {
	agent.Backend
	SealedKey []byte
}

func (backendRow) TableName() string { return "backends" }

func (s *Store) unsealed(row backendRow) agent.Backend {
	row.APIKey = s.key.open(row.ID, row.SealedKey)
	return row.Backend
}

// Backend returns a backend, with its key.
func (s *Store) Backend(ctx context.Context, ownerID, id string) (agent.Backend, error) {
	row, err := one[backendRow](s.read(ctx), "backend", ownerID, id)
	return s.unsealed(row), err
}

// Backends lists a person's backends, oldest first.
func (s *Store) Backends(ctx context.Context, ownerID string) ([]agent.Backend, error) {
	rows, err := all[backendRow](owned(s.read(ctx), ownerID).Order("id"))
	backends := make([]agent.Backend, len(rows))
	for i, row := range rows {
		backends[i] = s.unsealed(row)
	}
	return backends, err
}

// AddBackend stores a new backend. It becomes the default if there is none.
func (s *Store) AddBackend(ctx context.Context, backend *agent.Backend) error {
	backend.ID, backend.CreatedAt = act.NewID(), time.Now()
	return s.changeBackends(ctx, backend.OwnerID, func(tx *gorm.DB) error {
		if err := tx.Create(&backendRow{*backend, s.key.seal(backend.ID, backend.APIKey)}).Error; err != nil {
			return err
		}
		return changeSettings(tx, backend.OwnerID, func(settings *agent.Settings) {
			settings.ActingBackendID = cmp.Or(settings.ActingBackendID, backend.ID)
		})
	})
}

// ChangeBackend applies a change to a backend, and returns the result.
func (s *Store) ChangeBackend(ctx context.Context, ownerID, id string, change func(*agent.Backend) error) (backend agent.Backend, err error) {
	err = s.changeBackends(ctx, ownerID, func(tx *gorm.DB) error {
		row, err := one[backendRow](tx, "backend", ownerID, id)
		if err != nil {
			return err
		}
		backend = s.unsealed(row)
		before := backend.APIKey
		if err := change(&backend); err != nil {
			return err
		}
		if row.Backend = backend; backend.APIKey != before { // a value that a mislaid key sealed is kept for its return
			row.SealedKey = s.key.seal(id, backend.APIKey)
		}
		return tx.Save(&row).Error
	})
	return backend, err
}

// RemoveBackend removes a backend and takes it out of every role. No other takes its place unasked, since that one
// might be hosted.
func (s *Store) RemoveBackend(ctx context.Context, ownerID, id string) error {
	return s.changeBackends(ctx, ownerID, func(tx *gorm.DB) error {
		if err := touched(owned(tx, ownerID).Where("id = ?", id).Delete(&backendRow{}), "backend", id); err != nil {
			return err
		}
		return changeSettings(tx, ownerID, func(settings *agent.Settings) { settings.Forget(id) })
	})
}

func (s *Store) changeBackends(ctx context.Context, ownerID string, change func(tx *gorm.DB) error) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		if err := change(tx); err != nil {
			return err
		}
		return listChanged(tx, ownerID, BackendList)
	})
}
