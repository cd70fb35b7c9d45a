package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"errand/agent/browser"
	"errand/agent/memory"
	"errand/agent/tools"
	"errand/search"
)

const directRecallTokens = 1200

// recollection is what the tools remember and recall need to know of their caller.
type recollection struct {
	said   string // the user's own words
	sites  []string
	page   browser.Page
	tokens int
	use    func(context.Context, ...memory.UsedMemory) error
}

func (r *run) memoryTools() tools.Set {
	if r.task.WithoutMemory {
		return nil
	}
	return r.memoryToolsFor(func() recollection {
		page := cmp.Or(r.record().Page, &browser.Page{})
		return recollection{said: r.userWords(), sites: r.sitesSeen(), page: *page, tokens: r.shares().Result * 3 / 4, use: r.use}
	})
}

// directMemoryTools serve a caller that may itself be a model, so nothing that it says counts as the user's words.
func (r *Runner) directMemoryTools() tools.Set {
	return r.memoryToolsFor(func() recollection {
		return recollection{tokens: directRecallTokens, use: func(context.Context, ...memory.UsedMemory) error { return nil }}
	})
}

func (r *Runner) memoryToolsFor(caller func() recollection) tools.Set {
	return tools.Set{
		{
			Name: "remember", Description: "Keep a fact for later tasks.", Risk: tools.Safe,
			Params: []tools.Param{{Name: "text", Aliases: []string{"content", "fact", "memory"}, Type: tools.String, Required: true}},
			Run: func(ctx context.Context, call *tools.Call) (browser.Result, error) {
				return r.remember(ctx, call, caller())
			},
		},
		{
			Name: "recall", Description: "Search what was remembered from earlier tasks and pages.", Risk: tools.Safe,
			Params: []tools.Param{{Name: "query", Aliases: []string{"text", "q"}, Type: tools.String, Required: true}},
			Run: func(ctx context.Context, call *tools.Call) (browser.Result, error) {
				return r.recollect(ctx, call, caller())
			},
		},
	}
}

func (r *Runner) remember(ctx context.Context, call *tools.Call, from recollection) (browser.Result, error) {
	claim := call.Args.String("text")
	wish := search.Memory{Type: search.ExtractedData, Text: claim, URL: search.PageOf(from.page.URL), Sites: from.sites, Untrusted: true}
	reply := "Remembered as a note: "
	if own := memory.Backed(claim, from.said); own != "" {
		wish, reply = search.Memory{Type: search.Preference, Text: own}, "Remembered as the user's preference: "
	}
	wish.OwnerID, wish.TaskID = call.OwnerID, call.TaskID
	kept, err := r.Memory.Keep(ctx, wish)
	if refusal, refused := errors.AsType[search.RefusedError](err); refused {
		return browser.Failure(browser.FaultArguments, "Not remembered: %v.", refusal), nil
	}
	return browser.Result{OK: true, Text: reply + memory.Use(kept, memory.ViaTool, claim, from.tokens).Text}, err
}

func (r *Runner) recollect(ctx context.Context, call *tools.Call, from recollection) (browser.Result, error) {
	query := call.Args.String("query")
	hits, err := r.Memory.Search(ctx, call.OwnerID, search.Query{Text: query, Limit: memory.MaxRecalled + 1})
	if err != nil {
		return browser.Result{}, err
	}
	hits = slices.DeleteFunc(hits, func(hit search.Hit) bool {
		return hit.Summarises(from.page.URL) && hit.Fingerprint != from.page.Fingerprint
	})
	found := memory.Fit(hits, memory.ViaTool, query, from.tokens)
	lines := make([]string, len(found))
	for i, used := range found {
		lines[i] = used.Line(time.Now())
	}
	return browser.Result{OK: true, Text: cmp.Or(strings.Join(lines, "\n"), "Nothing in memory matches.")}, from.use(ctx, found...)
}
