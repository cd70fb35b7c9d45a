package store

import (
	"cmp"
	"context"
	"time"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/tasks"
)

// Backends belong to the hub, so everybody's tasks can use them. Their rows' owner is the first admin.
type backendRow struct {
	tasks.Backend
	SealedKey []byte
}

func (backendRow) TableName() string { return "backends" }

func (s *Store) unsealed(row backendRow) tasks.Backend {
	row.APIKey = s.key.open(row.ID, row.SealedKey)
	return row.Backend
}

// Backend returns a backend, with its key.
func (s *Store) Backend(ctx context.Context, id string) (tasks.Backend, error) {
	return s.backends.get(id, func() (tasks.Backend, error) {
		row, err := findBackend(s.read(ctx), id)
		return s.unsealed(row), err
	})
}

func findBackend(db *gorm.DB, id string) (backendRow, error) {
	return withID[backendRow](db, "backend", id)
}

// Backends lists the backends, oldest first.
func (s *Store) Backends(ctx context.Context) ([]tasks.Backend, error) {
	rows, err := all[backendRow](s.read(ctx).Order("id"))
	backends := make([]tasks.Backend, len(rows))
	for i, row := range rows {
		backends[i] = s.unsealed(row)
	}
	return backends, err
}

// AddBackend stores a new backend. It becomes the hub's default if there is none.
func (s *Store) AddBackend(ctx context.Context, backend *tasks.Backend) error {
	return s.writeForAll(ctx, func(tx *gorm.DB) error {
		hub, err := theHub(tx)
		if err != nil {
			return err
		}
		backend.ID, backend.OwnerID, backend.CreatedAt = act.NewID(), hub.OwnerID, time.Now()
		if err := tx.Create(&backendRow{*backend, s.key.seal(backend.ID, backend.APIKey)}).Error; err != nil {
			return err
		}
		hub.Roles.Acting = cmp.Or(hub.Roles.Acting, backend.ID)
		return tx.Save(&hub).Error
	}, BackendList, SettingsList)
}

// ChangeBackend applies a change to a backend, and returns the result.
func (s *Store) ChangeBackend(ctx context.Context, id string, change func(*tasks.Backend) error) (backend tasks.Backend, err error) {
	err = s.writeForAll(ctx, func(tx *gorm.DB) error {
		row, err := findBackend(tx, id)
		if err != nil {
			return err
		}
		backend = s.unsealed(row)
		before := backend.APIKey
		if err := change(&backend); err != nil {
			return err
		}
		row.Backend = backend
		if backend.APIKey != before { // a value that a mislaid key sealed is kept for its return
			row.SealedKey = s.key.seal(id, backend.APIKey)
		}
		return tx.Save(&row).Error
	}, BackendList)
	return backend, err
}

// RemoveBackend removes a backend and takes it out of everybody's roles. No other takes its place unasked, since that
// one might be hosted.
func (s *Store) RemoveBackend(ctx context.Context, id string) error {
	return s.writeForAll(ctx, func(tx *gorm.DB) error {
		if err := touched(tx.Where("id = ?", id).Delete(&backendRow{}), "backend", id); err != nil {
			return err
		}
		choosers, err := all[User](tx.Where("own_roles IS NOT NULL"))
		if err != nil {
			return err
		}
		for _, user := range choosers {
			user.OwnRoles = new(user.OwnRoles.without(id))
			if err := tx.Select("own_roles").Updates(&user).Error; err != nil {
				return err
			}
		}
		return changeHubRoles(tx, func(roles Roles) Roles { return roles.without(id) })
	}, BackendList, SettingsList)
}
