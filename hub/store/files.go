package store

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/browser"
)

const namesOffered = 20

// AddFile stores a file.
func (s *Store) AddFile(ctx context.Context, file act.File) error {
	return s.write(ctx, file.OwnerID, func(tx *gorm.DB) error { return tx.Create(&file).Error })
}

// File returns a file with its content.
func (s *Store) File(ctx context.Context, ownerID, id string) (act.File, error) {
	return one[act.File](s.read(ctx), "file", ownerID, id)
}

// Files lists a person's files of one kind, newest first.
func (s *Store) Files(ctx context.Context, ownerID string, kind act.FileKind, window Window) ([]act.FileInfo, error) {
	return all[act.FileInfo](window.over(owned(s.read(ctx).Model(&act.File{}), ownerID).Where("kind = ?", kind), "id"))
}

// RemoveFile removes a file.
func (s *Store) RemoveFile(ctx context.Context, ownerID, id string) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		return removeOne[act.File](tx, "file", ownerID, id)
	})
}

// Uploaded implements tools.Files. Only what the user gave counts: a screenshot or a table is page data, and must not
// be carried to a site by name.
func (s *Store) Uploaded(ctx context.Context, ownerID, name string) (*browser.File, []string, error) {
	var file act.File
	err := owned(s.read(ctx), ownerID).Where("kind = ? AND (id = ? OR lower(name) = lower(?))", act.Upload, name, name).Order("id DESC").Take(&file).Error
	if !errors.Is(err, gorm.ErrRecordNotFound) {
		return &browser.File{Name: file.Name, MIME: file.MIME, Data: file.Data}, nil, err
	}
	uploads, err := s.Files(ctx, ownerID, act.Upload, Window{Limit: namesOffered})
	names := make([]string, len(uploads))
	for i, upload := range uploads {
		names[i] = upload.Name
	}
	return nil, names, err
}
