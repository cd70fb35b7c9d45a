package workflow

import (
	"cmp"
	"net/http"
	"slices"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/internal/failure"
	"errand/internal/site"
)

// verdict is what came of a step, as far as can be told now.
type verdict struct {
	cause   *failure.Failure // nil if it worked
	untaken bool             // the site surely took nothing
	open    bool             // it may yet change
}

// judge goes from the surest evidence to the least sure: the site's answers, its messages, and then the page.
func (w *watch) judge() verdict {
	if w.withheld != nil {
		return verdict{cause: w.withheld, untaken: len(w.receipt.Sent()) == 0}
	}
	if w.isWaiting() {
		return verdict{cause: noAnswer.New("duration", AnswerPatience), open: true}
	}
	checks := []func() *verdict{
		w.badAnswer, w.staleData, w.errorShown, w.errorPage, w.wrongDialog, w.unsent, w.effectMissing, w.noDownload,
	}
	for _, check := range checks {
		if found := check(); found != nil {
			return *found
		}
	}
	return verdict{open: w.wantsAnotherLook()}
}

// withWords adds what the site said.
func (w *watch) withWords(cause *failure.Failure) *failure.Failure {
	if said := w.siteWords(); said != "" {
		return siteSays.New("cause", cause, "words", said)
	}
	return cause
}

// unsettled reports whether a page may not yet have reacted to an answer.
func (w *watch) unsettled() bool { return w.blind == nil && (!w.looked || w.calm < wordsPatience) }

func (w *watch) badAnswer() *verdict {
	requests := w.requests()
	var refused *verdict
	for _, request := range requests {
		switch {
		case request.State == browser.RequestFailed && !w.effect.expectsNoAnswer(request):
			return &verdict{cause: w.withWords(cutOff.New()), open: w.unsettled()}
		case request.Status >= http.StatusInternalServerError:
			return &verdict{cause: w.withWords(siteError.New("status", request.Status)), open: w.unsettled()}
		case request.Refused():
			// A late request that was not recorded may be about something else.
			own := !request.Late || len(w.effect.Sends) > 0
			refused = &verdict{
				cause:   w.withWords(refusedWithStatus.New("status", request.Status)),
				untaken: own && !slices.ContainsFunc(requests, isAccepted), open: w.unsettled(),
			}
		case request.ThenStatus >= http.StatusBadRequest && request.ThenStatus != w.effect.Status && !w.loginPage:
			return &verdict{cause: w.withWords(siteError.New("status", request.ThenStatus)), open: w.unsettled()}
		}
	}
	return refused
}

// staleData stops a run that is about to work on what the page shows, when the page could not fetch what the step asked
// for: after a search that failed, the old rows are still there.
func (w *watch) staleData() *verdict {
	next := w.p.near(1).Do.spec()
	if w.receipt == nil || len(w.requests()) > 0 || w.login != nil || !next.Output && !next.Holds && next.Kind != Capture {
		return nil
	}
	for _, read := range w.receipt.FailedReads {
		broken := read.Status >= http.StatusInternalServerError || read.Status == http.StatusTooManyRequests
		if broken && !read.Form && !read.Late && site.Of(read.URL) == site.Of(w.p.Address) {
			return &verdict{cause: w.withWords(siteError.New("status", read.Status)), untaken: len(w.step.Concerns) == 0}
		}
	}
	return nil
}

func (w *watch) errorShown() *verdict {
	errors := w.errors()
	sent := len(w.requests()) > 0
	switch {
	case len(errors) == 0, w.step.Do.spec().Passive, !sent && !w.step.commits() && !w.isLast():
		return nil // what typing brings up is for the submission to tell
	case w.endsLogin && w.looked && !w.loginPage && w.moved():
		return nil // it is the content of the page behind the login
	case errors[0].Invalid && !sent:
		return &verdict{cause: invalidForm.New("words", w.siteWords()), untaken: true}
	}
	// An error beside all the signs of success may be about something else.
	confirmed := w.effect.tells() && w.effectShown() && (sent || len(w.effect.Sends) == 0)
	if confirmed {
		return &verdict{cause: w.withWords(errorBeside.New()), open: w.unsettled()}
	}
	return &verdict{cause: w.withWords(refusedInWords.New()), untaken: true, open: w.unsettled()}
}

