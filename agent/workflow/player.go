package workflow

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/tools"
	"errand/internal/failure"
)

// ReplayTool is the name of the tool that runs a workflow.
const ReplayTool = "replay_workflow"

// Library keeps workflows, and the tables that steps extract.
type Library interface {
	// KeptWorkflows lists those that are no drafts, newest first.
	KeptWorkflows(ctx context.Context, ownerID string) ([]Workflow, error)
	File(ctx context.Context, ownerID, id string) (act.File, error)
}

// Host is the task that a replay runs as.
type Host interface {
	// Save makes the Progress durable.
	Save(ctx context.Context) error
	// Mended saves a definition as the workflow's next version.
	Mended(ctx context.Context, definition Definition) error
	// HandOver waits for the user to do something in the tab, and reports whether they did. An id asks only once.
	HandOver(ctx context.Context, id, request string) (bool, error)
	// Choose has a model pick the choice that a step means. It returns -1 for none, and ErrNoModel without a model.
	Choose(ctx context.Context, step string, choices []string) (int, error)
	// Write has a model answer a question from a text. It returns ErrNoModel without one.
	Write(ctx context.Context, question, text string) (string, error)
}

// ErrNoModel is wrapped by an error that says why no model could be asked.
var ErrNoModel = errors.New("no model could be asked")

// Progress is where a replay stands. It is saved after each action, and holds all that is needed to go on.
type Progress struct {
	Definition Definition `json:"definition"`
	Stack      []Frame    `json:"stack,omitempty"`
	Serial     int        `json:"serial"` // of the next action
	Address    string     `json:"address,omitempty"`
	Goto       string     `json:"goto,omitempty"` // to open before the next step
	Checkpoint Checkpoint `json:"checkpoint"`
	Logins     int        `json:"logins,omitempty"` // since the checkpoint
	Retries    int        `json:"retries,omitempty"`
	Mend       *Target    `json:"mend,omitempty"` // the model's target for this step, until it has been seen to work
	Outputs    []string   `json:"outputs,omitempty"`
	Notes      []string   `json:"notes,omitempty"` // what the output's reader should know of how a repeat ended
	Done       int        `json:"done,omitempty"`
}

// Frame is a list of steps that is under way: the workflow's, a repeat's or a login's.
type Frame struct {
	Steps []Step    `json:"steps"`
	Index int       `json:"index"`
	Login bool      `json:"login,omitempty"`
	Round int       `json:"round,omitempty"`
	Items []*Target `json:"items,omitempty"` // of an Each
	List  string    `json:"list,omitempty"`  // the address of its items
	Seen  []string  `json:"seen,omitempty"`  // a digest of each page that a Pages has left
}

// Checkpoint is the latest place from which nothing would be done twice that must not be.
type Checkpoint struct {
	Stack   []Frame `json:"stack,omitempty"`
	Address string  `json:"address,omitempty"`
	Outputs int     `json:"outputs,omitempty"`
}

// NewProgress is that of a replay which is about to begin, and the address of its tab.
func NewProgress(definition Definition, values Values) (*Progress, string) {
	start, stack := values.inAddress(definition.StartURL), []Frame{{Steps: definition.Steps}}
	return clone(&Progress{Definition: definition, Stack: stack, Address: start, Checkpoint: Checkpoint{Stack: stack, Address: start}}), start
}

// Player replays a workflow in a session that has its tab.
type Player struct {
	*Progress
	Values  Values
	Consent *Consent // may be nil
	Mode    gate.Mode
	Session act.Session
	Actor   *act.Actor
	Tools   tools.Set
	Library Library
	Host    Host
}

// Output is what a replay gives.
type Output struct {
	Text   string
	Tables []string // the ids of files, one for each kind of table
}

