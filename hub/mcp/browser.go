package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/agent/act"
	"errand/agent/tools"
	"errand/hub/api"
	"errand/hub/client"
)

const maxTableBytes = 60_000

var browserParam = tools.Param{Name: "browser", Type: tools.String, Description: "A browser's name or id. Leave it out when only one is online."}

// approvalParam is short by default, since a client that has stopped waiting need not say so, and its model then takes the
// step for failed.
var approvalParam = tools.Param{
	Name: "approval_seconds", Type: tools.Integer,
	Description: "How long a risky step may wait for the user: 1 to 1800, 45 by default. Keep it below your own time-out.",
}

// The tools' own descriptions are written for a model that gets no files.
var descriptions = map[string]string{
	"take_screenshot": "Get a picture of the visible part of the page.",
	"extract_data":    "Get a table or a list of the page as CSV.",
}

func addBrowserTools(server *sdk.Server, find finder) {
	for _, tool := range tools.Browser(nil) {
		params := append(withEveryTarget(tool.Params), browserParam)
		if tool.Risk != tools.Safe {
			params = append(params, approvalParam)
		}
		described := &sdk.Tool{
			Name: tool.Name, Description: tool.Description, InputSchema: tools.SchemaOf(params).JSON(),
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: tool.Risk == tools.Safe},
		}
		if own, differs := descriptions[tool.Name]; differs {
			described.Description = own
		}
		// The hub checks the arguments, as it does for every caller.
		server.AddTool(described, func(ctx context.Context, call *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			result, err := callTool(ctx, find, tool.Name, call.Params.Arguments)
			if err != nil {
				result = &sdk.CallToolResult{}
				result.SetError(err)
			}
			return result, nil
		})
	}
}

// withEveryTarget also offers the selector and the text that may stand in for a ref, which a small model is spared.
func withEveryTarget(params []tools.Param) []tools.Param {
	params = slices.Clone(params)
	for i := range params {
		switch param := &params[i]; {
		case param.IsRef:
			param.Required, param.Description = false, "The number in brackets before the control."
		case param.Hidden && strings.HasSuffix(param.Name, "selector"):
			param.Hidden, param.Description = false, "Instead of the ref: a CSS selector."
		case param.Hidden && strings.HasSuffix(param.Name, "text"):
			param.Hidden, param.Description = false, "Instead of the ref: the control's name."
		case param.Type == tools.Array:
			param.Items = withEveryTarget(param.Items)
		}
	}
	return params
}

func callTool(ctx context.Context, find finder, name string, given json.RawMessage) (*sdk.CallToolResult, error) {
	wanted, arguments, err := takeBrowser(given)
	if err != nil {
		return nil, err
	}
	seconds, err := takeApprovalSeconds(arguments)
	if err != nil {
		return nil, err
	}
	hub, err := find(ctx)
	if err != nil {
		return nil, err
	}
	defer hub.Close()
	browserID, err := pickBrowser(ctx, hub, wanted)
	if err != nil {
		return nil, err
	}
	var outcome api.ToolResult
	path := fmt.Sprintf("/browsers/%s/tools/%s?%s=%d", browserID, name, approvalParam.Name, seconds)
	if err := hub.Do(ctx, http.MethodPost, path, arguments, &outcome); err != nil {
		return nil, err
	}
	result := textResult(outcome.Text)
	result.IsError = !outcome.OK
	for _, file := range outcome.Files {
		result.Content = append(result.Content, contentOf(ctx, hub, file))
	}
	return result, nil
}

// takeBrowser parts the browser's name from the tool's own arguments.
func takeBrowser(given json.RawMessage) (browser string, arguments map[string]json.RawMessage, err error) {
	if len(given) > 0 && json.Unmarshal(given, &arguments) != nil {
		return "", nil, errors.New("the arguments must be a JSON object")
	}
	if named, present := arguments[browserParam.Name]; present && json.Unmarshal(named, &browser) != nil {
		return "", nil, errors.New(`"browser" must be a string: a name or an id from list_browsers`)
	}
	delete(arguments, browserParam.Name)
	if arguments == nil {
		arguments = map[string]json.RawMessage{}
	}
	return browser, arguments, nil
}

func takeApprovalSeconds(arguments map[string]json.RawMessage) (int, error) {
	seconds := defaultWaitSeconds
	given, present := arguments[approvalParam.Name]
	delete(arguments, approvalParam.Name)
	if present && (json.Unmarshal(given, &seconds) != nil || seconds < 1 || seconds > maxWaitSeconds) {
		return 0, fmt.Errorf("%q must be a whole number from 1 to %d", approvalParam.Name, maxWaitSeconds)
	}
	return seconds, nil
}

func pickBrowser(ctx context.Context, hub *client.Client, wanted string) (string, error) {
	picked, err := hub.PickBrowser(ctx, wanted)
	if choice, undecided := errors.AsType[client.BrowserChoice](err); undecided {
		err = fmt.Errorf(`name one of these as "browser": %s`, choice.Among)
	}
	return picked.ID, err
}

// contentOf never fails, since the action that made the file has happened and must not be tried again.
func contentOf(ctx context.Context, hub *client.Client, file act.FileInfo) sdk.Content {
	where := fmt.Sprintf("The hub has the file %q at %s/files/%s.", file.Name, api.Prefix, file.ID)
	var data []byte
	switch shown := file.Kind == act.Screenshot || file.Kind == act.Table; {
	case !shown || hub.Do(ctx, http.MethodGet, "/files/"+file.ID, nil, &data) != nil:
		return &sdk.TextContent{Text: where}
	case file.Kind == act.Screenshot:
		return &sdk.ImageContent{Data: data, MIMEType: file.MIME}
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if len(data) > maxTableBytes {
		whole := data[:bytes.LastIndexByte(data[:maxTableBytes], '\n')+1]
		return &sdk.TextContent{Text: string(whole) + "The table is cut here. " + where}
	}
	return &sdk.TextContent{Text: string(data)}
}