// errorPage leaves a page that is only "not found" to the next step, since some sites answer so for a page yet to be made.
func (w *watch) errorPage() *verdict {
	status := pageStatus(w.receipt, w.p.Address)
	if status == 0 || status == w.effect.Status || w.loginPage {
		return nil
	}
	if status < http.StatusInternalServerError && w.harmless() && w.p.near(1).Target != nil && !w.p.near(1).Optional {
		return nil
	}
	untaken := status < http.StatusInternalServerError && len(w.requests()) == 0
	return &verdict{cause: w.withWords(siteError.New("status", status)), untaken: untaken, open: w.unsettled()}
}

func (w *watch) wrongDialog() *verdict {
	switch {
	case w.dialog != nil && !w.effect.Dialog && !w.p.near(1).answersDialog():
		return &verdict{cause: otherDialog.New("question", *w.dialog)}
	case w.dialog == nil && w.effect.Dialog:
		return &verdict{cause: w.withWords(noDialog.New()), open: w.blind == nil}
	}
	return nil
}

// completedLater reports whether the effect is for the answer to the step's dialog to bring.
func (w *watch) completedLater() bool { return w.dialog != nil && !w.effect.Dialog }

func (w *watch) unsent() *verdict {
	if w.receipt == nil || w.login != nil || w.completedLater() {
		return nil
	}
	pairs := pair(w.effect.Sends, w.receipt.Requests)
	for i, sending := range w.effect.Sends {
		switch {
		case pairs[i] == nil && (len(w.receipt.Requests) > 0 || w.effect.tells() && w.effectShown()):
			return &verdict{cause: w.withWords(partlySent.New()), open: true}
		case pairs[i] == nil:
			return &verdict{cause: w.withWords(notSent.New()), untaken: true, open: true}
		case sending.Redirects && pairs[i].Then == "":
			return &verdict{cause: w.withWords(notLedOn.New()), open: w.unsettled()}
		}
	}
	return nil
}

func (w *watch) effectMissing() *verdict {
	switch {
	case w.receipt != nil && w.receipt.NoInput && w.action.State != act.Done:
		return &verdict{cause: w.failure(), untaken: true}
	case w.action.State == act.Blocked:
		return &verdict{cause: w.failure()}
	case w.dialog != nil:
		return nil
	case w.login != nil:
		return w.loginMissing()
	}
	var cause *failure.Failure
	shown := w.effectShown()
	loginExpected := w.step.OnLogin || w.p.near(1).OnLogin || shown && (w.effect.tells() || w.harmless())
	switch {
	case w.loginPage && !loginExpected:
		return &verdict{cause: metLogin.New(), open: w.calm < loginPatience}
	case !shown:
		cause = cmp.Or(w.blind, w.withWords(w.missing()))
	case !w.wasDone():
		cause = w.failure()
	default:
		return nil
	}
	return &verdict{cause: cause, open: w.blind == nil}
}

// noDownload leaves a file that is slow to be made to a step that waits for it.
func (w *watch) noDownload() *verdict {
	expected := w.effect.Downloads && w.receipt != nil && w.dialog == nil && w.p.near(1).Do != Wait
	if !expected || len(w.downloads()) > 0 {
		return nil
	}
	return &verdict{cause: w.withWords(notDownloaded.New()), open: w.blind == nil}
}

// loginMissing asks of a login only that it ends, since where it leads and what it shows differ from run to run.
func (w *watch) loginMissing() *verdict {
	if !w.endsLogin || !w.step.commits() || w.looked && !w.loginPage || w.effect.tells() && w.effectShown() {
		return nil
	}
	return &verdict{cause: cmp.Or(w.blind, w.withWords(stillLogin.New())), open: w.blind == nil}
}

func (w *watch) missing() *failure.Failure {
	switch {
	case w.effect.Address != "":
		return elsewhere.New("address", w.p.Address, "expected", w.effect.Address)
	case len(w.effect.Shows) > 0:
		return notShown.New("text", w.effect.Shows[0])
	}
	return unchanged.New()
}

func (w *watch) failure() *failure.Failure {
	if w.action.State == act.Unknown {
		return act.Why(browser.Result{Fault: browser.FaultUnknown})
	}
	return w.action.Why()
}

// wantsAnotherLook holds back a good verdict for as long as bad news may still come.
func (w *watch) wantsAnotherLook() bool {
	switch {
	case w.blind != nil || w.dialog != nil || w.receipt == nil:
		return false
	case w.endsRunByScript() && w.calm < regretPatience:
		return true
	case w.waited:
		return w.unsettled()
	case len(w.requests()) > 0:
		return !w.looked && !w.effect.tells() // it may have led to a login page
	}
	return w.claimsSuccess() && !w.harmless() && w.calm < sendPatience
}
