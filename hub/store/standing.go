package store

import (
	"context"
	"fmt"
	"time"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/workflow/logbook"
)

type standingRow struct {
	OwnerID, FileID, EntryID string
	Number                   int
	Cells                    []logbook.Cell `gorm:"serializer:json"`
}

// AppendRow does nothing if the file has the entry already.
func (s *Store) AppendRow(ctx context.Context, entry logbook.Entry) error {
	return s.write(ctx, entry.OwnerID, func(tx *gorm.DB) error {
		file, err := fileFor(tx, entry)
		if err != nil {
			return err
		}
		had, err := all[standingRow](tx.Where("file_id = ? AND entry_id = ?", file.ID, entry.ID))
		if len(had) > 0 || err != nil {
			return err
		}
		cells, err := file.Take(entry)
		if err != nil {
			return err
		}
		file.UpdatedAt = time.Now()
		if err := tx.Save(&file).Error; err != nil {
			return err
		}
		if err := tx.Create(&standingRow{entry.OwnerID, file.ID, entry.ID, file.RowCount, cells}).Error; err != nil {
			return err
		}
		return listChanged(tx, entry.OwnerID, StandingList)
	})
}

// fileFor returns a file that is not stored yet, if none has the entry's name.
func fileFor(tx *gorm.DB, entry logbook.Entry) (logbook.StandingFile, error) {
	file := logbook.StandingFile{
		ID: act.NewID(), OwnerID: entry.OwnerID, Name: entry.File, Folded: logbook.Fold(entry.File), CreatedAt: time.Now(),
	}
	named, err := all[logbook.StandingFile](owned(tx, entry.OwnerID).Where("folded = ?", file.Folded))
	if err != nil {
		return file, err
	}
	if len(named) > 0 {
		return named[0], nil
	}
	var count int64
	if err := owned(tx.Model(&logbook.StandingFile{}), entry.OwnerID).Count(&count).Error; err != nil {
		return file, err
	}
	if count >= logbook.MaxFiles {
		return file, fmt.Errorf("%w: %w", logbook.ErrFull, tooManyFiles.New("limit", logbook.MaxFiles))
	}
	return file, nil
}

// StandingFiles lists a person's standing files by name.
func (s *Store) StandingFiles(ctx context.Context, ownerID string) ([]logbook.StandingFile, error) {
	return all[logbook.StandingFile](owned(s.read(ctx), ownerID).Order("folded"))
}

func withIDOrName(db *gorm.DB, ownerID, idOrName string) *gorm.DB {
	return owned(db, ownerID).Where("id = ? OR folded = ?", idOrName, logbook.Fold(idOrName))
}

// StandingFile returns a file with the rows that it counts, though more may come meanwhile.
func (s *Store) StandingFile(ctx context.Context, ownerID, idOrName string) (logbook.StandingFile, [][]logbook.Cell, error) {
	files, err := all[logbook.StandingFile](withIDOrName(s.read(ctx), ownerID, idOrName))
	if err != nil {
		return logbook.StandingFile{}, nil, err
	}
	if len(files) == 0 {
		return logbook.StandingFile{}, nil, notFound("standing file", idOrName)
	}
	file := files[0]
	rows, err := all[standingRow](s.read(ctx).Where("file_id = ? AND number <= ?", file.ID, file.RowCount).Order("number"))
	cells := make([][]logbook.Cell, len(rows))
	for i, row := range rows {
		cells[i] = row.Cells
	}
	return file, cells, err
}

// RemoveStandingFile removes a file with its rows.
func (s *Store) RemoveStandingFile(ctx context.Context, ownerID, idOrName string) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		removed := withIDOrName(tx, ownerID, idOrName).Delete(&logbook.StandingFile{})
		if err := touched(removed, "standing file", idOrName); err != nil {
			return err
		}
		return listChanged(tx, ownerID, StandingList)
	})
}
