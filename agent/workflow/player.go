package workflow

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/ask"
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
	// Account returns who a replay last logged in as, in a browser and at an origin, or "" if that is not known.
	Account(ctx context.Context, ownerID, browserID, origin string) (string, error)
	SetAccount(ctx context.Context, ownerID, browserID, origin, account string) error
	// AddVersion fails unless base is the latest version.
	AddVersion(ctx context.Context, ownerID, id string, base int, definition Definition, origin Origin) error
}

// Host is the task that a replay runs as.
type Host interface {
	Outlets
	Reader
	// Save makes the Progress durable.
	Save(ctx context.Context) error
	// Mended saves a definition as the workflow's next version.
	Mended(ctx context.Context, definition Definition, origin Origin) error
	// HandOver waits for the user to do something in the tab, and reports whether they did. An id asks only once.
	HandOver(ctx context.Context, id string, request *failure.Failure) (bool, error)
	// Ask waits for the user's answer. Refusing a step stops the run. An id asks only once.
	Ask(ctx context.Context, approval ask.Approval) (ask.Approval, error)
	// Choose has a model pick the choice that a step means. It returns -1 for none, and ErrNoModel without a model.
	Choose(ctx context.Context, step string, choices []string) (int, error)
	// Write has a model answer a question from a text. It returns ErrNoModel without one.
	Write(ctx context.Context, question, text string) (string, error)
}

// ErrNoModel is wrapped by an error that says why no model could be asked.
var ErrNoModel = phrase("no_model", "no model could be asked").New()

// Player replays a workflow in a session that has its tab.
type Player struct {
	*Progress
	Values    Values
	Consent   *Consent   // may be nil
	Additions *Additions // may be nil
	Turn      *LoginTurn // may be nil
	Mode      gate.Mode
	Timezone  string // for an owner who has set none
	zone      *time.Location
	// OpeningWords stand for the session's UserWords while an Unopened start address is judged.
	OpeningWords string
	Session      act.Session
	Actor        *act.Actor
	Tools        tools.Set
	Library      Library
	Host         Host

	Ledger     LedgerStore
	WorkflowID string
	ThreadID   string // shared by the tasks that go on with one run

	staked *stakes  // once they are needed
	asked  *Consent // for all of those
}

// Output is what a replay gives.
type Output struct {
	Text   string
	Tables []string // the ids of files, one for each kind of table
}

// playToEnd goes on from the Progress to the end. When a step cannot be done, its error is a *Stop, which may come with
// tables. However it returns, the Progress is fit to be saved and to go on from.
func (p *Player) playToEnd(ctx context.Context) (Output, error) {
	for _, prepare := range []func(context.Context) error{p.loadCallees, p.setClock, p.adopt, p.regainTab, p.reloadStale} {
		if err := prepare(ctx); err != nil {
			return Output{}, err
		}
	}
	defer p.Turn.end(false)
	for !p.AtEnd() {
		place, before, computed := p.place(), p.standing(), p.computesNext()
		err := p.next(ctx)
		if errors.Is(err, errLoggedOut) {
			err = p.logIn(ctx)
		}
		if stopped := asStop(err); stopped != nil {
			err = p.face(ctx, before, place, stopped)
		}
		if stopped := asStop(err); stopped != nil {
			p.Serial++
			p.Retries = 0
			if p.Pending == nil {
				p.Mend = nil
			}
			output, err := p.keepRows(ctx, place, p.withLoginHint(ctx, stopped.Failure))
			if skips := p.skipsAsStop(); skips != nil {
				output.Text = p.Phrases.Add(asStop(skips).Failure)
			}
			return output, err
		}
		if err != nil {
			return Output{}, err
		}
		p.Serial++
		p.endTurnIfIn()
		if computed && p.computesNext() && ctx.Err() == nil {
			continue
		}
		if err := p.Host.Save(ctx); err != nil {
			return Output{}, err
		}
	}
	for _, name := range p.Downloads {
		p.note(downloaded, "name", name)
	}
	p.noteResults()
	output, err := p.output(ctx)
	output.Text = strings.Join(append([]string{output.Text}, p.Notes...), "\n\n")
	return output, cmp.Or(err, p.skipsAsStop())
}

// computesNext reports whether the next move only moves the Progress. Between two such, it need not be saved.
func (p *Progress) computesNext() bool {
	if p.AtEnd() || p.Pending != nil || p.Reopened != "" || p.Goto != "" {
		return false
	}
	return cmp.Or(p.top().step().Do, p.holder().Do).spec().computes
}

// next does one action at most, under the current serial.
func (p *Player) next(ctx context.Context) error {
	frame := p.top()
	switch {
	case p.Pending != nil:
		return p.resume(ctx)
	case p.Reopened != "":
		p.rewind()
		if p.Goto == p.Reopened {
			p.Goto = ""
		}
		p.Address = p.Reopened
		p.Loaded = Loaded{Address: p.Reopened}
		p.Reopened = ""
		return nil
	case p.Checkpoint.PageLost:
		return stop(pageLost)
	case p.FormLost:
		return stop(formLost)
	case p.Goto != "":
		return p.goBack(ctx)
	case frame.Index < len(frame.Steps):
	case frame.Login:
		p.rewind()
		return nil
	case frame.Branch == errorBranch:
		return p.endBranch(ctx)
	case p.Return != "" && p.holder().usesTab():
		p.setOutFor(p.Return)
		return nil
	default:
		return p.holder().Do.spec().end(p, ctx)
	}
	return p.take(ctx, frame.step())
}

// take begins a step, or first makes for its page.
func (p *Player) take(ctx context.Context, step Step) error {
	if step.Skip {
		p.arrive(step)
		return p.passOver(ctx, step)
	}
	if listed, err := p.rehearse(ctx, step); listed || err != nil {
		return err
	}
	if err := p.checkTexts(step); err != nil {
		return err
	}
	if address := p.wayTo(step); address != "" {
		p.setOutFor(address)
		return nil
	}
	return p.attend(ctx, step)
}

func (p *Player) passOver(context.Context, Step) error {
	p.top().Index++
	return nil
}

func (p *Player) id() string { return p.Session.ActionPrefix + ".w" + strconv.Itoa(p.Serial) }
