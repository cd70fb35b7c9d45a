package scheduler

import (
	"cmp"
	"time"

	"errand/agent/act"
	"errand/agent/gate"
	"errand/agent/workflow"
	"errand/internal/failure"
	"errand/scheduler/timing"
)

// Job is what a schedule does, and where. It is a goal, a workflow or a watch.
type Job struct {
	BrowserID  string            `json:"browser_id"`
	Goal       string            `json:"goal,omitempty" maxLength:"50000"`
	WorkflowID string            `json:"workflow_id,omitempty"`
	Params     workflow.Values   `json:"params,omitempty" doc:"For the workflow."`
	Consent    string            `json:"consent,omitempty" maxLength:"200" doc:"The digest from /workflows/{id}/consent, which approves those steps for every run."`
	Granted    *workflow.Consent `json:"-"` // what that digest stood for
	Watch      *Watch            `json:"watch,omitempty" doc:"Compares the page at start_url with how it was last time."`
	StartURL   string            `json:"start_url,omitempty" maxLength:"8000" doc:"Without it, a goal starts in an empty tab."`
	Mode       gate.Mode         `json:"mode,omitempty" enum:"assistive,supervised,autonomous" doc:"Default: the person's setting when the run starts."`
	BackendID  string            `json:"backend_id,omitempty"`
}

// Watch says which changes of a page matter.
type Watch struct {
	Selector  string `json:"selector,omitempty" maxLength:"1000" doc:"Only the elements that this CSS selector matches."`
	Part      string `json:"part,omitempty" maxLength:"200" doc:"Only the value beside this label or the section under this heading, or else the lines that hold these words."`
	Condition string `json:"condition,omitempty" maxLength:"500" doc:"In words. The model is asked only when something has changed."`
}

// Wish is all that the user says about a schedule.
type Wish struct {
	Name string `json:"name" maxLength:"200" pattern:"\\S" patternDescription:"not blank"`
	timing.Rule
	Job
	SkipMissed bool `json:"skip_missed,omitempty" doc:"Make no catch-up run after the hub was down or the browser away."`
	Quiet      bool `json:"quiet,omitempty" doc:"Tell only of failures."`
	SaveFiles  bool `json:"save_files,omitempty" doc:"Also write each run's tables and downloads, dated, to a folder on the hub."`
}

// Schedule is a Wish and where it stands.
type Schedule struct {
	ID           string `json:"id"`
	OwnerID      string `json:"-"`
	Wish         `gorm:"-"`
	NextRunAt    *time.Time       `json:"next_run_at,omitempty" doc:"Absent while it is paused, and once it has no more times."`
	Paused       bool             `json:"paused"`
	PausedFor    string           `json:"paused_for,omitempty" doc:"Why the hub paused it."`
	PausedReason *failure.Failure `json:"paused_reason,omitempty" gorm:"serializer:json" doc:"That, for translations."`
	Failures     int              `json:"failures" doc:"In a row."`
	LoggedOut    bool             `json:"logged_out,omitempty" doc:"The last run met a login page."`
	News         *News            `json:"news,omitempty" gorm:"serializer:json" doc:"The latest thing to tell, until the user has seen it."`
	Baseline     *Baseline        `json:"-" gorm:"-"` // it may be large, so only a check loads it, and it is saved only when set
	LastDueAt    time.Time        `json:"-"`          // no time up to it falls due again, even if the hub's clock is set back
	CreatedAt    time.Time        `json:"created_at"`
}

// State is how far a run has come.
type State string

// The states. Waiting and Running are open, and a schedule has one open run at most.
const (
	Waiting     State = "waiting" // for its browser, or for room
	Running     State = "running"
	Done        State = "done"
	Failed      State = "failed"
	Unconfirmed State = "unconfirmed" // it sent something, and nobody knows whether the site took it
	Stopped     State = "stopped"
	Missed      State = "missed"
	Changed     State = "changed"
	Unchanged   State = "unchanged"
	Unmet       State = "unmet" // it changed, but not as the condition says
	LoggedOut   State = "logged_out"
)

// Reason is why a run was missed.
type Reason string

// The reasons.
const (
	HubDown     Reason = "hub_down"
	BrowserAway Reason = "browser_away"
	Overlap     Reason = "overlap"
	Withdrawn   Reason = "paused"
)

// Run is an occurrence of a schedule.
type Run struct {
	ID          string           `json:"id"`
	OwnerID     string           `json:"-"`
	ScheduleID  string           `json:"schedule_id"`
	DueAt       time.Time        `json:"due_at"`
	State       State            `json:"state" enum:"waiting,running,done,failed,unconfirmed,stopped,missed,changed,unchanged,unmet,logged_out"`
	Reason      Reason           `json:"reason,omitempty" enum:"hub_down,browser_away,overlap,paused" doc:"Why it was missed."`
	Times       int              `json:"times" doc:"Above 1 where it stands for a row of missed runs, or of checks that found nothing new."`
	TaskID      string           `json:"task_id,omitempty" doc:"Absent on a run that never started."`
	Text        string           `json:"text,omitempty" doc:"The answer, or what went wrong."`
	Wording     *failure.Failure `json:"wording,omitempty" gorm:"serializer:json" doc:"The text, for translations. Absent for an answer that has no words of the hub's."`
	Difference  string           `json:"difference,omitempty" doc:"Lines that start with +, - or a space."`
	MoreChanges int              `json:"more_changes,omitempty" doc:"The changed lines that the difference has no room for. Its last line then says so."`
	Files       []act.FileInfo   `json:"files,omitempty" gorm:"serializer:json" doc:"Fetch each from /files/{id}."`
	Saved       []string         `json:"saved,omitempty" gorm:"serializer:json" doc:"What was written, relative to the hub's folder of saved files."`
	Finding     State            `json:"-"` // what a check has found, while its task has yet to end
	EndedAt     *time.Time       `json:"ended_at,omitempty"`
}

// TableName tells the store where runs are kept.
func (Run) TableName() string { return "schedule_runs" }

// Repeats reports whether the run says nothing that the one before it does not, so that one row can stand for both.
func (r Run) Repeats(before Run) bool {
	dull := r.State == Missed || r.State == Unchanged || r.State == LoggedOut
	return dull && r.State == before.State && r.Reason == before.Reason || r.Finding == Failed && before.Finding == Failed
}

// wording is the run's text, which an older hub stored in English alone.
func (r *Run) wording() *failure.Failure { return cmp.Or(r.Wording, failure.Text(r.Text, nil)) }

func (r *Run) say(wording *failure.Failure) {
	r.Text = wording.Message
	r.Wording = wording
}
