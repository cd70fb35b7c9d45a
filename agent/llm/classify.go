package llm

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

const (
	ngrokHeader = "Ngrok-Error-Code"

	statusInStream         = 0 // an error that came in place of a chunk
	statusCloudflareSilent = 524
	statusCloudflareTunnel = 530

	cureOverflow = "Give the model a larger context on its server, or set the backend's context size to what it really has."
	cureServer   = "Try again; if it lasts, look at the server's log."
	cureTunnel   = "Start the notebook or tunnel again, and paste its address if that has changed."
	cureAddress  = "Check the address: it is the API's base, and usually ends in /v1."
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
	failure := c.byTunnel(b)
	if failure == nil {
		if failure = c.byWords(b); failure == nil {
			failure = c.byStatus()
		}
		if said := quote(b, c.message); said != "" {
			failure.Cause += fmt.Sprintf(" It said: “%s”", said)
		}
	}
	if failure.MayPass {
		failure.RetryAfter = c.wait()
	} else if failure.Code == CodeBadReply || failure.Code == CodeToolsUnsupported {
		failure.refusal = strings.ToLower(c.message)
	}
	return failure
}

func lasting(code Code, cause, cure string) *Error {
	return &Error{Code: code, Cause: cause, Cure: cure}
}

func passing(code Code, cause, cure string) *Error {
	return &Error{Code: code, Cause: cause, Cure: cure, MayPass: true}
}

var ngrokPattern = regexp.MustCompile(`err_ngrok_(\d+)`)

func (c complaint) byTunnel(b Backend) *Error {
	if match := ngrokPattern.FindStringSubmatch(strings.ToLower(c.header.Get(ngrokHeader)) + " " + c.text); match != nil {
		switch match[1] {
		case "6024":
			return lasting(CodeBadReply, "ngrok showed its warning page instead of passing the request on.", "A proxy on the way drops the ngrok-skip-browser-warning header; let it through.")
		case "725", "727":
			return lasting(CodeRateLimited, "The ngrok account has used up its monthly allowance.", "Use cloudflared instead, or a larger ngrok plan.")
		case "8012", "3004":
			return passing(CodeTunnelOffline, "The tunnel is up, but the model server behind it does not answer.", "Start the model server again, on the port that the tunnel points to.")
		}
		return passing(CodeTunnelOffline, fmt.Sprintf("The ngrok tunnel is offline (ERR_NGROK_%s).", match[1]), cureTunnel)
	}
	byCloudflare := strings.EqualFold(c.header.Get("Server"), "cloudflare") && hosted(b.URL).ID == "" && !strings.Contains(c.header.Get("Content-Type"), "json")
	switch {
	case c.status == statusCloudflareSilent:
		return passing(CodeTimeout, "Cloudflare gave up waiting for the model's first word.", "Use a smaller model or context, or ngrok instead.")
	case c.status == statusCloudflareTunnel || byCloudflare && c.status > http.StatusInternalServerError:
		return passing(CodeTunnelOffline, "The Cloudflare tunnel, or the server behind it, is offline.", cureTunnel)
	case c.status == http.StatusForbidden && c.text == "":
		return lasting(CodeHostRefused, "The server refuses this host name, as Ollama does behind a tunnel.",
			"Start ngrok with --host-header=localhost:11434, or cloudflared with --http-host-header localhost:11434.")
	}
	return nil
}

