package workflow

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"errand/agent/act"
	"errand/internal/failure"
)

// Claim is an item that a run has in hand. The ledger says only that, until the item or the run ends.
type Claim struct {
	ItemRef
	Depth int    `json:"depth"` // of its loop's frame
	At    string `json:"at"`    // the position of its round

	Sent    *ItemPlace `json:"sent,omitempty"`
	Acted   bool       `json:"acted,omitempty"`   // a step of it may have changed something
	Passed  bool       `json:"passed,omitempty"`  // a condition has kept it from steps that would have
	Lacking bool       `json:"lacking,omitempty"` // an item of a loop within it was not finished
	InForm  bool       `json:"in_form,omitempty"` // it has ended in a form that a later step is to send
	Doubted bool       `json:"doubted,omitempty"` // it may have been done since a backup was made
}

// Meeting is the first time that a run met a key.
type Meeting struct {
	Item string `json:"item"` // its digest
	At   string `json:"at"`
}

// claimItem says whether the item that a loop has just named is this run's to do.
func (p *Player) claimItem(ctx context.Context, loop Step, item any) (bool, error) {
	prospect, err := ToDo, error(nil)
	if loop.Key != "" {
		prospect, err = p.claimByKey(ctx, loop, item)
	}
	if err != nil {
		return false, err
	}
	if prospect != ToDo && prospect != DoneBefore {
		p.markClaims(func(claim *Claim) { claim.Lacking = true })
	}
	if prospect == ToDo {
		p.noteValue(loop.Name)
	}
	p.Rehearsal.meet(p, prospect)
	return prospect == ToDo, nil
}

func (p *Player) claimByKey(ctx context.Context, loop Step, item any) (Prospect, error) {
	key, wrong := p.text(loop.Key)
	ref := ItemRef{WorkflowID: cmp.Or(p.calling().ID, p.WorkflowID), Ledger: loop.Ledger, Key: tidyKey(key)}
	at := positionIn(p.Stack)
	first, metBefore := p.Met[shortDigest(ref)]
	switch {
	case wrong != nil:
		p.leave(cellsOf(item), failure.Of(wrong))
		return WithoutOwnKey, nil
	case ref.Key == "":
		p.leave(cellsOf(item), emptyKey.New())
		return WithoutOwnKey, nil
	case metBefore && first.At != at && first.Item != shortDigest(item):
		p.leave(cellsOf(item), sharedKey.New("key", ref.Key))
		return WithoutOwnKey, nil
	case metBefore && first.At != at:
		p.note(keyRepeated, "key", ref.Key)
		return DoneBefore, nil
	}
	claim := &Claim{ItemRef: ref, Depth: len(p.Stack) - 1, At: at}
	prospect, err := p.takeClaim(ctx, claim, metBefore)
	if err == nil {
		p.Met = withEntry(p.Met, shortDigest(ref), Meeting{Item: shortDigest(item), At: at})
	}
	return prospect, err
}

// takeClaim takes again to mean that the run has gone back to an item. That never passes a step which sent something.
func (p *Player) takeClaim(ctx context.Context, claim *Claim, again bool) (Prospect, error) {
	found, err := p.Ledger.FinishedItem(ctx, p.owned(claim.ItemRef))
	if err != nil {
		return "", fmt.Errorf("read the finished items: %w", err)
	}
	if found == nil {
		mark, err := p.Ledger.FinishedItem(ctx, RestoreMark(p.Session.OwnerID, claim.WorkflowID))
		if err != nil {
			return "", fmt.Errorf("read the finished items: %w", err)
		}
		claim.Doubted = mark != nil
	}
	prospect, next := p.weigh(claim, found)
	if next != found && p.Rehearsal == nil {
		err = p.changeItem(ctx, claim, func(now *FinishedItem) *FinishedItem {
			prospect, next = p.weigh(claim, now)
			return next
		})
	}
	switch {
	case err != nil:
		return "", err
	case prospect == ToDo:
		p.dropClaim(claim)
		p.Claims = append(p.Claims, claim)
	case prospect == DoneBefore && again && next.ThreadID == p.ThreadID && next.Sent == nil:
		return ToDo, nil // it was only read, and what it gave has been taken back
	case again:
	case prospect == DoneBefore:
		p.Before++
	case prospect == InAnotherRun:
		p.Busy++
	default:
		p.leave(claim.Key, whyItWaits(next.Shown()))
	}
	return prospect, nil
}

// weigh says what the run is to do with an item as the ledger has it, and what the ledger then has.
func (p *Player) weigh(claim *Claim, found *FinishedItem) (Prospect, *FinishedItem) {
	claim.Sent = nil
	if found == nil {
		return ToDo, p.entry(claim, nil, ItemRunning)
	}
	own := found.ThreadID == p.ThreadID && found.State == ItemRunning
	switch state := found.Shown().State; {
	case state == ItemFinished:
		return DoneBefore, found
	case state == ItemRunning && found.ThreadID != p.ThreadID:
		return InAnotherRun, found
	case !own && found.State != ItemPartial:
		return WaitsForUser, found
	case found.Sent == nil:
		return ToDo, p.entry(claim, found, ItemRunning)
	}
	claim.Sent = p.refit(*found.Sent)
	if claim.Sent == nil {
		return WaitsForUser, &FinishedItem{ID: found.ID, ItemRef: found.ItemRef, TaskID: found.TaskID, State: ItemUnconfirmed}
	}
	return ToDo, p.entry(claim, found, ItemRunning)
}

// entry is a claim as the ledger has it in a state.
func (p *Player) entry(claim *Claim, old *FinishedItem, state ItemState) *FinishedItem {
	return &FinishedItem{
		ID: cmp.Or(old, &FinishedItem{ID: act.NewID()}).ID, ItemRef: p.owned(claim.ItemRef), State: state,
		TaskID: p.Session.TaskID, ThreadID: p.ThreadID, Sent: claim.Sent,
	}
}

func (p *Player) owned(ref ItemRef) ItemRef {
	ref.OwnerID = p.Session.OwnerID
	return ref
}

func (p *Player) changeItem(ctx context.Context, claim *Claim, change func(*FinishedItem) *FinishedItem) error {
	if p.Rehearsal != nil {
		return nil
	}
	if err := p.Ledger.ChangeItem(ctx, p.owned(claim.ItemRef), change); err != nil {
		return fmt.Errorf("note how far an item has got: %w", err)
	}
	return nil
}

func (p *Progress) dropClaim(claim *Claim) {
	p.Claims = slices.DeleteFunc(slices.Clone(p.Claims), func(other *Claim) bool { return other.ItemRef == claim.ItemRef })
}

func (p *Progress) isUnderWay(claim *Claim) bool {
	return claim.Depth < len(p.Stack) && p.Stack[claim.Depth].Loop.InItem && positionIn(p.Stack[:claim.Depth+1]) == claim.At
}

// innermostClaim is that of the item whose steps are being done, or nil.
func (p *Progress) innermostClaim() (innermost *Claim) {
	p.markClaims(func(claim *Claim) {
		if innermost == nil || claim.Depth > innermost.Depth {
			innermost = claim
		}
	})
	return innermost
}

// markClaims visits the claims of the items that are under way.
func (p *Progress) markClaims(mark func(*Claim)) {
	for _, claim := range p.Claims {
		if p.isUnderWay(claim) {
			mark(claim)
		}
	}
}
