package llm

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
)

const (
	ngrokHeader = "Ngrok-Error-Code"

	statusInStream         = 0 // an error that came in place of a chunk
	statusCloudflareSilent = 524
	statusCloudflareTunnel = 530
)

var (
	overflowPattern = regexp.MustCompile(`exceed_context_size|context_length_exceeded|maximum context length|context (length|size|window).{0,40}(exceed|overflow)|` +
		`(exceed|greater than|longer than|larger than).{0,60}(context (length|size|window|limit)|maximum model length|maximum number of tokens)|` +
		`context overflow|(prompt|input) (is )?too long|request too large|reduce the length of the messages|max_new_tokens. must be <=`)
	noToolsPattern = regexp.MustCompile(`not support (tool|function)|support tool use|enable-auto-tool-choice|tool-call-parser|requires --jinja|` +
		`(tool|function)[\w ]{0,60}.? (is|are) not (supported|enabled)|unsupported param(eter)?: .?tools`)
	noModelPattern = regexp.MustCompile(`model_not_found|model_decommissioned|model_not_available|model.{0,120}(not found|does not exist|no longer available)|` +
		`no models? loaded|not a valid model|invalid model|unknown model|no endpoints found`)

	contextFigures = patterns(`"n_ctx"\s*:\s*(\d+)`, `n_ctx: (\d+)`, `context (?:length|size|window) (?:is |of |\()(?:only )?(\d+)`,
		`maximum model length of (\d+)`, `tokens allowed \((\d+)`, `limit (\d+), requested`, `must be <= (\d+)`)
	promptFigures = patterns(`"n_prompt_tokens"\s*:\s*(\d+)`, `n_keep: (\d+)`, `(\d+) in the messages`, `(\d+) input tokens`,
		`resulted in (\d+)`, `token count \((\d+)`, `requested (?:about )?(\d+)`)
)

func patterns(expressions ...string) []*regexp.Regexp {
	compiled := make([]*regexp.Regexp, len(expressions))
	for i, expression := range expressions {
		compiled[i] = regexp.MustCompile(expression)
	}
	return compiled
}

// classify names a server's refusal. It trusts the words before the status, since servers disagree on statuses.
func classify(b Backend, status int, header http.Header, body []byte) *Error {
	c := readComplaint(status, header, body)
	c.inReply = status < http.StatusMultipleChoices
	failure := c.byTunnel(b)
	if failure == nil {
		failure = cmp.Or(c.byWords(b), c.byGateway(b), c.byStatus())
		failure.noPage = status == http.StatusNotFound && notAnAPI.Is(failure.cause) && !json.Valid(body)
		if said := quote(b, c.message); said != "" {
			failure.word(serverSaid.New("cause", failure.cause, "said", said), failure.cure)
		}
	}
	if failure.MayPass {
		failure.RetryAfter = c.wait()
	} else if failure.Code == CodeBadReply || failure.Code == CodeToolsUnsupported {
		failure.refusal = strings.ToLower(c.message)
	}
	return failure
}

var ngrokPattern = regexp.MustCompile(`err_ngrok_(\d+)`)

func (c complaint) byTunnel(b Backend) *Error {
	if match := ngrokPattern.FindStringSubmatch(strings.ToLower(c.header.Get(ngrokHeader)) + " " + c.text); match != nil {
		switch match[1] {
		case "6024":
			return lasting(CodeBadReply, ngrokWarning.New(), cureHeader)
		case "725", "727":
			return lasting(CodeRateLimited, ngrokAllowance.New(), cureAllowance)
		case "8012", "3004":
			return passing(CodeTunnelOffline, tunnelEmpty.New(), curePort)
		}
		return passing(CodeTunnelOffline, ngrokOffline.New("error", match[1]), cureTunnel)
	}
	byCloudflare := strings.EqualFold(c.header.Get("Server"), "cloudflare") && hosted(b.URL).ID == "" && !strings.Contains(c.header.Get("Content-Type"), "json")
	switch {
	case c.status == statusCloudflareSilent:
		return passing(CodeTimeout, cloudflareGaveUp.New(), cureSmallerOrNgrok)
	case c.status == statusCloudflareTunnel || byCloudflare && c.status > http.StatusInternalServerError:
		return passing(CodeTunnelOffline, cloudflareOffline.New(), cureTunnel)
	case c.status == http.StatusForbidden && c.text == "":
		return lasting(CodeHostRefused, hostRefused.New(), cureHostHeader)
	}
	return nil
}

