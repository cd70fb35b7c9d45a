package scheduler

import (
	"cmp"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/replay"
	"errand/internal/failure"
	"errand/scheduler/compare"
)

const (
	newsRunes = 900 // within ntfy's 4,096 bytes in any script
	moreRunes = 40  // of that, for saying how many lines are left out
)

var (
	finished    = failure.Define(string(Done), "run_done", "Done.")
	trial       = failure.Define("", "webhook_trial", "This is a test.")
	allChanges  = failure.Define("", "watch_changes", "{cause}\n{lines}")
	someChanges = failure.Define("", "watch_some_changes", "{cause}\n{lines}\nMore changed lines: {count}")
)

// Event is the kind of a piece of news.
type Event string

// The events.
const (
	RunDone        Event = "run.done"
	RunFailed      Event = "run.failed"
	RunUnconfirmed Event = "run.unconfirmed"
	RunLoggedOut   Event = "run.logged_out"
	WatchChanged   Event = "watch.changed"
	PausedItself   Event = "schedule.paused"
	BatchDone      Event = replay.BatchDone
	BatchPaused    Event = replay.BatchPaused
	StepNotified   Event = replay.StepNotified
	StepPosted     Event = replay.StepPosted
	NeedsApproval  Event = "approval.pending"
	Trial          Event = "test"
)

// News is something to tell the user. It is also the body of a webhook's request.
type News struct {
	ID         string           `json:"id" doc:"The same if it is sent again."`
	Event      Event            `json:"event" enum:"run.done,run.failed,run.unconfirmed,run.logged_out,watch.changed,schedule.paused,batch.done,batch.paused,approval.pending,test,step.notify,step.webhook"`
	Title      string           `json:"title"`
	Message    string           `json:"message"`
	Wording    *failure.Failure `json:"wording,omitempty" doc:"The message, for translations."`
	ScheduleID string           `json:"schedule_id,omitempty"`
	WorkflowID string           `json:"workflow_id,omitempty"`
	TaskID     string           `json:"task_id,omitempty"`
	ApprovalID string           `json:"approval_id,omitempty"`
	Fields     map[string]any   `json:"fields,omitempty" doc:"What a webhook step sends."`
	At         time.Time        `json:"at"`
}

var headlines = map[Event]string{
	RunDone: "finished", RunFailed: "failed", RunUnconfirmed: "not confirmed", RunLoggedOut: "logged out",
	WatchChanged: "changed", PausedItself: "paused", BatchDone: "batch finished", BatchPaused: "batch paused",
}

// tell makes what a run says the schedule's news.
func (s *Scheduler) tell(schedule *Schedule, run Run, event Event) {
	wording := run.Wording
	if wording != nil && wording.Key == "" { // an answer, which may be long
		wording = failure.Text(brief(run.Text), wording.Phrases)
	}
	schedule.News = &News{
		ID: act.NewID(), Event: event, Title: schedule.Name + ": " + headlines[event], Message: brief(run.Text),
		Wording: wording, ScheduleID: schedule.ID, TaskID: run.TaskID, At: s.Now(),
	}
}

// changeNews adds to a check's finding as many changed lines as fit.
func changeNews(run Run) *failure.Failure {
	finding := cmp.Or(run.Wording, pageChanged.New())
	changes := compare.Difference(strings.Split(run.Difference, "\n")).Changes()
	shown, more := changes.Cut(newsRunes - moreRunes - len([]rune(finding.Message)))
	more += run.MoreChanges
	if more == 0 {
		return allChanges.New("cause", finding, "lines", shown)
	}
	return someChanges.New("cause", finding, "lines", shown, "count", more)
}

// TrialNews is what a webhook gets when it is tested.
func TrialNews() News {
	wording := trial.New()
	return News{ID: act.NewID(), Event: Trial, Title: "Errand", Message: wording.Message, Wording: wording, At: time.Now()}
}

// ApprovalNews says that a task waits for the user's answer.
func ApprovalNews(approval ask.Approval) News {
	return News{
		ID: act.NewID(), Event: NeedsApproval, Title: "Errand needs you", Message: brief(approval.Summary),
		TaskID: approval.TaskID, ApprovalID: approval.ID, At: approval.CreatedAt,
	}
}

// WorkflowNews words a workflow's news as a schedule's is.
func WorkflowNews(news replay.News) News {
	title := news.Name
	if headline := headlines[Event(news.Event)]; headline != "" {
		title += ": " + headline
	}
	return News{
		ID: news.ID, Event: Event(news.Event), Title: title, Message: brief(news.Message),
		Wording: news.Failure, WorkflowID: news.WorkflowID, TaskID: news.TaskID, At: time.Now(),
	}
}

// brief keeps the text's line breaks.
func brief(text string) string {
	if runes := []rune(text); len(runes) > newsRunes {
		return string(runes[:newsRunes-1]) + "…"
	}
	return text
}
