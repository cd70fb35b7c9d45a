package outline

import (
	"cmp"
	"slices"

	"errand/agent/browser"
	"errand/agent/budget"
	"errand/search"
)

const (
	nameWeight    = 0.5 // of a control's name that the goal holds whole, beside the relevance of its block's text
	minLikelihood = 0.35
	nearLikeliest = 0.75 // of the best score, from which a control is offered too
	maxLikely     = 3
)

type candidate struct {
	browser.Control
	score float64
}

// likely ranks controls by the text beside them and by their own names. Of those with one name it gives the best, if
// one is.
func (p *page) likely() (refs []int) {
	candidates := p.candidates()
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	for _, c := range candidates {
		if len(refs) == maxLikely || c.score < max(minLikelihood, nearLikeliest*candidates[0].score) {
			break
		}
		hasRival := slices.ContainsFunc(candidates, func(other candidate) bool {
			return other.Ref != c.Ref && other.Name == c.Name && other.Role == c.Role && other.score >= c.score
		})
		isEcho := slices.ContainsFunc(refs, func(ref int) bool { return p.controls[ref].Name == c.Name })
		if !hasRival && !isEcho {
			refs = append(refs, c.Ref)
		}
	}
	return refs
}

// candidates are, after an action, only in what it has brought, and neither its row nor its namesakes. A small model
// that is pointed at the same things again undoes its work, or does it to the next item too.
func (p *page) candidates() (candidates []candidate) {
	opened := p.hasOpened()
	inName, inRow := p.lastTerms()
	for _, b := range p.blocks {
		isWorked := len(inRow) > 0 && slices.Equal(inRow, p.textTerms(b))
		isNews := p.Before == nil || b.fresh && !isWorked
		if len(b.terms) == 0 || !b.front && (opened || !isNews) {
			continue
		}
		for _, c := range p.scored(b) {
			if b.front || len(inName) == 0 || !slices.Equal(inName, p.wantedIn(c.Name)) {
				candidates = append(candidates, c)
			}
		}
	}
	return candidates
}

// scored gives a block's untried controls that the goal names, and the first of the others, which mostly opens a row.
func (p *page) scored(b block) (candidates []candidate) {
	var inText []string
	if !b.front || b.isRow { // a dialog's text repeats the goal, whichever of its buttons is meant
		inText = p.textTerms(b)
	}
	for i, ref := range b.refs {
		control := p.controls[ref]
		// A name that only repeats its row's text says nothing of what the control does.
		own := slices.DeleteFunc(p.wantedIn(control.Name), func(term string) bool { return slices.Contains(inText, term) })
		if slices.Contains(p.Tried, ref) || control.Role == "pane" || i > 0 && len(p.wantedIn(control.Name)) == 0 {
			continue
		}
		named := float64(len(own)) / float64(max(len(search.Terms(control.Name)), 1))
		candidates = append(candidates, candidate{control, p.weightOf(inText) + p.weightOf(own) + nameWeight*named})
	}
	return candidates
}

// textTerms are the goal's terms in a block, outside the names of its controls.
func (p *page) textTerms(b block) []string {
	var text budget.Page
	for _, line := range p.linesOf(b) {
		text.Lines = append(text.Lines, line.Line)
	}
	for _, ref := range b.refs {
		text.Controls = append(text.Controls, p.controls[ref])
	}
	return distinct(p.wantedIn(text.Prose()))
}

// lastTerms tells the last action's control and its row by the goal's terms in them, since their refs may be new.
func (p *page) lastTerms() (inName, inRow []string) {
	if p.Before == nil || len(p.Tried) == 0 {
		return nil, nil
	}
	ref := p.Tried[len(p.Tried)-1]
	before := pageOf(Request{Layout: *p.Before})
	before.weights = p.weights
	for _, b := range before.blocks {
		if b.isRow && slices.Contains(b.refs, ref) {
			inRow = before.textTerms(b)
		}
	}
	return p.wantedIn(before.controls[ref].Name), inRow
}
