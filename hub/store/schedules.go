package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/scheduler"
)

// ScheduleList is the list of schedules, with their runs.
const ScheduleList = "schedules"

const maxSchedules = 500

type scheduleRow struct {
	scheduler.Schedule
	Stored   scheduler.Wish    `gorm:"column:wish;serializer:json"`
	Approved *workflow.Consent `gorm:"serializer:json"`
}

func (scheduleRow) TableName() string { return "schedules" }

func (row scheduleRow) schedule() scheduler.Schedule {
	row.Wish = row.Stored
	row.Granted = row.Approved
	return row.Schedule
}

type baselineRow struct {
	ScheduleID string `gorm:"primaryKey"`
	OwnerID    string
	Baseline   *scheduler.Baseline `gorm:"serializer:json"`
}

func (baselineRow) TableName() string { return "baselines" }

func listSchedules(query *gorm.DB) ([]scheduler.Schedule, error) {
	rows, err := all[scheduleRow](query.Order("id"))
	schedules := make([]scheduler.Schedule, len(rows))
	for i, row := range rows {
		schedules[i] = row.schedule()
	}
	return schedules, err
}

// Schedule returns a schedule.
func (s *Store) Schedule(ctx context.Context, ownerID, id string) (scheduler.Schedule, error) {
	row, err := one[scheduleRow](s.read(ctx), "schedule", ownerID, id)
	return row.schedule(), err
}

// Schedules lists a person's schedules, oldest first.
func (s *Store) Schedules(ctx context.Context, ownerID string) ([]scheduler.Schedule, error) {
	return listSchedules(owned(s.read(ctx), ownerID))
}

// BusySchedules lists everybody's schedules that are due or have an open run.
func (s *Store) BusySchedules(ctx context.Context, now time.Time) ([]scheduler.Schedule, error) {
	return listSchedules(s.read(ctx).Where("next_run_at <= ? OR id IN (SELECT schedule_id FROM schedule_runs WHERE ended_at IS NULL)", now))
}

// SchedulesWithNews lists everybody's schedules whose news has not been seen.
func (s *Store) SchedulesWithNews(ctx context.Context) ([]scheduler.Schedule, error) {
	return listSchedules(s.read(ctx).Where("news IS NOT NULL"))
}

// Baseline returns what a watch saw last, or nil.
func (s *Store) Baseline(ctx context.Context, scheduleID string) (*scheduler.Baseline, error) {
	var row baselineRow
	err := s.read(ctx).Where("schedule_id = ?", scheduleID).Find(&row).Error
	return row.Baseline, err
}

// SaveStep stores a schedule, its runs and the deliveries of its news, all or nothing.
func (s *Store) SaveStep(ctx context.Context, step scheduler.Step) error {
	ownerID := step.Schedule.OwnerID
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		var others int64
		if err := owned(tx.Model(&scheduleRow{}), ownerID).Where("id <> ?", step.Schedule.ID).Count(&others).Error; err != nil {
			return err
		}
		if others >= maxSchedules {
			return conflict(listFull, "limit", maxSchedules)
		}
		if err := tx.Save(&scheduleRow{*step.Schedule, step.Schedule.Wish, step.Schedule.Granted}).Error; err != nil {
			return err
		}
		if seen := step.Schedule.Baseline; seen != nil {
			if err := tx.Save(&baselineRow{step.Schedule.ID, ownerID, seen}).Error; err != nil {
				return err
			}
		}
		for _, run := range step.Runs {
			if err := s.saveRun(tx, run); err != nil {
				return err
			}
		}
		if step.News != nil {
			if err := postNews(tx, ownerID, *step.News, time.Now()); err != nil {
				return err
			}
		}
		return listChanged(tx, ownerID, ScheduleList)
	})
}

// saveRun lets a run take the place of the one that it repeats, so that a watch that looks every minute, or a browser
// that is away for a month, does not fill the history.
func (s *Store) saveRun(tx *gorm.DB, run scheduler.Run) error {
	before, err := latestRun(tx.Where("schedule_id = ? AND id < ?", run.ScheduleID, run.ID))
	if err != nil {
		return err
	}
	if before != nil && run.Repeats(*before) {
		run.Times += before.Times
		if run.State == scheduler.Missed {
			run.DueAt = before.DueAt
		}
		if err := errors.Join(tx.Delete(before).Error, s.dropCheck(tx, *before)); err != nil {
			return err
		}
	}
	return tx.Save(&run).Error
}

