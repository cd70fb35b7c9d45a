package scheduler

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"errand/agent/browser"
	"errand/internal/failure"
)

// CodeBadPage is the error code of a check that got an error page, or could not find its part.
const CodeBadPage = "bad_page"

var (
	errorPage      = failure.Define(CodeBadPage, "error_page", "The site answered with the error {status}.")
	nothingToWatch = failure.Define(CodeBadPage, "nothing_to_watch",
		"The page shows nothing of what is to be watched. Check the address and the part.")
)

const (
	// A page that differs is read again until it holds still, so that "Loading…" is no change.
	steadyPause = 1500 * time.Millisecond
	maxReadings = 5
	// A page with a password field and less text than this is there for logging in.
	loginPageChars = 1500
)

// Baseline is what a watch saw last.
type Baseline struct {
	Of       [4]string `json:"of"` // what was watched, which an edit may change
	URL      string    `json:"url"`
	Password bool      `json:"password,omitempty"`
	Lines    []string  `json:"lines"`
}

// sight is one reading of a watched page.
type sight struct {
	Baseline
	status    int
	loggedOut bool
}

// compare looks at the page. What it finds and the new baseline are saved together, so a change is told once.
func (c check) compare(ctx context.Context) (string, error) {
	task := c.env.Task
	schedule, err := c.ledger.store.Schedule(ctx, task.OwnerID, task.ScheduleID)
	if err != nil {
		return "", err
	}
	run, err := c.ledger.store.OpenRun(ctx, schedule.ID)
	switch {
	case err != nil:
		return "", err
	case run == nil || run.TaskID != task.ID || schedule.Watch == nil || schedule.StartURL != task.StartURL:
		return "The watch was edited during this check.", nil
	case run.Finding != "":
		return run.Text, nil
	}
	if schedule.Baseline, err = c.ledger.store.Baseline(ctx, schedule.ID); err != nil {
		return "", err
	}
	if schedule.Baseline != nil && schedule.Baseline.Of != schedule.watched() {
		schedule.Baseline = nil
	}
	seen, err := c.steadySight(ctx, schedule)
	if err != nil {
		return "", err
	}
	if err := c.judge(ctx, schedule, seen, run); err != nil {
		return "", err
	}
	_, err = c.ledger.change(ctx, task.OwnerID, task.ScheduleID, func(now *Schedule, _ *Run) ([]Run, error) {
		if !seen.loggedOut && run.Finding != Unchanged {
			now.Baseline = &seen.Baseline
		}
		return []Run{*run}, nil
	})
	return run.Text, err
}

func (c check) steadySight(ctx context.Context, schedule Schedule) (seen sight, err error) {
	for reading := 1; ; reading++ {
		page, content, err := c.read(ctx, schedule.Watch.Selector)
		if err != nil {
			return seen, err
		}
		before := seen
		seen = sight{Baseline{schedule.watched(), page.URL, content.Password, schedule.Watch.linesOf(content)}, content.Status, atLogin(schedule, page, content)}
		asLastTime := schedule.Baseline != nil && slices.Equal(seen.Lines, schedule.Baseline.Lines)
		if asLastTime || reading == maxReadings || reading > 1 && slices.Equal(seen.Lines, before.Lines) && !loading(seen.Lines) {
			return seen, nil
		}
		select {
		case <-ctx.Done():
			return seen, context.Cause(ctx)
		case <-time.After(steadyPause):
		}
	}
}

var (
	loginAddress = regexp.MustCompile(`(?i)\b(log-?[io]n|sign[-_]?[io]n|sso|o?auth2?|authorize|authenticate|entrar|connexion)\b`)
	loadingLine  = regexp.MustCompile(`(?i)^(loading|please wait|carregando|a carregar|chargement)\b.{0,20}$`)
)

func loading(lines []string) bool {
	return len(lines) == 0 || slices.ContainsFunc(lines, loadingLine.MatchString)
}

// atLogin tells a login page from a page that has always had a login box in its corner.
func atLogin(schedule Schedule, page browser.Page, content browser.Content) bool {
	known := cmp.Or(schedule.Baseline, &Baseline{URL: schedule.StartURL, Password: true})
	here := place(page.URL)
	moved := here != place(known.URL) && here != place(schedule.StartURL)
	if content.Status == http.StatusUnauthorized || moved && loginAddress.MatchString(here) {
		return true
	}
	bare := len(strings.Join(content.Lines, "")) < loginPageChars
	return content.Password && (bare || !known.Password || moved && schedule.Baseline != nil)
}

// place is an address without what often differs from one visit to the next.
func place(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	route, _, _ := strings.Cut(parsed.Fragment, "?")
	return parsed.Host + strings.TrimSuffix(parsed.Path, "/") + "#" + route
}

// judge writes what a sight means into the run.
func (c check) judge(ctx context.Context, schedule Schedule, seen sight, run *Run) error {
	switch {
	case seen.loggedOut:
		run.Finding, run.Text = LoggedOut, "The site asks for a login. Log in there again, and the watch goes on."
	case seen.status >= http.StatusBadRequest:
		return errorPage.New("status", seen.status)
	case schedule.Baseline == nil && len(seen.Lines) == 0:
		return nothingToWatch.New()
	case schedule.Baseline == nil:
		run.Finding, run.Text, run.Difference = Done, "The first look is saved.", difference(nil, seen.Lines)
	case slices.Equal(seen.Lines, schedule.Baseline.Lines):
		run.Finding, run.Text = Unchanged, "Nothing has changed."
	default:
		run.Finding, run.Text, run.Difference = Changed, "The page has changed.", difference(schedule.Baseline.Lines, seen.Lines)
	}
	condition := schedule.Watch.Condition
	if run.Finding != Changed || condition == "" {
		return nil
	}
	switch met, err := c.meets(ctx, condition, inWords(run.Difference)); {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil: // better a notice too many than a change that is never told
		run.Text = fmt.Sprintf("The page has changed, and the condition could not be checked: %v", err)
	case met:
		run.Text = "The page has changed, and the model finds the condition met: " + condition
	default:
		run.Finding, run.Text = Unmet, "The page has changed, but the model finds the condition not met."
	}
	return nil
}
