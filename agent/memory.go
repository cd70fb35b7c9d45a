package agent

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"strings"
	"time"

	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/memory"
	"errand/search"
)

const (
	memoryHeading = "\nFrom memory, to use only if it helps:"
	summaryAdvice = "This is the page's summary from %s; the page has not changed since. For anything that it lacks, use read_page."
)

// complain logs a fault of memory, which never fails a task.
func (r *run) complain(err error) bool {
	if err != nil {
		slog.Error("a task goes on without its memory", "task", r.task.ID, "error", err)
	}
	return err != nil
}

// heed keeps the preferences in what the user has said. It returns the answer if that is all that they asked for.
func (r *run) heed(ctx context.Context, said string) (answer string) {
	if r.task.WithoutMemory || r.task.ScheduleID != "" { // an old goal must not undo a newer preference
		return ""
	}
	for _, statement := range memory.StatedIn(said) {
		safe, err := r.Memory.WithoutSecrets(ctx, r.task.OwnerID, statement.Text)
		answer = statement.Secret
		if err == nil && safe == statement.Text {
			answer = statement.Kept
			_, err = r.Memory.Keep(ctx, search.Memory{OwnerID: r.task.OwnerID, TaskID: r.task.ID, Type: search.Preference, Text: safe})
		}
		if r.complain(err) {
			return ""
		}
	}
	return answer
}

// recall chooses the task's memories, once, and puts the page's summary in the place of the first look where it serves.
func (r *run) recall(ctx context.Context, look *Message) {
	if r.task.WithoutMemory {
		return
	}
	page := cmp.Or(look.Outcome.Page, &browser.Page{})
	occasion := memory.Occasion{
		OwnerID: r.task.OwnerID, Goal: r.task.Goal, PageURL: page.URL,
		Tokens: min(r.model.window.Context/10, r.shares().Result/2) - budget.Estimate(memoryHeading+untrusted("")),
	}
	for _, task := range r.earlier {
		occasion.Told = append(occasion.Told, task.ID)
	}
	if used, err := memory.Recall(ctx, r.Memory, occasion); !r.complain(err) {
		r.complain(r.use(ctx, used...))
	}
	if !memory.OnlyAsks(r.task.Goal) {
		return
	}
	summary, err := r.Memory.Summary(ctx, r.task.OwnerID, page.URL, page.Fingerprint)
	if r.complain(err) || summary == nil {
		return
	}
	room := r.shares().Result
	used := memory.Use(*summary, memory.ViaSummary, r.task.Goal, room*2/3)
	if r.complain(r.use(ctx, used)) {
		return
	}
	matching := memory.Matching(look.Content, r.task.Goal, min(room/4, maxNoteRoom/2))
	look.Content = fmt.Sprintf("%s (%s), summarised:\n%s", summary.Title, summary.URL, used.Text)
	if matching != "" {
		look.Content += "\nOn the page:\n" + matching
	}
	look.Advice = fmt.Sprintf(summaryAdvice, memory.Age(time.Since(summary.UpdatedAt)))
}

// use notes that the model gets these memories. For the gate, that is reading the sites that they came from.
func (r *run) use(ctx context.Context, memories ...memory.UsedMemory) error {
	for _, used := range memories {
		for _, host := range used.ReadFrom() {
			if err := r.Actor.Gate.MarkRead(ctx, r.task.OwnerID, r.task.ConversationID, "https://"+net.JoinHostPort(host, "443")); err != nil {
				return err
			}
		}
		if !slices.ContainsFunc(r.task.Memories, func(known memory.UsedMemory) bool { return known.ID == used.ID }) {
			r.task.Memories = append(slices.Clip(r.task.Memories), used)
		}
	}
	return nil
}

// recalled is the part of the frame that holds the task's memories.
func (r *run) recalled() string {
	var own, foreign []string
	for _, used := range r.task.Memories {
		switch line := used.Line(r.task.CreatedAt); {
		case used.Via != memory.ViaPrompt:
		case used.Untrusted:
			foreign = append(foreign, line)
		default:
			own = append(own, defused(line))
		}
	}
	if len(foreign) > 0 {
		own = append(own, untrusted(strings.Join(foreign, "\n")))
	}
	if len(own) == 0 {
		return ""
	}
	return memoryHeading + "\n" + strings.Join(own, "\n")
}

// sitesSeen lists the hosts whose words the model has had, from pages, from memories or in earlier answers.
func (r *run) sitesSeen() []string {
	sites := []string{r.selectionSite()}
	for _, message := range r.messages {
		if page := message.Outcome.Page; page != nil {
			sites = append(sites, search.SiteOf(page.URL))
		}
	}
	for _, used := range r.task.Memories {
		sites = append(sites, used.ReadFrom()...)
	}
	for _, task := range r.earlier {
		sites = append(sites, task.Progress.Sites...)
	}
	slices.Sort(sites)
	return slices.DeleteFunc(slices.Compact(sites), func(site string) bool { return site == "" })
}

// end stores the task's end, and only then what is worth keeping of it.
func (r *run) end(ctx context.Context, status Status) error {
	r.task.Progress.Sites = r.sitesSeen()
	if err := r.save(ctx, status); err != nil || status != Done || r.task.WithoutMemory || r.task.Steps == 0 || r.task.Progress.Destination != nil {
		return err
	}
	r.noteWorkflow(ctx)
	r.keepWhatIsWorthIt(ctx)
	return nil
}

func (r *run) keepWhatIsWorthIt(ctx context.Context) {
	defer func() {
		if fault := recover(); fault != nil { // one task's fault must not end every other
			r.complain(fmt.Errorf("%v", fault))
		}
	}()
	for _, worth := range r.record().Worth() {
		_, err := r.Memory.Keep(ctx, worth)
		r.complain(err)
	}
}

func (r *run) record() memory.Record {
	record := memory.Record{
		OwnerID: r.task.OwnerID, TaskID: r.task.ID, Goal: r.task.Goal, Answer: r.task.Answer, Sites: r.task.Progress.Sites,
		Summarised: slices.ContainsFunc(r.task.Memories, func(used memory.UsedMemory) bool { return used.Via == memory.ViaSummary }),
	}
	for _, message := range r.messages {
		outcome := message.Outcome
		if record.Acted = record.Acted || outcome.Acted; outcome.Page == nil || outcome.Fault != "" {
			continue
		}
		record.Page = outcome.Page
		seen := memory.Seen{Page: *outcome.Page, Text: message.Content}
		if tool, _, _ := strings.Cut(outcome.Step, " "); tool == "extract_data" {
			record.Tables = append(record.Tables, seen)
		} else if showsPage(message) {
			record.Readings = append(record.Readings, seen)
		}
	}
	return record
}

// Embedder returns a person's embeddings backend, or nil if they have none. It is a search.Embedders.
func (r *Runner) Embedder(ctx context.Context, ownerID string) (*search.Embedder, error) {
	settings, err := r.Store.Settings(ctx, ownerID)
	if err != nil || settings.EmbeddingsBackendID == "" {
		return nil, err
	}
	backend, err := r.Store.Backend(ctx, settings.EmbeddingsBackendID)
	return &search.Embedder{
		// A server with one model answers to any name, so the name alone does not tell models apart.
		Model: backend.ID + " " + backend.Model, Backend: fingerprint(backend.Endpoint()),
		Embed: func(ctx context.Context, texts []string) ([][]float32, error) {
			vectors, err := r.Models.Embed(ctx, backend.Endpoint(), texts)
			return vectors, backend.unaddressed(err)
		},
	}, err
}