// dropCheck removes the task of a watch's check, unless the user has gone on in its conversation.
func (s *Store) dropCheck(tx *gorm.DB, run scheduler.Run) error {
	if run.Finding == "" {
		return nil
	}
	if err := s.changed.addOfTask(tx, run.TaskID); err != nil {
		return err
	}
	dropped := tx.Exec("DELETE FROM conversations WHERE owner_id = ? AND last_task_id = ?", run.OwnerID, run.TaskID)
	if dropped.Error != nil || dropped.RowsAffected == 0 {
		return dropped.Error
	}
	return errors.Join(
		tx.Exec("DELETE FROM actions WHERE task_id = ?", run.TaskID).Error,
		tx.Exec("DELETE FROM events WHERE task_id = ?", run.TaskID).Error)
}

func latestRun(query *gorm.DB) (*scheduler.Run, error) {
	runs, err := all[scheduler.Run](query.Order("id DESC").Limit(1))
	if len(runs) == 0 {
		return nil, err
	}
	return &runs[0], err
}

// tieToRun gives a schedule's waiting run its task. It is part of creating the task, so a run never has two.
func tieToRun(tx *gorm.DB, task *tasks.Task) error {
	if task.ScheduleID == "" {
		return nil
	}
	tied := owned(tx.Model(&scheduler.Run{}), task.OwnerID).
		Where("schedule_id = ? AND ended_at IS NULL AND state = ?", task.ScheduleID, scheduler.Waiting).
		Updates(map[string]any{"state": scheduler.Running, "task_id": task.ID})
	if err := touched(tied, "the waiting run of schedule", task.ScheduleID); err != nil {
		return err
	}
	return listChanged(tx, task.OwnerID, ScheduleList)
}

// OpenRun returns a schedule's run that has not ended, or nil.
func (s *Store) OpenRun(ctx context.Context, scheduleID string) (*scheduler.Run, error) {
	return latestRun(s.read(ctx).Where("schedule_id = ? AND ended_at IS NULL", scheduleID))
}

// ScheduleRun returns a run.
func (s *Store) ScheduleRun(ctx context.Context, ownerID, id string) (scheduler.Run, error) {
	return one[scheduler.Run](s.read(ctx), "run", ownerID, id)
}

// ScheduleRuns lists a schedule's runs, newest first.
func (s *Store) ScheduleRuns(ctx context.Context, ownerID, scheduleID string, window Window) ([]scheduler.Run, error) {
	return all[scheduler.Run](window.over(owned(s.read(ctx), ownerID).Where("schedule_id = ?", scheduleID), "id"))
}

// RemoveSchedule removes a schedule and its runs.
func (s *Store) RemoveSchedule(ctx context.Context, ownerID, id string) error {
	return s.writeList(ctx, ownerID, ScheduleList, func(tx *gorm.DB) error {
		return removeOne[scheduleRow](tx, "schedule", ownerID, id)
	})
}

// HasBrowser reports whether a browser is still paired.
func (s *Store) HasBrowser(ctx context.Context, ownerID, id string) (bool, error) {
	_, err := s.Browser(ctx, ownerID, id)
	if errors.Is(err, tasks.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// TaskFiles lists the files that a task made, in order. A replay's tables have their pages joined.
func (s *Store) TaskFiles(ctx context.Context, task tasks.Task) (files []act.FileInfo, err error) {
	actions, err := all[act.Action](ownedAmong(s.read(ctx), task.OwnerID).Select("files").Where("task_id = ? AND files IS NOT NULL", task.ID).Order("created_at"))
	for _, action := range actions {
		files = append(files, action.Files...)
	}
	if err != nil || task.Replay == nil || len(task.Replay.Tables) == 0 {
		return files, err
	}
	joined, err := all[act.FileInfo](ownedAmong(s.read(ctx).Model(&act.File{}), task.OwnerID).Where("id IN ?", task.Replay.Tables).Order("id"))
	return append(joined, slices.DeleteFunc(files, func(file act.FileInfo) bool { return file.Kind == act.Table })...), err
}
