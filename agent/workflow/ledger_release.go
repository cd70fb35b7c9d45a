package workflow

import (
	"context"
	"slices"
)

// noteSent notes that the step before the current one must never be done again for its item. An item around that one
// needs no note: it goes on from before the inner loop, whose own keys pass over what is done.
func (p *Player) noteSent(address string, midForm bool) {
	p.markClaims(func(claim *Claim) { claim.Acted = true })
	if claim := p.innermostClaim(); claim != nil {
		claim.Sent = p.itemPlace(claim.Depth, 0, address, midForm)
	}
}

// noteActed is told of each step in the page that has worked.
func (p *Player) noteActed(sent, mayHaveChanged bool) {
	if mayHaveChanged {
		p.markClaims(func(claim *Claim) { claim.Acted = true })
	}
	if !sent {
		return
	}
	p.noteSent(p.Checkpoint.Address, p.Checkpoint.MidForm)
	for _, claim := range p.Claims {
		if claim.InForm && p.Typed == 0 {
			claim.Sent = &ItemPlace{Last: true}
		}
	}
}

// releaseItem ends the claim of the item in the top frame. One that a condition has kept from doing anything is not
// finished, since the condition may hold in a later run.
func (p *Player) releaseItem(ctx context.Context, completed bool) error {
	claim := p.innermostClaim()
	if claim == nil || claim.Depth != len(p.Stack)-1 {
		return nil
	}
	open := claim.Sent == nil && (claim.Lacking || claim.Passed && !claim.Acted)
	switch {
	case !completed:
		p.markClaims(func(outer *Claim) { outer.Lacking = true })
	case claim.Sent == nil && p.Typed > p.top().Outset.Typed:
		claim.InForm = true
		return nil
	case !open:
		return p.finishItem(ctx, claim)
	}
	if err := p.restItem(ctx, claim); err != nil {
		return err
	}
	p.dropClaim(claim)
	return nil
}

func (p *Player) finishItem(ctx context.Context, claim *Claim) error {
	err := p.changeItem(ctx, claim, func(found *FinishedItem) *FinishedItem { return p.finishedEntry(claim, found) })
	if err == nil {
		p.dropClaim(claim)
	}
	return err
}

func (p *Player) finishedEntry(claim *Claim, found *FinishedItem) *FinishedItem {
	finished := p.entry(claim, found, ItemFinished)
	if claim.Sent != nil {
		finished.Sent = &ItemPlace{Last: true}
	}
	return finished
}

// restItem tells the ledger how far an item has got, for whichever run meets it next.
func (p *Player) restItem(ctx context.Context, claim *Claim) error {
	open := p.Unconfirmed()
	if p.Pending != nil && p.Pending.Taken { // it has been stopped before it could act on the user's word
		open = &p.Pending.Submission
	}
	innermost := claim == p.innermostClaim()
	return p.changeItem(ctx, claim, func(found *FinishedItem) *FinishedItem {
		switch {
		case found != nil && (found.ThreadID != p.ThreadID || found.State == ItemFinished):
			return found
		case claim.Sent != nil && claim.Sent.Last:
			return p.finishedEntry(claim, found)
		case open != nil && (innermost || claim.InForm):
			waiting := p.entry(claim, found, ItemUnconfirmed)
			waiting.Step = open.Number
			waiting.ActionID = open.ActionID
			if innermost {
				waiting.IfTaken = p.itemPlace(claim.Depth, 1, p.addressAfterPending(), false)
			}
			return waiting
		case claim.Sent != nil:
			return p.entry(claim, found, ItemPartial)
		}
		return nil
	})
}

// addressAfterPending is never one that may do the step again when it is loaded.
func (p *Player) addressAfterPending() string {
	if len(p.Pending.Requests) == 0 {
		return p.Pending.Before
	}
	return p.Address
}

// restItems keeps the claims of a run that has not reached its end, since it may go on.
func (p *Player) restItems(ctx context.Context, reachedEnd bool) (err error) {
	for _, claim := range p.Claims {
		if reachedEnd && claim.InForm {
			err = p.finishItem(ctx, claim)
		} else {
			err = p.restItem(ctx, claim)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// reclaimItems takes up the items of a run that goes on. One that another run or the user has dealt with meanwhile is
// met anew.
func (p *Player) reclaimItems(ctx context.Context) error {
	var lost []*Claim
	for _, claim := range p.Claims {
		err := p.changeItem(ctx, claim, func(found *FinishedItem) *FinishedItem {
			switch {
			case found != nil && found.ThreadID != p.ThreadID:
				lost = append(lost, claim)
			case found == nil || found.State != ItemFinished:
				return p.entry(claim, found, ItemRunning)
			}
			return found
		})
		if err != nil {
			return err
		}
	}
	for _, claim := range lost {
		p.dropClaim(claim)
	}
	if slices.ContainsFunc(lost, func(claim *Claim) bool { return claim.InForm }) {
		p.Pending = nil
		p.FormLost = true
	}
	outermost := slices.IndexFunc(lost, p.isUnderWay)
	if outermost < 0 {
		return nil
	}
	p.Pending = nil
	p.Serial++
	delete(p.Met, shortDigest(lost[outermost].ItemRef))
	if err := p.backOut(ctx, lost[outermost].Depth); err != nil {
		return err
	}
	p.top().Round--
	p.setCheckpoint(false)
	return nil
}

// backOut leaves the item of the loop in a frame as if it had not been begun, and makes for the loop's page.
func (p *Player) backOut(ctx context.Context, depth int) error {
	if err := p.unwind(ctx, depth); err != nil {
		return err
	}
	frame := p.top()
	frame.Loop.Taken--
	p.Goto = ""
	p.Typed = 0
	p.FormLost = false
	p.Mend = nil
	if err := p.closeItem(ctx, false); err != nil {
		return err
	}
	p.Return = frame.Loop.Address
	return nil
}

// holdIfDoubted gives an item that a restore has put in doubt to the user, before it changes anything.
func (p *Player) holdIfDoubted(ctx context.Context, step Step) (bool, error) {
	claim := p.innermostClaim()
	login, _ := p.currentLogin()
	if claim == nil || !claim.Doubted || login != nil || !step.mayChange() && !step.Do.spec().enters {
		return false, nil
	}
	waiting := FinishedItem{ItemRef: p.owned(claim.ItemRef), TaskID: p.Session.TaskID, State: ItemUnconfirmed, Restored: true}
	err := p.changeItem(ctx, claim, func(found *FinishedItem) *FinishedItem {
		waiting.ID = p.entry(claim, found, "").ID
		return &waiting
	})
	if err != nil {
		return false, err
	}
	p.markClaims(func(outer *Claim) { outer.Lacking = true })
	p.dropClaim(claim)
	p.Rehearsal.mark(WaitsForUser)
	p.leave(claim.Key, whyItWaits(waiting))
	return true, p.backOut(ctx, claim.Depth)
}
