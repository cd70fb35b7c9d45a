package gate

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/risk"
	"errand/internal/site"
)

// leadLife is long enough for a slow model to find the dialog's button.
const leadLife = 5 * time.Minute

// Lead is what a step leaves open for the one that confirms it, so that a deed asks once. If the step has passed the
// gate with its concern, that covers the confirmation. If it only prepared, the confirmation takes the concern over.
type Lead struct {
	concern  risk.Concern
	site     string
	about    *ask.About
	at       time.Time
	passed   bool
	approved bool // by the user, who was shown this very step
	picked   bool // it chose an action that waits for its button
	answered bool // it was a confirmation itself, so only a confirm() may follow
}

// After returns the lead that is left once its step has a result. A step that has done its deed leaves none.
func (l Lead) After(result browser.Result) Lead {
	if !result.OK {
		return Lead{}
	}
	// A form that is answered with a page, and no redirect, is how a site without scripts asks.
	acted := func(request browser.Request) bool { return !request.Form || request.Then != "" }
	if l.passed && result.Receipt != nil && slices.ContainsFunc(result.Receipt.Requests, acted) {
		return Lead{}
	}
	return l
}

// confirms reports whether a step is the confirmation that its lead waits for.
func (s *step) confirms() bool {
	l := s.Lead
	switch {
	case l.concern == "", l.site != site.Of(s.address()), time.Since(l.at) > leadLife:
		return false
	case s.does.Accepts != nil:
		return true
	case s.pressed == nil, l.passed && l.answered:
		return false
	case l.picked:
		return slices.Contains(s.concerns, l.concern)
	}
	return risk.Answers(*s.pressed)
}

// follow gives a confirmation the concern of what it confirms, unless it shows a graver one of its own.
func (s *step) follow() {
	s.confirming = s.confirms()
	if !s.confirming || s.Lead.passed && s.Lead.concern == risk.Password {
		return
	}
	s.concerns = slices.DeleteFunc(s.concerns, func(concern risk.Concern) bool { return concern == risk.Commit })
	if own := risk.Gravest(s.concerns...); own == "" || own == risk.Remove && s.Lead.concern == risk.Delete {
		s.concerns = slices.DeleteFunc(s.concerns, func(concern risk.Concern) bool { return concern == own })
		s.raise(s.Lead.concern)
	}
}

// covered reports whether a concern was settled at the step before. A payment's page may name a new sum, so it is not.
func (s *step) covered(concern risk.Concern) bool {
	l := s.Lead
	switch {
	case !s.confirming || !l.passed:
		return false
	case concern == l.concern:
		return concern != risk.Pay && concern != risk.Password || s.does.Accepts != nil
	}
	return l.approved && l.concern == risk.Remove && concern == risk.Delete
}

// lead returns what the step leaves open, if it passes. Typing and ticking leave the earlier lead as it is.
func (s *step) lead(asks bool) Lead {
	moves := s.does.GoesTo != "" || s.does.History || s.does.Shows || s.does.ClosesTab ||
		s.does.Presses != "" && s.Elements[0].Takes == "" && !strings.EqualFold(s.does.Presses, "tab") // a shortcut
	concern := risk.Gravest(s.concerns...)
	if s.pressed == nil && s.prepared == "" && s.does.Accepts == nil && !moves && (concern == "" || concern == risk.Password) {
		return s.Lead
	}
	if s.does.Accepts != nil {
		return Lead{}
	}
	next := Lead{concern: cmp.Or(concern, s.prepared), site: site.Of(s.address()), about: s.about(), at: time.Now()}
	consented := slices.ContainsFunc(s.Granted, func(grant Grant) bool { return grant.Concern == next.concern })
	next.passed = concern != "" || consented && next.concern != risk.Pay
	next.approved = asks || consented || s.confirming && s.Lead.approved
	next.picked = concern == "" && s.pressed == nil
	next.answered = concern != "" && s.pressed != nil && risk.Answers(*s.pressed)
	return next
}
