package scheduler

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"errand/agent/act"
	"errand/internal/words"
)

const (
	slugRunes = 40
	idTail    = 8 // the random end of an id
)

// Folder is where runs' files are saved. Only the hub's operator chooses it.
type Folder struct {
	Path string
	// Export gives a file as the user would download it.
	Export func(ctx context.Context, ownerID, id string) (name string, data []byte, err error)
}

// save writes a run's files, each whole or not at all. Saving the same run again writes the same names.
func (f Folder) save(ctx context.Context, schedule Schedule, run Run) (saved []string, err error) {
	times, err := schedule.Parse(schedule.CreatedAt)
	if err != nil {
		return nil, err
	}
	dir := cmp.Or(slug(schedule.Name), "schedule") + "-" + schedule.ID[len(schedule.ID)-idTail:]
	date := run.DueAt.In(times.Zone).Format("2006-01-02T150405Z0700")
	for _, file := range run.Files {
		if file.Kind == act.Screenshot {
			continue
		}
		name, data, err := f.Export(ctx, run.OwnerID, file.ID)
		if err != nil {
			return saved, err
		}
		extension := path.Ext(name)
		name = fmt.Sprintf("%s_%d_%s.%s", date, len(saved)+1, cmp.Or(slug(strings.TrimSuffix(name, extension)), "file"), cmp.Or(fmt.Sprintf("%.8s", slug(extension)), "bin"))
		if err := f.claim(dir, run.OwnerID); err != nil {
			return saved, err
		}
		if err := maybe.WriteFile(filepath.Join(f.Path, dir, name), data, 0o600); err != nil {
			return saved, err
		}
		saved = append(saved, path.Join(dir, name))
	}
	return saved, nil
}

// slug keeps only letters and digits, so that no name from a page or a caller can be a path.
func slug(name string) string {
	return strings.TrimSuffix(fmt.Sprintf("%.*s", slugRunes, strings.Join(words.Split(words.Fold(name)), "-")), "-")
}