func (c complaint) byWords(b Backend) *Error {
	switch {
	case c.status == http.StatusOK && c.message == "": // a web page may say anything
		return nil
	case c.says("tool_use_failed", "json_validate_failed", "output_parse_failed", "failed to parse input", "error parsing tool call", "failed to parse tool call"):
		return malformedCall()
	case c.status == http.StatusRequestEntityTooLarge || overflowPattern.MatchString(c.text):
		failure := lasting(CodeContextOverflow, "The prompt is larger than the backend takes.", cureOverflow)
		failure.ContextTokens, failure.PromptTokens = c.number(contextFigures), c.number(promptFigures)
		return failure
	case c.status == http.StatusUnauthorized || c.says("api_key_invalid", "invalid_api_key", "invalid api key", "api key not valid", "valid api key", "api key expired", "authentication_error"):
		if b.APIKey == "" {
			return lasting(CodeAuth, "The server wants a key.", "Add the key to this backend.")
		}
		return lasting(CodeAuth, "The server does not accept the key.", "Paste the right key into this backend.")
	case c.status == http.StatusPaymentRequired || c.says("insufficient_quota", "insufficient credits"):
		return lasting(CodeRateLimited, "The account has no credit left.", "Add credit with the provider, or use another backend.")
	case c.status != http.StatusBadRequest && c.says("perday", "per day", "per-day") && (c.header.Get("Retry-After") == "" || c.wait() > longestWait):
		return lasting(CodeRateLimited, "The daily quota is used up.", "Wait until tomorrow, or use another model or backend.")
	case noToolsPattern.MatchString(c.text):
		return lasting(CodeToolsUnsupported, "This model or server does not take tool calls.",
			"Set the tool mode to auto or json, or turn tools on (vLLM: --enable-auto-tool-choice and --tool-call-parser; llama-server: --jinja).")
	case refusedTurns.MatchString(c.text):
		return lasting(CodeToolsUnsupported, "The model's chat template refuses the order of these messages.", "Set the tool mode to json.")
	case c.says("mmproj", "support image", "image input is not supported", "not a multimodal model", "support multimodal"):
		return lasting(CodeBadReply, "This model cannot see images.", "Choose a vision model; llama-server also needs its --mmproj file.")
	case c.says("loading model", "model is loading", "currently loading", "still loading"):
		return passing(CodeLoading, "The server is still loading the model.", "Wait a moment.")
	case c.says("unexpected endpoint"):
		return lasting(CodeBadReply, "The server has no such route.", cureAddress)
	case c.status <= http.StatusGone && noModelPattern.MatchString(c.text):
		return lasting(CodeModelNotFound, fmt.Sprintf("The server has no model %q.", b.Model), "Choose one from its list, or install it (Ollama: ollama pull).")
	case c.says("requires more system memory"):
		return lasting(CodeServerError, "The model does not fit in the server's memory.", "Use a smaller model or context.")
	case c.status == http.StatusTooManyRequests || c.says("rate limit", "rate_limit", "resource_exhausted", "server busy"):
		return passing(CodeRateLimited, "The backend is taking no more requests for now.", "Wait a moment, or lower its limit of concurrent requests.")
	}
	return nil
}

func (c complaint) byStatus() *Error {
	switch {
	case c.status == http.StatusForbidden && c.says("moderation", "flagged"):
		return lasting(CodeBadReply, "The provider's moderation refused the prompt.", "Use another backend for this task.")
	case c.status == http.StatusForbidden || c.status == http.StatusProxyAuthRequired:
		return lasting(CodeAuth, "The server denies access.", "Check the key, and that it may use this model.")
	case c.status == http.StatusRequestTimeout || c.status == http.StatusGatewayTimeout:
		return passing(CodeTimeout, "The server gave up waiting for the model.", cureServer)
	case c.status == statusInStream || c.status >= http.StatusInternalServerError && c.status != http.StatusNotImplemented:
		return passing(CodeServerError, "The server failed.", cureServer)
	case c.status == http.StatusBadRequest || c.status == http.StatusUnprocessableEntity:
		return lasting(CodeBadReply, "The server refused the request.", "Check the backend's model and settings, or try the other tool mode.")
	}
	return lasting(CodeBadReply, fmt.Sprintf("What answers at this address (HTTP %d) is not a model's API.", c.status), cureAddress)
}

func connectionFailure(b Backend, err error) *Error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	cause := fmt.Sprintf("The hub cannot reach %s (%s).", hostOf(b.URL), quote(b, err.Error()))
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, http.ErrSchemeMismatch):
		return lasting(CodeUnreachable, cause, "Start the address with http:// instead of https://.")
	case untrusted:
		return lasting(CodeUnreachable, cause, "Give the server a certificate that the hub's machine trusts.")
	case strings.Contains(err.Error(), "invalid header field value"):
		return lasting(CodeAuth, "The key holds characters that no key has.", "Paste it again.")
	case isTunnel(b.URL):
		return passing(CodeTunnelOffline, cause, cureTunnel)
	}
	return passing(CodeUnreachable, cause, "Start the model server, or correct its address.")
}
