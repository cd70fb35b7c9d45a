package loop

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"time"

	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/memory"
	"errand/agent/model"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/search"
)

const summaryAdvice = "This is the page's summary from %s; the page has not changed since. For anything that it lacks, use read_page."

// memoryFailed logs a fault of memory, which never fails a task.
func (r *run) memoryFailed(err error) bool {
	if err != nil {
		slog.Error("a task goes on without its memory", "task", r.task.ID, "error", err)
	}
	return err != nil
}

// recall chooses the task's memories, once, and puts the page's summary in the place of the first look where it serves.
func (r *run) recall(ctx context.Context, look *tasks.Message) {
	if r.task.WithoutMemory {
		return
	}
	page := cmp.Or(look.Outcome.Page, &browser.Page{})
	occasion := memory.Occasion{
		OwnerID: r.task.OwnerID, Goal: r.goal, PageURL: page.URL,
		Tokens: min(r.model.Window.Context/10, r.shares().Result/2) - budget.Estimate(memoryHeading+model.Untrusted("")),
	}
	for _, task := range r.earlier {
		occasion.Told = append(occasion.Told, task.ID)
	}
	recalled, err := memory.Recall(ctx, r.job.Memory, occasion)
	if !r.memoryFailed(err) {
		r.memoryFailed(r.use(ctx, recalled...))
	}
	if !r.goal.OnlyAsks {
		return
	}
	summary, err := r.job.Memory.Summary(ctx, r.task.OwnerID, page.URL, page.Fingerprint)
	if r.memoryFailed(err) || summary == nil {
		return
	}
	room := r.shares().Result
	used := memory.Use(*summary, memory.ViaSummary, r.task.Goal, room*2/3)
	if r.memoryFailed(r.use(ctx, used)) {
		return
	}
	matching := memory.Matching(shownBy(*look), r.task.Goal, min(room/4, maxNoteRoom/2))
	text := fmt.Sprintf("%s (%s), summarised:\n%s", summary.Title, summary.URL, used.Text)
	if matching != "" {
		text += "\nOn the page:\n" + matching
	}
	replaceContent(look, text)
	look.Advice = fmt.Sprintf(summaryAdvice, memory.Age(time.Since(summary.UpdatedAt)))
}

// use notes that the model gets these memories. For the gate, that is reading the sites that they came from.
func (r *run) use(ctx context.Context, memories ...memory.UsedMemory) error {
	for _, used := range memories {
		for _, host := range used.ReadFrom() {
			if err := r.env.Actor.Gate.MarkRead(ctx, r.task.OwnerID, r.task.ConversationID, "https://"+net.JoinHostPort(host, "443")); err != nil {
				return err
			}
		}
		if !slices.ContainsFunc(r.task.Memories, func(known memory.UsedMemory) bool { return known.ID == used.ID }) {
			r.task.Memories = append(slices.Clip(r.task.Memories), used)
		}
	}
	return nil
}

// remember keeps what is worth keeping of a task that has succeeded.
func (r *run) remember(ctx context.Context) {
	if _, arrived := r.arrival(); arrived || r.task.WithoutMemory || r.task.Steps == 0 || r.state.Destination != nil {
		return
	}
	worth := r.record().Worth()
	if note := r.job.Workflows.Note(ctx, r.task, r.state.Sites); note != nil {
		worth = append([]search.Memory{*note}, worth...)
	}
	forgotten, err := r.job.Memory.Forgotten(ctx, r.task.OwnerID)
	if r.memoryFailed(err) {
		return
	}
	for _, kept := range worth {
		kept.UpdatedAt = r.startOf(*r.task) // a preference may have been forgotten while the task ran
		kept = forgotten.FromMemory(kept)
		_, err := r.job.Memory.Keep(ctx, kept)
		r.memoryFailed(err)
	}
}

func (r *run) memoryTools() tools.Set {
	if r.task.WithoutMemory {
		return nil
	}
	return memory.Tools(r.job.Memory, func() memory.Caller {
		page := cmp.Or(r.record().Page, &browser.Page{})
		return memory.Caller{Said: r.userWords(), Sites: r.sitesSeen(), Page: *page, Tokens: r.shares().Result * 3 / 4, Use: r.use, Offer: r.show}
	})
}