func (c complaint) byWords(b Backend) *Error {
	switch {
	case c.message == "" && (c.status == http.StatusOK || c.status >= http.StatusInternalServerError): // a web page may say anything
		return nil
	case c.says("tool_use_failed", "json_validate_failed", "output_parse_failed", "failed to parse input", "error parsing tool call", "failed to parse tool call"):
		return malformedCall()
	case c.status == http.StatusRequestEntityTooLarge || overflowPattern.MatchString(c.text):
		failure := lasting(CodeContextOverflow, promptTooLarge.New(), cureOverflow)
		failure.ContextTokens, failure.PromptTokens = c.number(contextFigures), c.number(promptFigures)
		return failure
	case c.status == http.StatusUnauthorized || c.says("api_key_invalid", "invalid_api_key", "invalid api key", "api key not valid", "valid api key", "api key expired", "authentication_error"):
		if b.APIKey == "" {
			return lasting(CodeAuth, keyWanted.New(), cureAddKey)
		}
		return lasting(CodeAuth, keyRefused.New(), cureRightKey)
	case c.status == http.StatusPaymentRequired || c.says("insufficient_quota", "insufficient credits"):
		return lasting(CodeRateLimited, noCredit.New(), cureCredit)
	case c.status != http.StatusBadRequest && c.says("perday", "per day", "per-day") && (c.header.Get("Retry-After") == "" || c.wait() > longestWait):
		return lasting(CodeRateLimited, dailyQuota.New(), cureTomorrow)
	case noToolsPattern.MatchString(c.text):
		return lasting(CodeToolsUnsupported, noToolCalls.New(), cureToolsOn)
	case refusedTurns.MatchString(c.text):
		return lasting(CodeToolsUnsupported, templateRefuses.New(), cureJSON)
	case c.says("mmproj", "support image", "image input is not supported", "not a multimodal model", "support multimodal"):
		return lasting(CodeBadReply, noVision.New(), cureVision)
	case c.says("loading model", "model is loading", "currently loading", "still loading"):
		return passing(CodeLoading, stillLoading.New(), cureWait)
	case c.says("unexpected endpoint"):
		return lasting(CodeBadReply, noRoute.New(), cureAddress)
	case c.status <= http.StatusGone && noModelPattern.MatchString(c.text):
		return lasting(CodeModelNotFound, noModel.New("model", b.Model), cureInstall)
	case c.says("requires more system memory"):
		return lasting(CodeServerError, outOfMemory.New(), cureSmaller)
	case c.status == http.StatusTooManyRequests || c.says("rate limit", "rate_limit", "resource_exhausted", "server busy"):
		return passing(CodeRateLimited, tooManyRequests.New(), cureConcurrency)
	}
	return nil
}

// byGateway names an outage that a proxy or a tunnel of any make reports. An error within a reply is none: the model
// was reached, and asking again and again could cost tokens each time.
func (c complaint) byGateway(b Backend) *Error {
	service := hosted(b.URL).ID != ""
	switch {
	case c.inReply:
		return nil
	case c.status == http.StatusGatewayTimeout && !service:
		return passing(CodeTimeout, serverGaveUp.New(), cureProxyTime)
	case c.status != http.StatusBadGateway && c.status != http.StatusServiceUnavailable:
		return nil
	case service:
		return passing(CodeUnreachable, notAvailable.New("status", c.status), cureWait)
	}
	return passing(CodeUnreachable, notAvailable.New("status", c.status), cureGateway)
}

func (c complaint) byStatus() *Error {
	switch {
	case c.status == http.StatusForbidden && c.says("moderation", "flagged"):
		return lasting(CodeBadReply, moderated.New(), cureOtherBackend)
	case c.status == http.StatusForbidden || c.status == http.StatusProxyAuthRequired:
		return lasting(CodeAuth, accessDenied.New(), cureAccess)
	case c.status == http.StatusRequestTimeout || c.status == http.StatusGatewayTimeout:
		return passing(CodeTimeout, serverGaveUp.New(), cureServer)
	case c.status == statusInStream || c.status >= http.StatusInternalServerError && c.status != http.StatusNotImplemented:
		return passing(CodeServerError, serverFailed.New(), cureServer)
	case c.status == http.StatusBadRequest || c.status == http.StatusUnprocessableEntity:
		return lasting(CodeBadReply, requestRefused.New(), cureSettings)
	}
	return lasting(CodeBadReply, notAnAPI.New("status", c.status), cureAddress)
}
