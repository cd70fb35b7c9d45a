package workflow

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"errand/agent/act"
	"errand/agent/browser"
)

// refresh asks for the receipt as it now stands, and looks at the page once nothing is on its way.
func (w *watch) refresh(ctx context.Context) error {
	asked := browser.Op{Receipt: &browser.ReceiptOf{Action: w.receiptOf}}
	late, err := w.p.Actor.Look(ctx, w.p.Session, asked)
	if err != nil {
		return err
	}
	w.receipt = cmp.Or(late.Receipt, w.receipt)
	if late.Receipt == nil && w.receipt != nil {
		w.receipt = abandoned(*w.receipt)
	}
	if w.blind != nil {
		w.followRedirects()
	}
	if !w.canLook() {
		return nil
	}
	for _, op := range w.looks() {
		result, err := w.p.look(ctx, op)
		if err != nil && asStop(err) == nil {
			return err
		}
		w.take(op, result, asStop(err))
	}
	w.looked = true
	return nil
}

func (w *watch) canLook() bool { return w.blind == nil && !w.isWaiting() }

// abandoned is what still holds of a receipt that the browser has forgotten: no answer will ever be known, and neither
// will what was sent later.
func abandoned(receipt browser.Receipt) *browser.Receipt {
	if len(receipt.Requests) == 0 && len(receipt.Errors()) == 0 && !receipt.NoInput {
		return nil
	}
	receipt.Loading = false
	receipt.Requests = slices.Clone(receipt.Requests)
	for i, request := range receipt.Requests {
		if request.State == browser.RequestPending {
			receipt.Requests[i].State = browser.RequestFailed
		}
	}
	return &receipt
}

// followRedirects takes the address that a form led to from the receipt, where the tab cannot tell.
func (w *watch) followRedirects() {
	for _, request := range w.requests() {
		if !request.Form || request.Then == "" {
			continue
		}
		w.addressCut = request.ThenCut
		if !samePage(request.Then, w.p.Address) {
			w.p.Address = request.Then
		}
	}
}

// looks are those that would show the expected texts or the field's value, or else any late change.
func (w *watch) looks() []browser.Op {
	queries := w.effect.Shows
	if field := w.field(); field != nil {
		queries = []string{field.Name}
	}
	// An older workflow's texts hold the names that controls had then.
	looks := []browser.Op{{Seek: &browser.Seek{Shows: w.effect.Shows}}}
	for _, query := range queries {
		looks = append(looks, browser.Op{Find: &browser.Find{Query: fmt.Sprintf("%.100s", query)}})
	}
	if len(queries) == 0 && w.effect.Changes && !w.changed {
		looks = append(looks, browser.Op{Read: &browser.Read{Part: 1}})
	}
	return looks
}

// field is the element whose value would show that a step with no result was done, or nil.
func (w *watch) field() *browser.Element {
	sets := w.step.Do.spec().enters && !w.step.commits() && w.step.Secret == ""
	if !sets || w.action.State == act.Done || len(w.action.Elements) != 1 {
		return nil
	}
	return &w.action.Elements[0]
}

func (w *watch) take(op browser.Op, result browser.Result, failed *Stop) {
	switch {
	case result.Fault == browser.FaultDialog:
		w.dialog = new(cmp.Or(cmp.Or(result.Page, &browser.Page{}).Question, result.Why().Detail))
	case failed != nil:
		w.blind = failed.Failure
	case result.OK && op.Seek != nil:
		w.loginPage = result.Login
		w.dialog = nil
	}
	w.changed = w.changed || result.Changed
	if field := w.field(); field != nil {
		w.holds = w.holds || slices.ContainsFunc(result.Controls, func(control browser.Control) bool {
			return control.Ref == field.Ref && control.Holds(w.p.in(w.step.Value))
		})
	}
	for _, line := range result.Lines {
		if op.Read == nil && !slices.Contains(w.lines, line.Text) && slices.ContainsFunc(w.effect.Shows, sameWordsAs(line.Text)) {
			w.lines = append(w.lines, line.Text)
		}
	}
}
