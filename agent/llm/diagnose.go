package llm

import (
	"context"
	"encoding/json"
	"strings"
	"time"
)

// MinContextTokens is the smallest context that holds the prompt, a reading and a reply.
const MinContextTokens = 3000

const (
	nativeMode = "native"
	jsonMode   = "json"

	trialTool      = "navigate"
	trialArguments = `{"type":"object","properties":{"url":{"type":"string"}},"required":["url"]}`
	trialSchema    = `{"type":"object","properties":{"tool":{"type":"string","enum":["navigate"]},` +
		`"url":{"type":"string","enum":["https://example.com","https://example.org"]}},` +
		`"required":["tool","url"],"additionalProperties":false}`
)

// Diagnose has the model make a tool call, and says what is wrong if it cannot. The tool mode is native, json, or
// anything else for the first of them that works. contextTokens is the user's setting, or zero.
func (c *Client) Diagnose(ctx context.Context, b Backend, toolMode string, contextTokens int) Diagnosis {
	start := time.Now()
	mode := nativeMode
	if toolMode == jsonMode || toolMode != nativeMode && c.inspectAfresh(ctx, b).Tools == No {
		mode = jsonMode
	}
	failure := c.trial(ctx, b, mode)
	if failure != nil && mode == nativeMode && toolMode != nativeMode && failure.mayWorkAsJSON() {
		mode = jsonMode
		failure = c.trial(ctx, b, mode)
	}
	// Only now that the model is loaded does Ollama say what context it has.
	diagnosis := Diagnosis{Millis: time.Since(start).Milliseconds(), Traits: c.inspectAfresh(ctx, b)}
	if failure == nil {
		diagnosis.ToolMode = mode
		failure = contextFailure(diagnosis.Traits, contextTokens)
	} else {
		c.refine(ctx, b, failure)
	}
	diagnosis.OK = failure == nil
	if failure != nil {
		diagnosis.Code, diagnosis.Cause, diagnosis.Cure = failure.Code, failure.Cause, failure.Cure
		diagnosis.Failure = failure.Failure()
	}
	return diagnosis
}

func (e *Error) mayWorkAsJSON() bool {
	return e.Code == CodeToolsUnsupported || e.Code == CodeBadReply || e.Code == CodeTruncated || e.Code == CodeServerError
}

func (c *Client) trial(ctx context.Context, b Backend, mode string) *Error {
	request := Request{Party: "diagnosis", NoThinking: true}
	instruction := "You work a web browser by calling tools."
	if mode == nativeMode {
		request.Tools = []Tool{{Name: trialTool, Description: "Go to a web address.", Parameters: json.RawMessage(trialArguments)}}
	} else {
		instruction = `You work a web browser. Reply with JSON alone: {"tool": "navigate", "url": "the address"}`
		request.Schema = json.RawMessage(trialSchema)
	}
	request.Messages = []Message{{Role: System, Content: instruction}, {Role: User, Content: "Go to https://example.com"}}
	reply, err := c.Chat(ctx, b, request)
	if err != nil {
		return asFailure(b, err)
	}
	var action struct{ Tool string }
	switch {
	case mode == nativeMode && (len(reply.Calls) == 0 || reply.Calls[0].Name != trialTool):
		return lasting(CodeToolsUnsupported, toolNotCalled.New(), cureToolModel)
	case mode == jsonMode && (!decodeLoosely([]byte(strings.Trim(strings.TrimPrefix(reply.Text, "```json"), "`")), &action) || action.Tool != trialTool):
		return lasting(CodeBadReply, actionNotGiven.New(), cureSchema)
	}
	return nil
}

// refine makes a cure exact, where the server's list of models can tell more.
func (c *Client) refine(ctx context.Context, b Backend, failure *Error) {
	switch failure.Code {
	case CodeModelNotFound:
		models, _ := c.Models(ctx, b)
		var names []string
		for _, model := range models[:min(len(models), 5)] {
			names = append(names, model.ID)
		}
		if len(names) > 0 {
			failure.advise(cureListed, "models", quote(b, strings.Join(names, ", ")))
		}
	case CodeBadReply:
		if failure.cure != cureAddress {
			return
		}
		host := strings.Index(b.URL, hostOf(b.URL)) + len(hostOf(b.URL))
		for _, address := range []string{b.URL + "/v1", b.URL[:host] + "/v1"} {
			if _, err := c.Models(ctx, Backend{URL: address, APIKey: b.APIKey}); err == nil && address != b.URL {
				failure.word(failure.cause, cureUseAddress, "address", address)
				return
			}
		}
	}
}

func contextFailure(traits Traits, setting int) *Error {
	switch has := traits.ContextTokens; {
	case has > 0 && has < MinContextTokens:
		return lasting(CodeContextOverflow, contextTooSmall.New("tokens", has, "needed", MinContextTokens), cureContext(traits.Server))
	case setting > 0 && setting < MinContextTokens:
		return lasting(CodeContextOverflow, settingTooSmall.New("tokens", setting, "needed", MinContextTokens), cureRaiseSetting)
	case has > 0 && setting > has:
		tooLarge := lasting(CodeContextOverflow, settingTooLarge.New("tokens", setting, "given", has), cureClearSetting)
		tooLarge.advise(cureContext(traits.Server))
		return tooLarge
	}
	return nil
}
