package scheduler

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// ownerFile says whose a schedule's folder is, also after the schedule has been renamed or removed.
const ownerFile = ".owner"

// claim makes a schedule's folder.
func (f Folder) claim(dir, ownerID string) error {
	if err := os.MkdirAll(filepath.Join(f.Path, dir), 0o700); err != nil {
		return err
	}
	return maybe.WriteFile(filepath.Join(f.Path, dir, ownerFile), []byte(ownerID), 0o600)
}

// RemoveOwner removes a person's saved files and then, through removeRows, their schedules. No run saves a file in between.
func (s *Scheduler) RemoveOwner(ownerID string, removeRows func() error) error {
	s.saving.Lock()
	defer s.saving.Unlock()
	if err := s.Folder.removeOwned(ownerID); err != nil {
		return fmt.Errorf("remove the person's saved files: %w", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return removeRows()
}

func (s *Scheduler) saveFiles(ctx context.Context, schedule Schedule, run Run) ([]string, error) {
	s.saving.Lock()
	defer s.saving.Unlock()
	return s.Folder.save(ctx, schedule, run)
}

func (f Folder) removeOwned(ownerID string) error {
	entries, err := os.ReadDir(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		dir := filepath.Join(f.Path, entry.Name())
		owner, unclaimed := os.ReadFile(filepath.Join(dir, ownerFile))
		if unclaimed == nil && string(owner) == ownerID {
			err = errors.Join(err, os.RemoveAll(dir))
		}
	}
	return err
}
