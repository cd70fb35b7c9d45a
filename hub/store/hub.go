package store

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/tasks"
)

// Hub is the one row about the hub itself.
type Hub struct {
	ID string
	// OwnerID is the first admin, who holds the backends and the tokens of the command line.
	OwnerID string
	Roles   Roles `gorm:"serializer:json"`
}

// EnsureHub returns the hub's row. The first start makes it, with a first admin who has no password, so that every row
// has an owner before anyone has used the setup link.
func (s *Store) EnsureHub(ctx context.Context) (hub Hub, err error) {
	err = s.write(ctx, "", func(tx *gorm.DB) error {
		if hub, err = theHub(tx); !errors.Is(err, gorm.ErrRecordNotFound) {
			return err
		}
		admin := User{ID: act.NewID(), Name: "admin", Admin: true, Settings: tasks.DefaultSettings()}
		if err := tx.Create(&admin).Error; err != nil {
			return err
		}
		hub = Hub{ID: act.NewID(), OwnerID: admin.ID}
		return tx.Create(&hub).Error
	})
	return hub, err
}

func theHub(db *gorm.DB) (hub Hub, err error) {
	err = db.Take(&hub).Error
	return hub, err
}

// writeForAll runs a transaction that changes lists which everybody sees.
func (s *Store) writeForAll(ctx context.Context, change func(tx *gorm.DB) error, lists ...string) error {
	var everybody []string
	err := s.write(ctx, "", func(tx *gorm.DB) error {
		if err := change(tx); err != nil {
			return err
		}
		if err := tx.Model(&User{}).Pluck("id", &everybody).Error; err != nil {
			return err
		}
		for _, id := range everybody {
			for _, list := range lists {
				if err := listChanged(tx, id, list); err != nil {
					return err
				}
			}
		}
		return nil
	})
	s.settings.forget()
	s.backends.forget()
	for _, id := range everybody {
		s.Feed.Wake(id)
	}
	return err
}
