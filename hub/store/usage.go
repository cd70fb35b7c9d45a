package store

import (
	"context"
	"time"

	"errand/agent/tasks"

	"gorm.io/gorm"
)

const secondsInQuarter = 15 * 60

// Totals count tasks by how they ended, and what they used.
type Totals struct {
	Done             int     `json:"done"`
	Failed           int     `json:"failed"`
	Stopped          int     `json:"stopped"`
	PromptTokens     int     `json:"prompt_tokens"`
	CompletionTokens int     `json:"completion_tokens"`
	CostUSD          float64 `json:"cost_usd" doc:"Of the requests whose price is known."`
}

// DayUsage holds the totals of the tasks that ended on one day.
type DayUsage struct {
	Date string `json:"date" format:"date"`
	Totals
}

type usageTotal struct {
	Quarter int64
	Totals
}

// countEnd adds a task that is ending to the totals, which outlast its rows. It must come before the task's own row
// is changed: a task that is stored as ended has been counted.
func countEnd(tx *gorm.DB, task *tasks.Task) error {
	if task.EndedAt == nil {
		return nil
	}
	ends := map[tasks.Status]int{task.Status: 1}
	return tx.Exec(`INSERT INTO usage_totals AS t (owner_id, quarter, done, failed, stopped, prompt_tokens, completion_tokens, cost_usd)
		SELECT owner_id, ?, ?, ?, ?, ?, ?, ? FROM tasks WHERE id = ? AND owner_id = ? AND ended_at IS NULL
		ON CONFLICT (owner_id, quarter) DO UPDATE SET
			done = t.done + excluded.done, failed = t.failed + excluded.failed, stopped = t.stopped + excluded.stopped,
			prompt_tokens = t.prompt_tokens + excluded.prompt_tokens,
			completion_tokens = t.completion_tokens + excluded.completion_tokens, cost_usd = t.cost_usd + excluded.cost_usd`,
		task.EndedAt.Unix()/secondsInQuarter, ends[tasks.Done], ends[tasks.Failed], ends[tasks.Stopped],
		task.Usage.PromptTokens, task.Usage.CompletionTokens, task.Usage.CostUSD, task.ID, task.OwnerID).Error
}

// DailyUsage returns so many days, oldest first, up to the day of now and in its time zone.
func (s *Store) DailyUsage(ctx context.Context, ownerID string, now time.Time, count int) ([]DayUsage, error) {
	days, byDate := make([]DayUsage, count), map[string]*DayUsage{}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC) // for counting dates, where no clock changes
	for i := range days {
		days[i].Date = today.AddDate(0, 0, i+1-count).Format(time.DateOnly)
		byDate[days[i].Date] = &days[i]
	}
	totals, err := all[usageTotal](owned(s.read(ctx), ownerID).Where("quarter >= ?", today.AddDate(0, 0, -count).Unix()/secondsInQuarter))
	for _, total := range totals {
		if day := byDate[time.Unix(total.Quarter*secondsInQuarter, 0).In(now.Location()).Format(time.DateOnly)]; day != nil {
			day.add(total.Totals)
		}
	}
	return days, err
}

func (t *Totals) add(more Totals) {
	t.Done += more.Done
	t.Failed += more.Failed
	t.Stopped += more.Stopped
	t.PromptTokens += more.PromptTokens
	t.CompletionTokens += more.CompletionTokens
	t.CostUSD += more.CostUSD
}
