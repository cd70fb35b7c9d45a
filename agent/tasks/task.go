// Package tasks holds tasks, their messages, backends and settings: data only.
package tasks

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"errand/agent/gate"
	"errand/agent/memory"
	"errand/agent/plan"
	"errand/internal/failure"
)

// ErrNotFound is what a store's error wraps when a row does not exist.
var ErrNotFound = errors.New("not found")

// ErrTooMany is what a store's error wraps when a person has no room for another task until one ends.
var ErrTooMany error = failure.Refusal("too_many_tasks", "You have as many tasks under way as a person may. Stop some, or wait for them.").New()

// Kind says which job does a task's work.
type Kind string

// The kinds.
const (
	GoalKind   Kind = "goal"   // a model works towards a goal
	ReplayKind Kind = "replay" // a workflow runs
	WatchKind  Kind = "watch"  // a page is compared with its last reading
)

// Status is where a task stands.
type Status string

// The statuses.
const (
	Pending        Status = "pending"
	Running        Status = "running"
	WaitingTool    Status = "waiting_tool"
	WaitingUser    Status = "waiting_user"
	WaitingBrowser Status = "waiting_browser"
	WaitingBackend Status = "waiting_backend"
	Done           Status = "done"
	Failed         Status = "error"
	Stopped        Status = "stopped"
)

// Ended reports whether the status is final.
func (s Status) Ended() bool { return s == Done || s == Failed || s == Stopped }

// Usage is what a task has cost. Tokens are the backend's count where it gives one, and else an estimate.
type Usage struct {
	ModelCalls       int     `json:"model_calls" doc:"Every request, side requests and retries included."`
	PromptTokens     int     `json:"prompt_tokens"`
	CachedTokens     int     `json:"cached_tokens"`
	CompletionTokens int     `json:"completion_tokens"`
	ModelMillis      int64   `json:"model_millis"`
	CostUSD          float64 `json:"cost_usd,omitempty" doc:"Absent where the price is unknown."`
}

// Task is one goal and the work on it.
type Task struct {
	ID              string                    `json:"id"`
	OwnerID         string                    `json:"-"`
	Kind            Kind                      `json:"kind" enum:"goal,replay,watch"`
	ConversationID  string                    `json:"conversation_id"`
	BrowserID       string                    `json:"browser_id"`
	BackendID       string                    `json:"backend_id"`
	Goal            string                    `json:"goal"`
	Selection       *Selection                `json:"selection,omitempty" gorm:"serializer:json"`
	Mode            gate.Mode                 `json:"mode" enum:"assistive,supervised,autonomous"`
	StartURL        string                    `json:"start_url,omitempty"`
	ToolMode        ToolMode                  `json:"tool_mode,omitempty" enum:"auto,native,json" doc:"Set when the task overrides its backend's."`
	StepLimit       int                       `json:"step_limit"`
	ContinuesID     string                    `json:"continues_id,omitempty" doc:"The task whose work this one goes on with."`
	ScheduleID      string                    `json:"schedule_id,omitempty" doc:"The schedule or watch that it is a run of."`
	Status          Status                    `json:"status" enum:"pending,running,waiting_tool,waiting_user,waiting_browser,waiting_backend,done,error,stopped"`
	WaitingFor      string                    `json:"waiting_for,omitempty" doc:"What it waits for, in words."`
	WaitingReason   *failure.Failure          `json:"waiting_reason,omitempty" gorm:"serializer:json" doc:"The same for translations, unless those are a model's words or an action's approval."`
	Steps           int                       `json:"steps" doc:"Model turns so far."`
	Plan            *plan.Plan                `json:"plan,omitempty" gorm:"serializer:json"`
	WithoutMemory   bool                      `json:"without_memory,omitempty"`
	Memories        []memory.UsedMemory       `json:"memories,omitempty" gorm:"serializer:json" doc:"The memories that the model was given."`
	Preferences     []memory.PreferenceChange `json:"preferences,omitempty" gorm:"serializer:json" nullable:"false" doc:"What it did to the user's preferences, or offers to do."`
	Answer          string                    `json:"answer"`
	Phrases         failure.Phrases           `json:"phrases,omitempty" gorm:"serializer:json" nullable:"false" doc:"The hub's own sentences within the answer, for translations."`
	UnfinishedReply *PartialReply             `json:"unfinished_reply,omitempty" gorm:"serializer:json" doc:"What its model had written when it was stopped. It is no answer."`
	Error           *failure.Failure          `json:"error,omitempty" gorm:"serializer:json"`
	Flags           []failure.Failure         `json:"flags,omitempty" gorm:"serializer:json" nullable:"false" doc:"Reasons to check the answer, with the codes no_action, strayed and unseen."`
	Unconfirmed     *Unconfirmed              `json:"unconfirmed,omitempty" gorm:"serializer:json" doc:"Set when it has ended, failed or stopped, without knowing whether the site took what it sent."`
	Sent            bool                      `json:"sent,omitempty" doc:"A site has taken something from it, so starting it afresh would send that again."`
	Usage           Usage                     `json:"usage" gorm:"embedded"`
	WorkflowID      string                    `json:"workflow_id,omitempty" doc:"The workflow that it runs, or the draft that it left."`
	Replay          *Replay                   `json:"replay,omitempty" gorm:"serializer:json" doc:"Set when it runs a workflow."`
	RunKey          string                    `json:"-"` // unique where it is set, so that what starts a task cannot start it twice
	ThreadID        string                    `json:"-"` // the first task of a chain of continuations, which share their messages
	Progress        Progress                  `json:"-" gorm:"serializer:json"`
	JobState        json.RawMessage           `json:"-" gorm:"serializer:json"` // only the job of its kind reads it
	CreatedAt       time.Time                 `json:"created_at"`
	EndedAt         *time.Time                `json:"ended_at,omitempty"`
}

