package loop

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/evidence"
	"errand/agent/risk"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/internal/words"
)

// What the model is told of things that were sent. It is code that keeps them from being sent again.
const (
	openAdvice = "The site has not confirmed what was sent, so it may or may not have been taken. " +
		"Do not send it again. Look whether it is there, and tell the user."
	refusedAdvice  = "The site refused this. Correct it, or tell the user."
	takenAdvice    = "The site has taken what was last sent. That is done: do not send it again."
	notTakenAdvice = "The user has looked: the site did not get what was last sent. Send it again."
	lateAdvice     = "The site took a while to answer; this is the page now."
)

// tell adds what became of an action to its result, with a fresh reading if the site's answer came late.
func (r *run) tell(ctx context.Context, done judged, result *tasks.Message) error {
	advice := map[evidence.State]string{evidence.Open: openAdvice, evidence.Refused: refusedAdvice}[done.verdict.State]
	if done.late && done.verdict.State != evidence.Open && done.verdict.State != evidence.Nothing {
		if err := r.showLate(ctx, done, result); err != nil {
			return err
		}
		advice = lateAdvice + " " + advice
	}
	result.Advice = strings.TrimSpace(result.Advice + " " + advice)
	result.Outcome.Wrote = done.verdict.State == evidence.Taken
	result.Outcome.Taken = done.verdict.State == evidence.Taken && sendsData(done.Action)
	return nil
}

// sendsData is false for a login, which only opens the way to the task, and for a choice in a form that is still to be sent.
func sendsData(action act.Action) bool {
	at := action.Footprint
	return at != nil && at.Commits && at.Values != "" && !slices.Contains(action.Concerns, risk.Password)
}

func (r *run) showLate(ctx context.Context, done judged, result *tasks.Message) error {
	tool, _ := r.tools.Find(tools.ReadPage)
	read, err := r.do(ctx, done.ID+".late", tool, "{}")
	if err != nil {
		return err
	}
	late := r.messageOf(tool, read.Action)
	lines := append([]string{done.Tool + " " + done.Target}, pageMessages(done.Action)...)
	result.Content = strings.Join(append(lines, late.Content), "\n")
	result.Advice = late.Advice
	outcome := &result.Outcome
	outcome.Step = lines[0]
	outcome.Fault = ""
	outcome.Trusted = false
	outcome.Navigated = true // the turn's other calls were meant for the page as it was
	outcome.Effect = effectOf(read.Action)
	outcome.Page = late.Outcome.Page
	outcome.Lines = late.Outcome.Lines
	outcome.Controls = late.Outcome.Controls
	outcome.Parts = late.Outcome.Parts
	outcome.Partial = late.Outcome.Partial
	r.keepWithinShare(result)
	return nil
}

// pageMessages are the lines that tell a model what the page said to an action.
func pageMessages(action act.Action) (lines []string) {
	for _, message := range cmp.Or(action.Receipt, &browser.Receipt{}).Messages {
		lines = append(lines, "The page said: "+words.Shorten(message.Text, 200))
	}
	return lines
}

// adviceOnGoingOn tells a continuation's model what became of what the task before it left unconfirmed.
func (r *run) adviceOnGoingOn() string {
	if r.task.Unconfirmed != nil {
		return openAdvice
	}
	taken := slices.ContainsFunc(r.state.Evidence.Own(evidence.Taken), func(send evidence.Send) bool {
		return send.ActionID == r.state.LeftOpen
	})
	switch {
	case taken:
		return takenAdvice
	case r.state.Choice == tasks.SendAgain:
		return notTakenAdvice
	}
	return ""
}
