package scheduler

import (
	"context"
	"errors"
	"net/http"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/internal/failure"
	"errand/internal/words"
	"errand/scheduler/compare"
)

const (
	previewLines = 50
	previewRunes = 300
)

// WatchPreview is what a watch would look at.
type WatchPreview struct {
	Lines   []string         `json:"lines" doc:"The first 50."`
	More    int              `json:"more" doc:"How many lines follow those."`
	Problem *failure.Failure `json:"problem,omitempty" doc:"Why there is nothing to watch."`
}

// Preview reads a watch's page as its first look would, and stores nothing.
func (s *Scheduler) Preview(ctx context.Context, ownerID string, job Job) (WatchPreview, error) {
	preview := WatchPreview{Lines: []string{}}
	if err := job.tidy(); err != nil {
		return preview, err
	}
	look := looker{job: job}
	session := act.Session{OwnerID: ownerID, BrowserID: job.BrowserID, MaxChars: browser.MaxReadingChars}
	seen, err := look.visit(ctx, s.Actor, session)
	problem, failed := errors.AsType[*failure.Failure](err)
	switch {
	case failed:
		preview.Problem = problem
	case err != nil:
		return preview, err
	case look.atLogin(seen):
		preview.Problem = loginAsked.New()
	case seen.status >= http.StatusBadRequest:
		preview.Problem = errorPage.New("status", seen.status)
	case seen.empty():
		preview.Problem = nothingToWatch.New()
	default:
		lines := compare.Texts(seen.Seen.Lines)
		for _, line := range lines[:min(len(lines), previewLines)] {
			preview.Lines = append(preview.Lines, words.Shorten(line, previewRunes))
		}
		preview.More = len(lines) - len(preview.Lines)
	}
	return preview, nil
}
