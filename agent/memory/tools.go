package memory

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"errand/agent/browser"
	"errand/agent/tools"
	"errand/search"
)

// Caller is what the tools remember and recall need to know of whoever calls them.
type Caller struct {
	Said   string // the user's own words
	Sites  []string
	Page   browser.Page
	Tokens int
	Use    func(context.Context, ...UsedMemory) error // is told what a recall gives
}

// Tools returns remember and recall.
func Tools(library *search.Library, caller func() Caller) tools.Set {
	return tools.Set{
		{
			Name: "remember", Description: "Keep a fact for later tasks.", Risk: tools.Safe,
			Record: tools.NotRecorded("it changes no page"),
			Params: []tools.Param{{Name: "text", Aliases: []string{"content", "fact", "memory"}, Type: tools.String, Required: true}},
			Run: func(ctx context.Context, call *tools.Call) (browser.Result, error) {
				return remember(ctx, library, call, caller())
			},
		},
		{
			Name: "recall", Description: "Search what was remembered from earlier tasks and pages.", Risk: tools.Safe,
			Record: tools.NotRecorded("it changes no page"),
			Params: []tools.Param{{Name: "query", Aliases: []string{"text", "q"}, Type: tools.String, Required: true}},
			Run: func(ctx context.Context, call *tools.Call) (browser.Result, error) {
				return recollect(ctx, library, call, caller())
			},
		},
	}
}

func remember(ctx context.Context, library *search.Library, call *tools.Call, from Caller) (browser.Result, error) {
	claim := call.Args.String("text")
	wish := search.Memory{Type: search.ExtractedData, Text: claim, URL: search.PageOf(from.Page.URL), Sites: from.Sites, Untrusted: true}
	reply := "Remembered as a note: "
	if own := Backed(claim, from.Said); own != "" {
		wish = search.Memory{Type: search.Preference, Text: own}
		reply = "Remembered as the user's preference: "
	}
	wish.OwnerID = call.OwnerID
	wish.TaskID = call.TaskID
	kept, err := library.Keep(ctx, wish)
	if refusal, refused := errors.AsType[search.RefusedError](err); refused {
		return browser.Failure(browser.FaultArguments, "Not remembered: %v.", refusal), nil
	}
	return browser.Result{OK: true, Text: reply + Use(kept, ViaTool, claim, from.Tokens).Text}, err
}

func recollect(ctx context.Context, library *search.Library, call *tools.Call, from Caller) (browser.Result, error) {
	query := call.Args.String("query")
	hits, err := library.Search(ctx, call.OwnerID, search.Query{Text: query, Limit: MaxRecalled + 1})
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
