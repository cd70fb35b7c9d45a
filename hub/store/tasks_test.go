package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/tasks"
	"errand/agent/tools"
)

func TestATaskGoesOnAfterAFollowUp(t *testing.T) {
	for name, c := range map[string]struct {
		risk    tools.Risk
		pruned  bool
		refusal string
	}{
		"that only read":            {risk: tools.Safe},
		"unless that has acted":     {risk: tools.Medium, refusal: "has acted"},
		"unless the steps are gone": {risk: tools.Medium, pruned: true, refusal: "have been pruned"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHistory(t)
			first := h.done(2, tasks.Task{})
			later := h.done(1, tasks.Task{ConversationID: first.ConversationID})
			require.NoError(t, h.write(t.Context(), h.ownerID, func(tx *gorm.DB) error {
				return tx.Model(&act.Action{}).Where("task_id = ?", later.ID).Update("risk", c.risk).Error
			}))
			if c.pruned {
				h.prune(Cutoffs{Logs: time.Now()})
			}
			err := h.CreateTask(t.Context(), &tasks.Task{
				ID: act.NewID(), OwnerID: h.ownerID, ConversationID: first.ConversationID, ContinuesID: first.ID, ThreadID: first.ThreadID,
			})
			if c.refusal == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, c.refusal)
			}
		})
	}
}
