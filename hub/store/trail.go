package store

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"errand/agent/gate"
	"errand/agent/limit"
)

// Marks lists what a conversation has done with which sites, oldest first.
func (s *Store) Marks(ctx context.Context, ownerID, conversationID string) ([]gate.Mark, error) {
	return all[gate.Mark](owned(s.read(ctx), ownerID).Where("conversation_id = ?", conversationID).Order("seq"))
}

// AddMarks stores the marks that a conversation does not have yet.
func (s *Store) AddMarks(ctx context.Context, ownerID, conversationID string, marks ...gate.Mark) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		for _, mark := range marks {
			err := tx.Exec("INSERT INTO marks (owner_id, conversation_id, kind, site) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
				ownerID, conversationID, mark.Kind, mark.Site).Error
			if err != nil {
				return err
			}
		}
		return nil
	})
}

type limitUsage struct {
	OwnerID, Site string
	limit.Usage
}

// Usage returns what counts against a person's limits, by site.
func (s *Store) Usage(ctx context.Context, ownerID string) (map[string]limit.Usage, error) {
	return usageOf(s.read(ctx), ownerID)
}

func usageOf(db *gorm.DB, ownerID string) (map[string]limit.Usage, error) {
	rows, err := all[limitUsage](owned(db, ownerID))
	usage := map[string]limit.Usage{}
	for _, row := range rows {
		usage[row.Site] = row.Usage
	}
	return usage, err
}

// ChangeUsage stores what change makes of a person's usage, unless it returns an error.
func (s *Store) ChangeUsage(ctx context.Context, ownerID string, change func(map[string]limit.Usage) (map[string]limit.Usage, error)) error {
	replace := clause.OnConflict{Columns: []clause.Column{{Name: "owner_id"}, {Name: "site"}}, UpdateAll: true}
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		usage, err := usageOf(tx, ownerID)
		if err != nil {
			return err
		}
		if usage, err = change(usage); err != nil {
			return err
		}
		for site, used := range usage {
			if err := tx.Clauses(replace).Create(&limitUsage{ownerID, site, used}).Error; err != nil {
				return err
			}
		}
		return nil
	})
}