// Play goes on from the Progress to the end. When a step cannot be done, its error is a *Stop.
func (p *Player) Play(ctx context.Context) (Output, error) {
	for len(p.Stack) > 1 || p.top().Index < len(p.top().Steps) {
		place := p.place()
		err := p.next(ctx)
		if errors.Is(err, errLoggedOut) {
			err = p.logIn(ctx)
		}
		if stopped := asStop(err); stopped != nil {
			p.Serial++
			p.Mend = nil
			p.Retries = 0
			if stopped.done && p.top().Index < len(p.top().Steps) {
				p.top().Index++
				p.setCheckpoint()
			}
			return Output{}, place.stop(stopped.Failure)
		}
		if err != nil {
			return Output{}, err
		}
		p.Serial++
		if err := p.Host.Save(ctx); err != nil {
			return Output{}, err
		}
	}
	output, err := p.output(ctx)
	output.Text = strings.Join(append([]string{output.Text}, p.Notes...), "\n\n")
	return output, err
}

// next does one action at most, under the current serial.
func (p *Player) next(ctx context.Context) error {
	frame := p.top()
	switch {
	case p.Goto != "":
		_, err := p.act(ctx, Step{Do: Open}, tools.Args{"url": p.Goto})
		if stopped := asStop(err); stopped != nil {
			stopped.done = false // the step itself is yet to come
		} else if err == nil {
			p.Goto = ""
		}
		return err
	case frame.Index < len(frame.Steps):
	case frame.Login:
		p.rewind()
		return nil
	default:
		outer := p.Stack[len(p.Stack)-2]
		return outer.Steps[outer.Index].Do.spec().end(p, ctx)
	}
	switch step := frame.Steps[frame.Index]; {
	case step.Skip:
		return p.passOver(ctx, step)
	case step.Do.spec().begin != nil:
		return step.Do.spec().begin(p, ctx, step)
	default:
		return p.play(ctx, step)
	}
}

func (p *Player) passOver(context.Context, Step) error {
	p.top().Index++
	return nil
}

func (p *Progress) top() *Frame { return &p.Stack[len(p.Stack)-1] }

func (p *Player) note(format string, args ...any) {
	if note := "(" + fmt.Sprintf(format, args...) + ")"; !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

func (p *Player) id() string { return p.Session.TaskID + ".w" + strconv.Itoa(p.Serial) }

// place is a step as a message names it.
type place struct {
	number string // empty in a saved login
	step   Step   // with the run's values
}

func (p *Player) place() place {
	var numbers []string
	var step Step
	for _, frame := range p.Stack {
		if frame.Index == len(frame.Steps) {
			continue
		}
		step = frame.Steps[frame.Index]
		if frame.Login {
			numbers = nil
			break
		}
		numbers = append(numbers, strconv.Itoa(frame.Index+1))
	}
	shown := Step{Do: step.Do, Value: p.Values.in(step.Value), Secret: step.Secret}
	shown.Target = p.current(step.Target).inWords()
	shown.To = p.current(step.To).inWords()
	return place{strings.Join(numbers, "."), shown}
}

func (at place) stop(cause *failure.Failure) *Stop {
	kind := atStep
	if at.number == "" {
		kind = atLogin
	}
	return stop(kind, "number", at.number, "step", at.step, "step_json", encode(at.step), "cause", cause)
}

// act takes a step through the gate and the journal. Its action is returned also when it failed.
func (p *Player) act(ctx context.Context, step Step, args any) (act.Action, error) {
	spec := step.Do.spec()
	tool, _ := p.Tools.Find(spec.tool)
	if spec.run != nil {
		tool.Run = spec.run
	}
	request := act.Request{ID: p.id(), Tool: tool, Arguments: encode(args), Mode: p.Mode}
	if p.Mend == nil {
		request.Granted = p.Consent.grantsFor(step)
	}
	action, err := p.Actor.Do(ctx, p.Session, request)
	if action.Page != nil {
		p.Address = action.Page.URL
	}
	if err != nil || action.State == act.Done {
		return action, err
	}
	return action, stopFor(action.Fault, action.Text, action.State == act.Unknown || action.Changed && action.Fault == browser.FaultBlocked)
}
