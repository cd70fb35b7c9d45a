package loop

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/tasks"
	"errand/internal/words"
)

// condense keeps the last turn, and earlier ones while they take little room. If that leaves the model no view of
// the page, it looks again.
func (r *run) condense(ctx context.Context, f frame) error {
	left := r.workRoom(f)
	from := r.state.Digested
	keep := len(r.messages)
	size := 0
	for i := len(r.messages) - 1; i >= from; i-- {
		message := r.messages[i]
		size += model.MessageCost(llm.Message{Content: message.Content + message.Advice, Calls: message.Calls})
		if keep < len(r.messages) && size > left/6 {
			break
		}
		if message.Role == llm.Assistant || i == from {
			keep = i
		}
	}
	if keep > from && size > 0 && r.state.Destination == nil && !slices.ContainsFunc(r.messages[keep:], showsPage) {
		look, err := r.look(ctx)
		if err != nil {
			return err
		}
		if err := r.save(ctx, tasks.Running, look); err != nil {
			return err
		}
	}
	shares := budget.Share(left)
	if r.model.NeedsHelp() && r.onlyOrders() {
		shares.Digest /= 2 // all of it is read anew, and notes of pages seldom help with an order
	}
	r.digest(ctx, keep, shares)
	return context.Cause(ctx)
}

func showsPage(message tasks.Message) bool { return message.Outcome.Parts > 0 }

// digest takes the messages before keep out of the prompt, and notes what they did and what they were the first to show.
func (r *run) digest(ctx context.Context, keep int, shares budget.Shares) {
	seen := map[string]bool{}
	for _, message := range r.messages[:r.state.Digested] {
		unseenLines(message, seen)
	}
	room := min(shares.Digest/4, maxNoteRoom)
	for _, message := range r.messages[r.state.Digested:keep] {
		if message.Outcome.Step != "" {
			r.state.Digest.Steps = append(r.state.Digest.Steps, message.Outcome.Step)
		}
		unseen := unseenLines(message, seen)
		note := budget.Note{Source: sourceOf(message), Excerpt: unseen.Excerpt(r.task.Goal, room)}
		if text := unseen.Lines.Markdown(); budget.Estimate(text) > room && r.needsGist() {
			note.Summary = r.model.Summarise(ctx, text, r.task.Goal, room*2/3)
			note.Excerpt = unseen.Excerpt(r.task.Goal, room-budget.Estimate(note.Summary))
		}
		r.state.Digest.Add(note)
	}
	r.state.Digested = keep
	r.state.Digest.Fit(r.task.Goal, shares.Digest, func(text string, tokens int) string {
		if !r.needsGist() {
			return ""
		}
		return r.model.Summarise(ctx, text, r.task.Goal, tokens)
	})
}

// needsGist reports whether dropped pages are worth a model's summaries. Each is read a second time, and a server
// with one slot then has to read the whole prompt anew. The goal's words find a fact or a control, but not a gist.
func (r *run) needsGist() bool { return r.goal.WantsSummary }

// unseenLines returns what a message found that the same page has not shown before, and adds that to seen.
func unseenLines(message tasks.Message, seen map[string]bool) budget.Page {
	outcome := message.Outcome
	if outcome.Fault != "" || outcome.Trusted {
		return budget.Page{}
	}
	if message.Role == llm.Assistant {
		outcome.Lines = budget.LinesOf(message.Content)
	}
	page := cmp.Or(outcome.Page, &browser.Page{})
	unseen := budget.Page{Controls: outcome.Controls}
	for _, line := range outcome.Lines {
		line.Text = cmp.Or(line.Full, line.Text)
		if key := page.URL + " " + line.Text; !seen[key] {
			seen[key] = true
			unseen.Lines = append(unseen.Lines, line)
		}
	}
	return unseen
}

func sourceOf(message tasks.Message) string {
	page := message.Outcome.Page
	switch {
	case message.Role == llm.Assistant:
		return "You"
	case page == nil:
		return "Result"
	}
	address, err := url.Parse(page.URL)
	if err != nil {
		return words.Shorten(page.Title, 50)
	}
	return strings.TrimSpace(words.Shorten(page.Title, 40) + " " + words.Shorten(strings.TrimPrefix(address.Hostname(), "www.")+address.Path, 40))
}