// Progress is where a task of any kind stands with its tab and its waits.
type Progress struct {
	Begun         bool       `json:"begun,omitempty"` // it has its tab
	WaitUntil     *time.Time `json:"wait_until,omitempty"`
	CloseAfter    bool       `json:"close_after,omitempty"` // its tabs are closed when it ends
	KeepDownloads bool       `json:"keep_downloads,omitempty"`
	OnDefault     bool       `json:"on_default,omitempty"` // its backend was the default when it began
}

// ClosesTabs reports whether the tabs that the task opens are closed when it ends.
func (t *Task) ClosesTabs() bool { return t.Progress.CloseAfter || t.ScheduleID != "" }

// ReadState decodes the job's state.
func (t *Task) ReadState(state any) error {
	if len(t.JobState) == 0 {
		return nil
	}
	if err := json.Unmarshal(t.JobState, state); err != nil {
		return fmt.Errorf("read the state of task %s: %w", t.ID, err)
	}
	return nil
}

// SetState encodes the job's state, which must be plain data.
func (t *Task) SetState(state any) {
	encoded, err := json.Marshal(state)
	if err != nil {
		panic(fmt.Sprintf("the state of a %s is no plain data: %v", t.Kind, err))
	}
	t.JobState = encoded
}

// Selection is text that the user marked on a page to ask about it. A page wrote it, so it is kept apart from the goal:
// it is fenced in prompts, and states no preference, names no site and plans nothing.
type Selection struct {
	Text string `json:"text" maxLength:"20000" pattern:"\\S" patternDescription:"not blank"`
	URL  string `json:"url" maxLength:"8000" doc:"Of the page that it is from."`
}

// Replay is what the user sees of a task that runs a workflow.
type Replay struct {
	Version int               `json:"version" doc:"That it runs; after a mend, the one that it made."`
	Params  map[string]string `json:"params"`
	Mended  int               `json:"mended,omitempty" doc:"How many steps the model mended."`
	OnVisit bool              `json:"on_visit,omitempty" doc:"A visit to its site started it."`
	Tables  []string          `json:"tables,omitempty" doc:"The ids of the files that hold its tables, with their pages joined."`

	Timezone string `json:"timezone,omitempty" doc:"That of its schedule. Its dates go by it, unless the user has set one."`
	DryRun   bool   `json:"dry_run,omitempty" doc:"It changes nothing, and lists what it would do."`
	From     string `json:"from,omitempty" doc:"The number of the step that it began at."`
	Stepwise bool   `json:"stepwise,omitempty" doc:"It was started to wait before each step."`
}
