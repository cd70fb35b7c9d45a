package store

import (
	"context"

	"gorm.io/gorm"

	"errand/agent/workflow"
)

// AdditionsTo lists what has been added to the consent of a schedule or a batch.
func (s *Store) AdditionsTo(ctx context.Context, series workflow.Series) ([]workflow.Addition, error) {
	query := owned(s.read(ctx), series.OwnerID).Where("workflow_id = ? AND series_id = ?", series.WorkflowID, series.ID)
	return all[workflow.Addition](query)
}

// AddToConsent ignores an addition that is there already, or whose workflow is gone.
func (s *Store) AddToConsent(ctx context.Context, added workflow.Addition) error {
	return s.write(ctx, added.OwnerID, func(tx *gorm.DB) error {
		return tx.Exec(`INSERT INTO additions (owner_id, workflow_id, series_id, step, site, concern)
			SELECT owner_id, id, ?, ?, ?, ? FROM workflows WHERE owner_id = ? AND id = ? ON CONFLICT DO NOTHING`,
			added.ID, added.Step, added.Site, added.Concern, added.OwnerID, added.WorkflowID).Error
	})
}
