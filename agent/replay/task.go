package replay

import (
	"strings"

	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/internal/words"
)

const (
	titleValueRunes  = 40
	titleValuesRunes = 200
)

// state is all that a run needs to go on.
type state struct {
	Progress     *workflow.Progress `json:"replay,omitempty"`
	Consent      *workflow.Consent  `json:"consent,omitempty"`
	Caller       *caller            `json:"caller,omitempty"`
	BatchID      string             `json:"batch_id,omitempty"`
	Tabs         int                `json:"tabs,omitempty"` // of that batch
	ActionPrefix string             `json:"action_prefix,omitempty"`
	Read         []string           `json:"read,omitempty"` // the pages that the values of an earlier run may come from

	Record *workflow.Record `json:"record,omitempty"` // all that is left once it is done
}

// caller is the task whose model asked for a replay. What it has read, and not the replay, decides where values may go.
type caller struct {
	ConversationID string `json:"conversation_id"`
	Words          string `json:"words"`
}

// NewTask makes the task that runs a workflow, for Runner.Start once it has a BrowserID. consent may be nil. Its error
// names a value that is for no parameter.
func NewTask(saved workflow.Workflow, given workflow.Values, consent *workflow.Consent) (tasks.Task, error) {
	return newTask(saved, given, state{Consent: consent})
}

// NewRowTask is NewTask for a row of a batch.
func NewRowTask(saved workflow.Workflow, given workflow.Values, batch workflow.Batch) (tasks.Task, error) {
	return newTask(saved, given, state{Consent: batch.Approved, BatchID: batch.ID, Tabs: batch.Tabs})
}

func newTask(saved workflow.Workflow, given workflow.Values, initial state) (tasks.Task, error) {
	values, err := saved.Values(given)
	if err != nil {
		return tasks.Task{}, err
	}
	task := tasks.Task{
		Kind: tasks.ReplayKind, OwnerID: saved.OwnerID, Goal: title(saved, values), WorkflowID: saved.ID,
		Replay: &tasks.Replay{Version: saved.Version, Params: values}, WithoutMemory: true,
	}
	initial.Progress, task.StartURL = workflow.NewProgress(saved.Definition, values)
	if initial.Caller != nil && task.StartURL != saved.StartURL { // a model has had a say in it
		initial.Progress.OpenByAction()
		task.StartURL = ""
	}
	task.SetState(initial)
	return task, nil
}

// title is the workflow's name, with the values that are not its defaults.
func title(saved workflow.Workflow, values workflow.Values) string {
	var changed []string
	for _, param := range saved.Params {
		if values[param.Name] != param.Default {
			changed = append(changed, param.Name+": "+words.Shorten(values[param.Name], titleValueRunes))
		}
	}
	if changed == nil {
		return saved.Name
	}
	return saved.Name + " (" + words.Shorten(strings.Join(changed, ", "), titleValuesRunes) + ")"
}
