package workflow

import (
	"slices"

	"errand/agent/browser"
)

// paging finds a table that was extracted again after each click on one control. It returns where those steps begin
// and end, or two zeros.
func paging(steps []Step) (from, to int) {
	for from = range steps {
		for to = from + 1; to+1 < len(steps) && steps[from].Do == Extract; to += 2 {
			turn, again := steps[to], steps[to+1]
			sameTable := again.Do == Extract && encode(again.Effect) == encode(steps[from].Effect)
			if turn.Do != Click || !sameTable || turn.Target.Name != steps[from+1].Target.Name {
				break
			}
		}
		if to > from+1 {
			return from, to
		}
	}
	return 0, 0
}

// foldPages makes one repeat of a table that was pulled page by page. hasMore says whether pages were left unread.
func (d *drafter) foldPages(hasMore func(next *Target) bool) {
	from, to := paging(d.Steps)
	if to == 0 {
		return
	}
	next := d.Steps[from+1]
	next.Target.onEveryPage()
	table := d.Steps[from]
	table.Target = nil // a control in the table is on one page only
	repeat := Step{Do: Pages, Target: next.Target, Site: next.Site, OnLogin: next.OnLogin, Steps: []Step{table}}
	if hasMore(next.Target) {
		repeat.Limit = (to - from + 1) / 2
	}
	d.Steps = slices.Replace(d.Steps, from, to, repeat)
}

// foldPagesOf asks the page where a task ended whether it left pages unread.
func (d *drafter) foldPagesOf(task Finished) {
	d.foldPages(func(next *Target) bool {
		found := next.amongPagers(task.Seek(browser.Seek{Role: next.Role, Name: next.Name}).Elements)
		return len(found) > 0 && !meaningOf(found[0]).Off
	})
}
