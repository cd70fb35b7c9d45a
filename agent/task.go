// Package agent runs tasks: it asks the model, acts, and shows the model what happened, until there is an answer.
// Everything that a task needs is in its rows, so it goes on from them after a restart.
package agent

import (
	"encoding/json"
	"fmt"
	"time"

	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/gate"
	"errand/agent/llm"
	"errand/agent/memory"
	"errand/agent/plan"
	"errand/agent/workflow"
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

// The error codes of the loop. A backend's failure has its llm.Code.
const (
	CodeStuck          = "stuck"
	CodeStepLimit      = "step_limit"
	CodeNoBackend      = "no_backend"
	CodeBrowserOffline = "browser_offline"
	CodeBrowserRevoked = "browser_revoked"
	CodeNoTab          = "no_tab"
	CodeBlocked        = "blocked"
	CodeNoAnswer       = "no_answer"
	CodeRestored       = "restored"
	CodeInternal       = "internal"
)

// TaskError is why a task ended without an answer.
type TaskError struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (e *TaskError) Error() string { return e.Message }

func failure(code, format string, args ...any) *TaskError {
	return &TaskError{Code: code, Message: fmt.Sprintf(format, args...)}
}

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
	ID             string              `json:"id"`
	OwnerID        string              `json:"-"`
	ConversationID string              `json:"conversation_id"`
	BrowserID      string              `json:"browser_id"`
	BackendID      string              `json:"backend_id"`
	Goal           string              `json:"goal"`
	Selection      *Selection          `json:"selection,omitempty" gorm:"serializer:json"`
	Mode           gate.Mode           `json:"mode" enum:"assistive,supervised,autonomous"`
	StartURL       string              `json:"start_url,omitempty"`
	ToolMode       ToolMode            `json:"tool_mode,omitempty" enum:"auto,native,json" doc:"Set when the task overrides its backend's."`
	StepLimit      int                 `json:"step_limit"`
	ContinuesID    string              `json:"continues_id,omitempty" doc:"The task whose work this one goes on with."`
	ScheduleID     string              `json:"schedule_id,omitempty" doc:"The schedule or watch that it is a run of."`
	Status         Status              `json:"status" enum:"pending,running,waiting_tool,waiting_user,waiting_browser,waiting_backend,done,error,stopped"`
	WaitingFor     string              `json:"waiting_for,omitempty" doc:"What it waits for, in words."`
	Steps          int                 `json:"steps" doc:"Model turns so far."`
	Plan           *plan.Plan          `json:"plan,omitempty" gorm:"serializer:json"`
	WithoutMemory  bool                `json:"without_memory,omitempty"`
	Memories       []memory.UsedMemory `json:"memories,omitempty" gorm:"serializer:json" doc:"The memories that the model was given."`
	Answer         string              `json:"answer"`
	Error          *TaskError          `json:"error,omitempty" gorm:"serializer:json"`
	Usage          Usage               `json:"usage" gorm:"embedded"`
	WorkflowID     string              `json:"workflow_id,omitempty" doc:"The workflow that it runs, or the draft that it left."`
	Replay         *Replay             `json:"replay,omitempty" gorm:"serializer:json" doc:"Set when it runs a workflow."`
	RunKey         string              `json:"-"` // unique where it is set, so that what starts a task cannot start it twice
	ThreadID       string              `json:"-"` // the first task of a chain of continuations, which share their messages
	Progress       Progress            `json:"-" gorm:"serializer:json"`
	CreatedAt      time.Time           `json:"created_at"`
	EndedAt        *time.Time          `json:"ended_at,omitempty"`
}

// Progress is what the loop has to remember beside a task's messages.
type Progress struct {
	Begun        bool              `json:"begun,omitempty"`
	Prepared     bool              `json:"prepared,omitempty"` // the plan and the first look are done
	Watch        bool              `json:"watch,omitempty"`    // it checks a watch, with no loop
	Destination  *plan.Destination `json:"destination,omitempty"`
	Digest       budget.Digest     `json:"digest,omitzero"`
	Digested     int               `json:"digested,omitempty"` // how many of the thread's messages the digest stands for
	ReadingChars int               `json:"reading_chars,omitempty"`
	AllTools     bool              `json:"all_tools,omitempty"` // the model has asked for the tools beyond the core
	Sites        []string          `json:"sites,omitempty"`     // once it has ended: the hosts whose words the model had
	WaitUntil    *time.Time        `json:"wait_until,omitempty"`
	Language     string            `json:"language,omitempty"` // the tag of the user's browser
	Retried      []string          `json:"retried,omitempty"`  // the threads of earlier tries at the goal

	WithoutWorkflow bool               `json:"without_workflow,omitempty"`
	KeepDownloads   bool               `json:"keep_downloads,omitempty"`
	CloseAfter      bool               `json:"close_after,omitempty"` // its tabs are closed when it ends
	Replay          *workflow.Progress `json:"replay,omitempty"`
	Consent         *workflow.Consent  `json:"consent,omitempty"`
	Caller          *Caller            `json:"caller,omitempty"`
}

// Message is a turn of a task. A "user" message is the hub's look at the page, or a remark; the goal is on the task.
type Message struct {
	ID        string          `json:"id"`
	OwnerID   string          `json:"-"`
	TaskID    string          `json:"task_id"`
	ThreadID  string          `json:"-"`
	Position  int             `json:"position"`
	Role      llm.Role        `json:"role" enum:"user,assistant,tool"`
	Content   string          `json:"content"`
	Thinking  string          `json:"thinking,omitempty"`
	Calls     []llm.Call      `json:"calls,omitempty" gorm:"serializer:json"`
	CallID    string          `json:"call_id,omitempty"`
	Advice    string          `json:"advice,omitempty" doc:"The hub's own words to the model, after the page's."`
	Echo      json.RawMessage `json:"-" gorm:"serializer:json"`
	Outcome   Outcome         `json:"-" gorm:"serializer:json"`
	CreatedAt time.Time       `json:"created_at"`
}

// Outcome is what the loop needs to know of a tool's result.
type Outcome struct {
	Step      string        `json:"step,omitempty"` // the call in words, for the digest
	Call      string        `json:"call,omitempty"` // equal for equal calls
	Tool      string        `json:"tool,omitempty"`
	Ref       int           `json:"ref,omitempty"`
	Typed     string        `json:"typed,omitempty"`
	Submitted bool          `json:"submitted,omitempty"`
	Effect    string        `json:"effect,omitempty"`
	Fault     browser.Fault `json:"fault,omitempty"`
	Skipped   bool          `json:"skipped,omitempty"`
	Acted     bool          `json:"acted,omitempty"`
	Navigated bool          `json:"navigated,omitempty"`
	Trusted   bool          `json:"trusted,omitempty"` // the content is the user's or the hub's, not a page's
	Page      *browser.Page `json:"page,omitempty"`
	Remark    string        `json:"remark,omitempty"` // the id of the remark that the message holds
}

// PartialReply is the reply that a task's model is writing. It is never stored.
type PartialReply struct {
	TaskID   string `json:"task_id"`
	Text     string `json:"text"`
	Thinking string `json:"thinking"`
}
