package llm

import (
	"regexp"
	"strings"
)

// quirks are the ways in which a server's requests must differ from the usual.
type quirks uint

const (
	completionTokens quirks = 1 << iota // the reply limit is max_completion_tokens
	noTemperature
	noUsage          // stream_options is refused
	effortNone       // tools need reasoning_effort "none"
	alwaysThinks     // reasoning_effort "none" is refused or ignored
	noEffort         // reasoning_effort is refused altogether
	noTemplateSwitch // chat_template_kwargs is refused
	plainTurns       // the chat template takes only alternating user and assistant turns
	noSchema         // JSON can be asked for, but not by a schema
	noJSONFormat     // response_format is refused altogether
	signedCalls      // each turn of calls needs a thought signature
	plainSchemas     // some JSON Schema keywords are refused
)

// The values of reasoning_effort that the hub sends.
const (
	zeroEffort = "none"
	lowEffort  = "low"
)

var (
	openAIReasoner = regexp.MustCompile(`^(o\d|gpt-[5-9])`)
	openAIEffort   = regexp.MustCompile(`^gpt-(5\.[4-9]|[6-9])`)
)

// knownQuirks spares hosted services the requests that they are known to refuse. The rest is learnt from refusals.
func knownQuirks(b Backend) (q quirks) {
	if strings.Contains(strings.ToLower(b.Model), "gpt-oss") { // Ollama takes "none" for it, and lets it think as usual
		q |= alwaysThinks
	}
	service := hosted(b.URL).ID
	if service != "" {
		q |= noTemplateSwitch
	}
	switch service {
	case gemini:
		q |= signedCalls | plainSchemas
	case openAI:
		q |= completionTokens
		if openAIEffort.MatchString(b.Model) {
			q |= effortNone
		} else if openAIReasoner.MatchString(b.Model) {
			q |= noTemperature
		}
	}
	return q
}

// effort is a request's reasoning_effort, if it has one.
func (q quirks) effort(request Request) string {
	switch {
	case q&noEffort != 0:
		return ""
	case q&alwaysThinks == 0 && (request.NoThinking || q&effortNone != 0):
		return zeroEffort
	case request.NoThinking:
		return lowEffort
	}
	return ""
}

func (q quirks) switchesTemplate(request Request) bool {
	return request.NoThinking && q&noTemplateSwitch == 0
}

var (
	refusedWords = regexp.MustCompile(`unsupported|not support|unknown|unrecogni[sz]ed|not (permitted|allowed|available)|unavailable|deprecated|invalid|only|(must|should) be`)
	aboutThought = regexp.MustCompile(`reasoning|think`)
	refusedTurns = regexp.MustCompile(`roles must alternate|unexpected role|single tool.?call|system (role|message) (is )?(not supported|must be)`)
)

// adapt adds the quirk that a refusal, in lower case, points to. Quirks are only ever added, so negotiation ends.
func (q quirks) adapt(refusal string, request Request) quirks {
	names := func(field string) bool { return strings.Contains(refusal, field) && refusedWords.MatchString(refusal) }
	effort := q.effort(request)
	switch {
	case names("max_completion_tokens"):
		return q | completionTokens
	case names("temperature"):
		return q | noTemperature
	case names("stream_options") || names("include_usage"):
		return q | noUsage
	case q.switchesTemplate(request) && strings.Contains(refusal, "chat_template_kwargs"):
		return q | noTemplateSwitch
	case effort == zeroEffort && aboutThought.MatchString(refusal):
		return q | alwaysThinks
	case effort == lowEffort && aboutThought.MatchString(refusal):
		return q | noEffort
	case names("reasoning_effort") && len(request.Tools) > 0:
		return q | effortNone
	case refusedTurns.MatchString(refusal):
		return q | plainTurns
	case strings.Contains(refusal, "thought_signature"):
		return q | signedCalls
	case names("additionalproperties") || names("$schema") || names(`"const"`):
		return q | plainSchemas
	case request.Schema != nil && (names("response_format") || names("response format") || names("json_schema")):
		if q&noSchema == 0 {
			return q | noSchema
		}
		return q | noJSONFormat
	case request.NoThinking && refusal != "" && (effort != "" || q.switchesTemplate(request)):
		return q | noEffort | noTemplateSwitch // a strict server may refuse a field without naming it
	}
	return q
}
