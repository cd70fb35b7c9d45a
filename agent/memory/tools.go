package memory

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"errand/agent/browser"
	"errand/agent/goal"
	"errand/agent/tools"
	"errand/search"
)

const (
	rememberTool = "remember"
	recallTool   = "recall"
)

// IsTool reports whether a tool's results tell what is in memory.
func IsTool(name string) bool { return name == rememberTool || name == recallTool }

// Caller is what the tools remember and recall need to know of whoever calls them.
type Caller struct {
	Said   string // the user's own words
	Sites  []string
	Page   browser.Page
	Tokens int
	Use    func(context.Context, ...UsedMemory) error // is told what a recall gives
	Offer  func(...PreferenceChange)                  // is told what is offered of their words
}

// Tools returns remember and recall.
func Tools(library *search.Library, caller func() Caller) tools.Set {
	return tools.Set{
		{
			Name: rememberTool, Description: "Keep a fact for later tasks.", Risk: tools.Safe,
			Record: tools.NotRecorded("it changes no page"),
			Params: []tools.Param{{Name: "text", Aliases: []string{"content", "fact", "memory"}, Type: tools.String, Required: true}},
			Run: func(ctx context.Context, call *tools.Call) (browser.Result, error) {
				return remember(ctx, library, call, caller())
			},
		},
		{
			Name: recallTool, Description: "Search what was remembered from earlier tasks and pages.", Risk: tools.Safe,
			Record: tools.NotRecorded("it changes no page"),
			Params: []tools.Param{{Name: "query", Aliases: []string{"text", "q"}, Type: tools.String, Required: true}},
			Run: func(ctx context.Context, call *tools.Call) (browser.Result, error) {
				return recollect(ctx, library, call, caller())
			},
		},
	}
}

// remember never writes a preference. If the user has said as much, they are offered their own sentence.
func remember(ctx context.Context, library *search.Library, call *tools.Call, from Caller) (browser.Result, error) {
	claim := call.Args.String("text")
	if own := Backed(claim, from.Said); own != "" {
		offers, _, err := Listener{Library: library, OwnerID: call.OwnerID, TaskID: call.TaskID}.Heed(ctx, goal.Statement{Intent: goal.Mention, Text: own})
		if err != nil {
			return browser.Result{}, err
		}
		from.Offer(offers...)
	}
	kept, err := library.Keep(ctx, search.Memory{
		OwnerID: call.OwnerID, TaskID: call.TaskID, Type: search.ExtractedData, Text: claim,
		URL: search.PageOf(from.Page.URL), Sites: from.Sites, Untrusted: true,
	})
	if refusal, refused := errors.AsType[search.RefusedError](err); refused {
		return browser.Failure(browser.FaultArguments, "Not remembered: %v.", refusal), nil
	}
	return browser.Result{OK: true, Text: "Remembered as a note: " + Use(kept, ViaTool, claim, from.Tokens).Text}, err
}

func recollect(ctx context.Context, library *search.Library, call *tools.Call, from Caller) (browser.Result, error) {
	query := call.Args.String("query")
	hits, err := library.Search(ctx, call.OwnerID, search.Query{Text: query, Limit: MaxRecalled + 1, ForModel: true})
	if err != nil {
		return browser.Result{}, err
	}
	hits = slices.DeleteFunc(hits, func(hit search.Hit) bool {
		return hit.Summarises(from.Page.URL) && hit.Fingerprint != from.Page.Fingerprint
	})
	found := Fit(hits, ViaTool, query, from.Tokens)
	lines := make([]string, len(found))
	for i, used := range found {
		lines[i] = used.Line(time.Now())
	}
	return browser.Result{OK: true, Text: cmp.Or(strings.Join(lines, "\n"), "Nothing in memory matches.")}, from.Use(ctx, found...)
}
