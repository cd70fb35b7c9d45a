package loop

import (
	"context"
	"math"

	"errand/agent/budget"
	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/tasks"
)

const (
	uncut        = math.MaxInt
	maxNoteRoom  = 400
	shortenAgain = "Readings are shorter from now on; read_page starts again at part 1."
)

// workRoom is what the frame leaves of the context.
func (r *run) workRoom(f frame) int {
	return r.model.Window.Room() - model.Cost(r.prompter().render(f, budget.Digest{}, nil, uncut))
}

func (r *run) shares() budget.Shares {
	return budget.Share(r.workRoom(r.prompter().frame(r.offered(r.toolbox(nil)))))
}

// readingChars is fixed for a task where it can be, because the parts of a page shift when their size does.
func (r *run) readingChars() int {
	if r.state.ReadingChars == 0 {
		r.state.ReadingChars = r.shares().ReadingChars()
	}
	return r.state.ReadingChars
}

// keepWithinShare cuts a result that takes far more tokens than its length promised, as Chinese does, and makes
// later readings shorter.
func (r *run) keepWithinShare(message *tasks.Message) {
	share := r.shares().Result
	size := budget.Estimate(message.Content)
	if size <= share*5/4 || share < model.MinWorkRoom/3 {
		return
	}
	r.state.ReadingChars = min(r.readingChars(), max(len([]rune(message.Content))*share/size, 300))
	message.Content = budget.Cut(message.Content, share)
	message.Advice = shortenAgain
	kept := shownBy(*message).Start(float64(share) / float64(size))
	message.Outcome.Lines = kept.Lines
	message.Outcome.Controls = kept.Controls
	message.Outcome.Partial = true
}

// fittedRequest returns the next request. The prompt only grows at its end, until it no longer fits; then most of it
// goes into the digest in one step.
func (r *run) fittedRequest(ctx context.Context) (llm.Request, error) {
	all, err := r.fullToolbox(ctx)
	if err != nil {
		return llm.Request{}, err
	}
	offered := r.offered(all)
	room := r.model.Window.Room()
	f := r.prompter().frame(offered)
	if r.workRoom(f) < model.MinWorkRoom {
		return llm.Request{}, llm.NoRoom(r.model.Window.Context)
	}
	render := func(limit int) llm.Request {
		return r.prompter().render(f, r.state.Digest, r.messages[r.state.Digested:], limit)
	}
	request := render(uncut)
	if model.Cost(request) > room {
		if err := r.condense(ctx, f); err != nil {
			return llm.Request{}, err
		}
		request = render(uncut)
	}
	for limit := room; model.Cost(request) > room && limit > 20; limit = limit * 9 / 10 {
		request = render(limit)
	}
	if model.Cost(request) > room { // the last turn's own calls are too long
		r.digest(ctx, len(r.messages), budget.Share(r.workRoom(f)))
		request = render(uncut)
	}
	request.Known = func(name string) bool {
		_, known := all.Find(name)
		return known
	}
	if r.model.JSON {
		if r.state.AllTools {
			offered = all
		}
		request.Schema, err = r.actionSchema(ctx, r.withWorkflows(r.withoutIdleQuery(offered)))
	}
	return request, err
}
