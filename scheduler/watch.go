package scheduler

import (
	"context"
	"fmt"
	"net/http"

	"errand/internal/failure"
	"errand/scheduler/compare"
)

// CodeBadPage is the error code of a check that got an error page, or could not find its part.
const CodeBadPage = "bad_page"

const differenceRunes = 60_000

var (
	errorPage      = failure.Define(CodeBadPage, "error_page", "The site answered with the error {status}.")
	nothingToWatch = failure.Define(CodeBadPage, "nothing_to_watch",
		"The page shows nothing of what is to be watched. Check the address and the part.")
	partGone = failure.Define(CodeBadPage, "watch_part_gone",
		"What is watched is no longer on the page. You are told when it is back; if it has another name now, edit the watch.")
	loginAsked = failure.Define(string(LoggedOut), "watch_logged_out",
		"The site asks for a login. Log in there again, and the watch goes on.")

	firstLook   = failure.Define(string(Done), "watch_first_look", "The first look is saved.")
	noChange    = failure.Define(string(Unchanged), "watch_unchanged", "Nothing has changed.")
	pageChanged = failure.Define(string(Changed), "watch_changed", "The page has changed.")
	unjudged    = failure.Define(string(Changed), "watch_unjudged",
		"The page has changed, and the condition could not be checked: {cause}")
	conditionMet = failure.Define(string(Changed), "watch_met",
		"The page has changed, and the model finds the condition met: {condition}")
	conditionUnmet = failure.Define(string(Unmet), "watch_unmet",
		"The page has changed, but the model finds the condition not met.")
)

// compare looks at the page. What it finds and the new baseline are saved together, so a change is told once.
func (c check) compare(ctx context.Context) (*failure.Failure, error) {
	task := c.env.Task
	schedule, err := c.ledger.store.Schedule(ctx, task.OwnerID, task.ScheduleID)
	if err != nil {
		return nil, err
	}
	run, err := c.ledger.store.OpenRun(ctx, schedule.ID)
	switch {
	case err != nil:
		return nil, err
	case run == nil || run.TaskID != task.ID || schedule.Watch == nil || schedule.StartURL != task.StartURL:
		return editedMeanwhile.New(), nil
	case run.Finding != "":
		return run.wording(), nil
	}
	known, err := c.ledger.store.Baseline(ctx, schedule.ID)
	if err != nil {
		return nil, err
	}
	if known != nil && known.Of != schedule.watched() {
		known = nil
	}
	baseline, err := c.judge(ctx, looker{job: schedule.Job, known: known}, run)
	if err != nil {
		return nil, err
	}
	_, err = c.ledger.change(ctx, task.OwnerID, task.ScheduleID, func(now *Schedule, _ *Run) ([]Run, error) {
		now.Baseline = baseline
		return []Run{*run}, nil
	})
	return run.wording(), err
}

// judge writes what the page shows into the run. It returns the new baseline, or nil to keep the old one.
func (c check) judge(ctx context.Context, look looker, run *Run) (*Baseline, error) {
	seen, err := look.steadily(ctx, c.read)
	switch {
	case err != nil:
		return nil, err
	case look.atLogin(seen):
		run.find(LoggedOut, loginAsked.New())
		return nil, nil
	case seen.status >= http.StatusBadRequest:
		return nil, errorPage.New("status", seen.status)
	case look.known == nil && seen.empty():
		return nil, nothingToWatch.New()
	case look.known == nil:
		run.find(Done, firstLook.New())
		run.show(compare.Between(nil, compare.Texts(seen.Seen.Lines)))
		if seen.Seen.HasDurations() {
			c.loadAgain(ctx, look, &seen)
		}
		return &seen.Baseline, context.Cause(ctx)
	}
	return c.judgeChange(ctx, look, seen, run)
}

func (c check) judgeChange(ctx context.Context, look looker, seen sight, run *Run) (*Baseline, error) {
	known := look.known
	difference := seen.since(known, nil)
	if len(difference) > 0 && !seen.empty() {
		difference = seen.since(known, c.loadAgain(ctx, look, &seen))
	}
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case seen.empty() && len(difference) == 0 && len(seen.released) > 0 && !known.comparable(seen.Baseline):
		return nil, nothingToWatch.New() // the part fitted only the lines of the release before
	case seen.empty() && len(difference) == 0:
		run.find(Failed, partGone.New())
		return nil, nil
	case len(difference) == 0:
		run.find(Unchanged, noChange.New())
		return known.kept(seen.Baseline), nil
	case seen.empty():
		run.find(Changed, partGone.New())
	default:
		run.find(c.weigh(ctx, look.job.Watch.Condition, difference))
	}
	run.show(difference)
	return &seen.Baseline, context.Cause(ctx)
}

// loadAgain reads the page in another tab, to learn what differs at every load. It returns nil if that tells nothing.
func (c check) loadAgain(ctx context.Context, look looker, seen *sight) *sight {
	look.known = &seen.Baseline
	again, err := look.visit(ctx, c.env.Actor, c.env.Session())
	if err != nil || again.empty() || again.status != seen.status || look.atLogin(again) {
		return nil
	}
	seen.Seen.Timed = seen.Seen.TimedLines(*again.Seen, seen.Seen.Timed)
	return &again
}

func (c check) weigh(ctx context.Context, condition string, difference compare.Difference) (State, *failure.Failure) {
	if condition == "" {
		return Changed, pageChanged.New()
	}
	met, err := c.meets(ctx, condition, difference.InWords())
	switch {
	case err != nil: // better a notice too many than a change that is never told
		return Changed, unjudged.New("cause", causeOf(err))
	case met:
		return Changed, conditionMet.New("condition", condition)
	}
	return Unmet, conditionUnmet.New()
}

func (r *Run) find(finding State, wording *failure.Failure) {
	r.Finding = finding
	r.say(wording)
}

func (r *Run) show(difference compare.Difference) {
	kept, more := difference.Cut(differenceRunes)
	r.Difference = kept.String()
	r.MoreChanges = more
	if more > 0 {
		r.Difference += fmt.Sprintf("\n … %d more lines", more)
	}
}
