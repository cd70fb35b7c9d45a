package loop

import (
	"context"
	"slices"

	"errand/agent/browser"
	"errand/agent/evidence"
	"errand/agent/gate"
	"errand/agent/tasks"
	"errand/agent/tools"
)

const blankPage = "about:blank"

// begin gets the task its tab. After a task that had a tab of its own it is that one, opened again if it is gone.
func (r *run) begin(ctx context.Context) error {
	if r.task.Progress.Begun {
		return nil
	}
	begin := r.env.Beginning()
	if len(r.earlier) > 0 && begin.URL == "" {
		last := r.earlier[len(r.earlier)-1]
		if address := stateOf(last).OwnTab; address != "" && address != blankPage {
			begin.After = last.ID
			begin.Reopen = address
		}
	}
	r.state.OwnTab = begin.URL + begin.Reopen // one of them at most
	if err := r.env.BeginAs(ctx, r.session(), begin); err != nil || r.state.OwnTab != "" {
		return err
	}
	found, err := r.env.Actor.Look(ctx, r.session(), browser.Op{Inspect: &browser.Inspect{}})
	if found.Inspection != nil && found.Inspection.Own && found.Page != nil {
		r.state.OwnTab = found.Page.URL
	}
	return err
}

// followTab notes where the task's own tab is. It passes over the answer to a submission, which opening could repeat.
func (r *run) followTab(done judged) {
	if r.state.OwnTab == "" || done.Page == nil || done.Footprint == nil {
		return
	}
	redirected := slices.ContainsFunc(evidence.Requests(done.Action), func(request browser.Request) bool {
		return request.Then != ""
	})
	if done.Navigated && (!done.Footprint.Commits && len(done.Concerns) == 0 || redirected) {
		r.state.OwnTab = done.Page.URL
	}
}

// pageIsThePoint is false where all that the user wanted is in the answer, or with the site.
func (r *run) pageIsThePoint() bool {
	used := func(tool string) bool {
		return slices.ContainsFunc(r.messages, func(message tasks.Message) bool { return message.Outcome.Tool == tool })
	}
	log := r.state.Evidence
	if r.state.OwnTab == blankPage && r.actionsTaken() == 0 {
		return false
	}
	if r.state.Destination != nil || r.task.Mode == gate.Assistive || r.goal.LogsIn || used(tools.Highlight) {
		return true
	}
	unfinished := func(past recap) bool { return past.task.Status != tasks.Done }
	if r.actionsTaken() == 0 && slices.ContainsFunc(r.recaps, unfinished) { // which may yet go on there
		return true
	}
	return !log.EndedSent && (log.Drafted || !r.goal.OnlyAsks && !used(tools.Extract))
}
