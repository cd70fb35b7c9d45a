package workflow

import (
	"slices"

	"errand/agent/browser"
)

// taughtTurns returns how many of the steps after an extraction only turn its page and extract it again. A page is
// turned by a scroll, a number, or the control of that name.
func taughtTurns(extract Step, later []Step, name string) (count int) {
	for at, step := range later {
		switch {
		case step.Do == Extract && at > count && extractsAlike(extract, step):
			count = at + 1
		case step.Do == Scroll, step.Do == Wait:
		case step.Do != Click || len(step.Concerns) > 0:
			return count
		case !step.Target.isPageNumber() && plain(step.Target.Name) != plain(name) && !readsAsNext(step.Target):
			return count
		}
	}
	return count
}

func readsAsNext(target *Target) bool {
	return turnsPage(browser.Element{Role: target.Role, Name: target.Name})
}

func extractsAlike(a, b Step) bool {
	first, second := tableLike(a), tableLike(b)
	if first.Shape != "" || second.Shape != "" {
		return first.Shape == second.Shape || first.Shape == "" || second.Shape == ""
	}
	return first.Columns == nil || sharesHalf(second.Columns, first.Columns) || second.Columns == nil
}

// foldPages makes one step of each table that was pulled page by page. It pulls every page, however many were shown
// to it, unless the user asked for only some.
func (d *drafter) foldPages(onlySome bool) {
	for at := 0; at < len(d.Steps); at++ {
		table, later := d.Steps[at], d.Steps[at+1:]
		if table.Do != Extract {
			continue
		}
		var next Step
		if click := slices.IndexFunc(later, func(step Step) bool { return step.Do == Click }); click >= 0 {
			next = later[click]
		}
		name := ""
		if next.Target != nil {
			name = next.Target.Name
		}
		taught := later[:taughtTurns(table, later, name)]
		folded := table
		if slices.ContainsFunc(taught, func(step Step) bool { return step.Do == Click }) {
			next.Target.onEveryPage()
			folded = Step{Do: Pages, Target: next.Target, Site: next.Site, OnLogin: next.OnLogin, Steps: []Step{onAnyPage(table)}}
		}
		if onlySome {
			folded.Limit = 1 + len(slices.DeleteFunc(slices.Clone(taught), func(step Step) bool { return step.Do != Extract }))
			folded.Enough = true
		}
		d.Steps = slices.Replace(d.Steps, at, at+1+len(taught), folded)
	}
}
