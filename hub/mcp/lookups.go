package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/agent/memory"
	"errand/agent/workflow"
	"errand/hub/api"
	"errand/hub/client"
	"errand/search"
)

const recallTokens = 2000

type (
	listedBrowser struct {
		ID     string `json:"id"`
		Name   string `json:"name"`
		Online bool   `json:"online"`
	}
	listedWorkflow struct {
		ID       string               `json:"id"`
		Name     string               `json:"name"`
		StartURL string               `json:"start_url"`
		Params   []workflow.Parameter `json:"params"`
	}
	recallQuery struct {
		Query string `json:"query" jsonschema:"Plain words."`
	}
)

// addLookups adds the tools that only read the hub, and so need no browser.
func addLookups(server *sdk.Server, find finder) {
	lookup := func(name, description string) *sdk.Tool {
		return &sdk.Tool{Name: name, Description: description, Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}}
	}
	addTool(server, find, lookup("list_browsers", "List the user's paired browsers, and which are online."), listBrowsers)
	addTool(server, find, lookup("list_workflows", "List the saved workflows, with their parameters."), listWorkflows)
	addTool(server, find, lookup("recall", "Search what Errand remembers: the user's preferences, earlier tasks and pages."), recall)
}

func listBrowsers(ctx context.Context, hub *client.Client, _ struct{}) (*sdk.CallToolResult, api.List[listedBrowser], error) {
	paired, err := client.List[listedBrowser](ctx, hub, "/browsers")
	return nil, api.List[listedBrowser]{Items: paired}, err
}

func listWorkflows(ctx context.Context, hub *client.Client, _ struct{}) (*sdk.CallToolResult, api.List[listedWorkflow], error) {
	kept, err := client.List[listedWorkflow](ctx, hub, client.AllWorkflows+"&kind=kept")
	return nil, api.List[listedWorkflow]{Items: kept}, err
}

func recall(ctx context.Context, hub *client.Client, in recallQuery) (*sdk.CallToolResult, any, error) {
	if strings.TrimSpace(in.Query) == "" {
		return nil, nil, errors.New(`"query" is empty; give the words to look for`)
	}
	hits, err := client.List[search.Hit](ctx, hub, fmt.Sprintf("/memories?for_model=true&limit=%d&q=%s", memory.MaxRecalled, url.QueryEscape(in.Query)))
	var lines []string
	for _, used := range memory.Fit(hits, memory.ViaTool, in.Query, recallTokens) {
		lines = append(lines, used.Line(time.Now()))
	}
	return textResult(cmp.Or(strings.Join(lines, "\n"), "Nothing in memory matches.")), nil, err
}
