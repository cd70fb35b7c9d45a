package workflow

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/agent/ask"
)

// Course is what a run keeps beside its place. No rewind takes it back.
type Course struct {
	Rehearsal *Rehearsal `json:"rehearsal,omitempty"` // makes it a dry run
	Stepwise  bool       `json:"stepwise,omitempty"`
	From      string     `json:"from,omitempty"`    // the number of the step that it began at
	Allowed   string     `json:"allowed,omitempty"` // the position of the step that the user has let it do

	Claims    []*Claim           `json:"claims,omitempty"`
	Met       map[string]Meeting `json:"met,omitempty"`  // by the digest of an ItemRef
	Left      []LeftItem         `json:"left,omitempty"` // the first
	LeftCount int                `json:"left_count,omitempty"`
	Before    int                `json:"before,omitempty"` // how many items were finished already
	Busy      int                `json:"busy,omitempty"`   // and how many another run had

	Outcomes []StepOutcome         `json:"outcomes,omitempty"`
	Shown    map[string]NamedValue `json:"shown,omitempty"`
	Reached  string                `json:"reached,omitempty"` // the position of the latest step that it came to
}

// Run goes on from the Progress to the end, as playToEnd says, with the items of its loops claimed while it lasts.
func (p *Player) Run(ctx context.Context) (Output, error) {
	p.Session.ReadOnly = p.Rehearsal != nil
	if err := p.reclaimItems(ctx); err != nil {
		return Output{}, err
	}
	output, err := p.playToEnd(ctx)
	reachedEnd := p.AtEnd() && (err == nil || asStop(err) != nil)
	if restErr := p.restItems(ctx, reachedEnd); restErr != nil {
		return output, restErr
	}
	if !reachedEnd {
		return output, err
	}
	notes, notesErr := p.itemNotes(ctx)
	if p.Rehearsal != nil {
		return Output{Text: p.Rehearsal.text(p.Progress, slices.Concat(notes, p.leftLines())), Tables: output.Tables}, cmp.Or(notesErr, err)
	}
	output.Text = strings.Join(append([]string{output.Text}, notes...), "\n\n")
	return output, cmp.Or(notesErr, p.leftAsStop(err))
}

// position tells the current step from every other, and from itself in another round.
func (p *Progress) position() string { return positionIn(p.Stack) + fmt.Sprint(p.top().Index) }

// positionIn is that of the round of the last of some frames.
func positionIn(frames []Frame) string {
	var position strings.Builder
	for i, frame := range frames {
		fmt.Fprint(&position, frame.Branch, frame.Round, "/", cmp.Or(frame.Paging, &Paging{}).Page, ":")
		if i < len(frames)-1 {
			fmt.Fprint(&position, frame.Index, " ")
		}
	}
	return position.String()
}

// attend begins a step whose page is open, once all that stands before it has let it.
func (p *Player) attend(ctx context.Context, step Step) error {
	outcome := p.arrive(step)
	if err := p.awaitGoAhead(ctx); err != nil {
		return err
	}
	if held, err := p.holdIfDoubted(ctx, step); held || err != nil {
		return err
	}
	if err := p.askConsent(ctx, step); err != nil {
		return err
	}
	begin, depth := step.Do.spec().begin, len(p.Stack)
	if begin == nil {
		return p.play(ctx, step)
	}
	index, delivered := p.top().Index, p.Results.Count
	err := begin(p, ctx, step)
	if p.Results.Count > delivered { // whatever has failed since
		p.noteSent(p.heading(), p.Typed > 0)
	}
	if err != nil || len(p.Stack) == depth && p.top().Index == index {
		return err
	}
	p.noteDone(outcome, step)
	if step.Do == If {
		p.noteBranch(outcome, step)
	}
	return nil
}

// face is meet, with the step's outcome noted.
func (p *Player) face(ctx context.Context, before standing, at place, stopped *Stop) error {
	outcome := StepFailed
	if stopped.Code == CodeUnconfirmed {
		outcome = StepUnconfirmed
	}
	optional := before.stack[len(before.stack)-1].step().Optional
	if !optional && p.forgive(before, stopped) {
		return nil
	}
	err := p.meet(ctx, before, at, stopped)
	switch {
	case optional && err == nil:
		outcome = StepPassed
	case optional && asStop(err) != nil && p.forgive(before, stopped):
		return nil
	}
	p.outcomeAt(at.number).Outcome = outcome
	return err
}

var doStep = phrase("do_step", "Do step {number} ({step})?")

// awaitGoAhead waits for the user before each step of a run that goes step by step.
func (p *Player) awaitGoAhead(ctx context.Context) error {
	if !p.Stepwise || p.Allowed == p.position() || p.top().Implied || p.top().Login {
		return nil
	}
	number := p.place().number
	step := p.filled(p.near(0).withoutPrivate())
	question := doStep.New("number", number, "step", step, "step_json", encode(step))
	answer, err := p.Host.Ask(ctx, ask.Approval{
		ID: fmt.Sprint(p.Session.TaskID, ".w", p.Serial, ".step"), Kind: ask.StepKind, StepNumber: number,
		Summary: question.Message, Wording: question,
	})
	if err != nil {
		return err
	}
	p.Allowed = p.position()
	p.Stepwise = answer.Scope != ask.ForTask
	return nil
}
