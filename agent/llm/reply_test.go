package llm

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func calling(calls string) string { return `{"tool_calls":[` + calls + `]}` }

// summary writes a reply as thinking|text|calls.
func summary(reply Reply) string {
	text := reply.Thinking + "|" + reply.Text + "|"
	for _, call := range reply.Calls {
		text += call.Name + call.Arguments
	}
	return text
}

func TestOddReplies(t *testing.T) {
	hello := streamed("stop", saying("Hi")).Body
	for name, c := range map[string]struct {
		served
		want string
	}{
		"fragments without an index": {streamed("stop", calling(`{"function":{"name":"navigate","arguments":"{\"url\":"}}`), calling(`{"function":{"arguments":"\"a\"}"}}`),
			calling(`{"extra_content":{"google":{}}}`), calling(`{"id":"","function":{"name":"read_page"}}`)), `||navigate{"url":"a"}read_page{}`},
		"one tool twice without ids": {streamed("stop", calling(`{"id":null,"function":{"name":"navigate","arguments":"{\"url\":\"a\"}"}},{"id":null,"function":{"name":"navigate","arguments":"{\"url\":\"b\"}"}}`)),
			`||navigate{"url":"a"}navigate{"url":"b"}`},
		"interleaved": {streamed("tool_calls", calling(`{"index":0,"function":{"name":"navigate","arguments":"{\"url\":"}},{"index":1,"function":{"name":"fill","arguments":"{\"ref\":"}}`),
			calling(`{"index":0,"function":{"name":"","arguments":"\"a\"}"}},{"index":1,"function":{"arguments":"1}"}}`)), `||navigate{"url":"a"}fill{"ref":1}`},
		"name on every delta": {streamed("eos", calling(`{"id":"a","index":0,"function":{"name":"navigate","arguments":"{\"url\":"}}`), calling(`{"id":"a","index":0,"function":{"name":"navigate","arguments":"\"a\"}"}}`),
			calling(`{"id":"a","index":0,"function":{"name":"navigate","arguments":""}}`)), `||navigate{"url":"a"}`},
		"no arguments, same index":  {streamed("stop", calling(`{"index":0,"function":{"name":"read_page","arguments":""}}`), calling(`{"index":0,"function":{"name":"fill","arguments":null}}`)), `||read_page{}fill{}`},
		"harmony in the name":       {streamed("stop", calling(`{"function":{"name":"read_page<|channel|>commentary","arguments":"{}"}}`)), `||read_page{}`},
		"wrong arguments":           {streamed("stop", calling(`{"function":{"name":"fill","arguments":"{ref: 1,}"}}`)), `||fill{ref: 1,}`},
		"structured beats text":     {streamed("stop", saying(`<tool_call>{"name":"fill"}</tool_call>`), calling(`{"function":{"name":"read_page"}}`)), `||read_page{}`},
		"call in the reasoning":     {streamed("stop", `{"reasoning_content":"Look.\n<tool_call>\n<function=read_page>\n</function>\n</tool_call>"}`), `Look.||read_page{}`},
		"call in unclosed thinking": {streamed("stop", saying(`<think>Look. <tool_call>{"name":"read_page"}</tool_call>`)), `Look.||read_page{}`},
		"call only thought of":      {streamed("stop", `{"reasoning":"Or <function=read_page></function>"}`, saying("No.")), `Or|No.|`},
		"XML takes the schema's types": {streamed("stop", saying("<function=fill><parameter=ref>3</parameter><parameter=value>42</parameter><parameter=submit>True</parameter></function>")),
			`||fill{"ref":3,"submit":true,"value":"42"}`},
		"array as a string":   {streamed("stop", saying(`{"name":"fill","parameters":{"list":"[1]"}}`)), `||fill{"list":[1]}`},
		"content parts":       {streamed("stop", `{"content":[{"type":"thinking","thinking":[{"type":"text","text":"Hm"}]},{"type":"text","text":"Hi"}]}`), "Hm|Hi|"},
		"odd types":           {served{Body: "data:\n\n" + `data:{"error":null,"created":1.5,"choices":[{"logprobs":0,"delta":{"content":"Hi"},"finish_reason":"eos"}]}`}, "|Hi|"},
		"many keep-alives":    {served{Body: strings.Repeat(": ping\n\n", 500) + hello}, "|Hi|"},
		"CRLF":                {served{Body: strings.ReplaceAll(hello, "\n", "\r\n")}, "|Hi|"},
		"data on two lines":   {served{Body: strings.Replace(hello, `[{`, "\ndata: [{", 1)}, "|Hi|"},
		"text at the limit":   {streamed("length", saying("Hi")), "|Hi|"},
		"a whole completion":  {served{Body: "{\n\"choices\": [{\"message\":\n" + calling(`{"function":{"name":"read_page"}},{"function":{"name":"read_page"}}`) + "}]\n}"}, "||read_page{}read_page{}"},
		"talk about an error": {streamed("stop", saying("error")), "|error|"},
	} {
		t.Run(name, func(t *testing.T) {
			client, backend := serve(t, c.served)
			reply, err := client.Chat(t.Context(), backend, withTools())
			require.NoError(t, err)
			assert.Equal(t, c.want, summary(reply))
		})
	}
}

func TestFailures(t *testing.T) {
	refusal := func(status int, message string) served {
		return served{Status: status, Body: `{"error":{"message":` + string(marshal(message)) + `}}`}
	}
	ngrok := func(status int, code string) served {
		return served{Status: status, Headers: map[string]string{ngrokHeader: "ERR_NGROK_" + code}}
	}
	for name, c := range map[string]struct {
		served
		want Error
	}{
		"cut text call":       {streamed("length", saying(`<tool_call>{"name":"navigate","arguments":{"url":"a`)), Error{Code: CodeTruncated}},
		"cut bare call":       {streamed("length", saying(`{"name":"navigate","parameters":{"url":"a`)), Error{Code: CodeTruncated}},
		"cut thinking":        {streamed("length", saying("<think>Hm")), Error{Code: CodeTruncated}},
		"cut but called done": {streamed("tool_calls", calling(`{"function":{"name":"navigate","arguments":"{\"url\":\"a"}}`)), Error{Code: CodeTruncated, MayPass: true}},
		"no finish reason":    {served{Body: `data: {"choices":[{"delta":` + calling(`{"function":{"name":"read_page"}}`) + "}]}\n\n"}, Error{Code: CodeTruncated, MayPass: true}},
		"garbled chunk":       {served{Body: "data: {\"choi\n\n" + streamed("stop").Body}, Error{Code: CodeBadReply, MayPass: true}},
		"finish error":        {streamed("error", saying("Hi")), Error{Code: CodeServerError, MayPass: true}},
		"filtered":            {streamed("content_filter"), Error{Code: CodeBadReply}},
		"no content at all":   {served{}, Error{Code: CodeContextOverflow}},
		"a web page":          {served{Body: "<html>\n\n<body>Loading model</body></html>"}, Error{Code: CodeBadReply}},
		"wrong path":          {served{Status: 404, Body: "404 page not found"}, Error{Code: CodeBadReply}},
		"string error event":  {served{Body: `data: {"error":"runner died"}`}, Error{Code: CodeServerError, MayPass: true}},
		"x_groq error":        {served{Body: `data: {"choices":[],"x_groq":{"error":"over capacity"}}`}, Error{Code: CodeServerError, MayPass: true}},
		"no credit in a 200":  {served{Body: `data: {"choices":[],"error":{"code":402,"message":"Pay"}}`}, Error{Code: CodeRateLimited}},
		"overflow as 500": {served{Status: 500, Body: `{"error":{"type":"exceed_context_size_error","n_prompt_tokens":5200,"n_ctx":4096}}`},
			Error{Code: CodeContextOverflow, ContextTokens: 4096, PromptTokens: 5200}},
		"vLLM overflow": {refusal(400, "This model's maximum context length is 4096 tokens. However, you requested 5000 tokens (4000 in the messages, 1000 in the completion)."),
			Error{Code: CodeContextOverflow, ContextTokens: 4096, PromptTokens: 4000}},
		"Ollama overflow":      {refusal(400, "the input length exceeds the context length"), Error{Code: CodeContextOverflow}},
		"vLLM model":           {refusal(404, "The model `x` does not exist."), Error{Code: CodeModelNotFound}},
		"Ollama tools":         {refusal(400, "library/x does not support tools"), Error{Code: CodeToolsUnsupported}},
		"OpenRouter tools":     {refusal(404, "No endpoints found that support tool use."), Error{Code: CodeToolsUnsupported}},
		"no jinja":             {refusal(500, "tools param requires --jinja flag"), Error{Code: CodeToolsUnsupported}},
		"strict template":      {refusal(500, "Conversation roles must alternate user/assistant"), Error{Code: CodeToolsUnsupported}},
		"no projector":         {refusal(500, "image input is not supported - hint: provide the mmproj"), Error{Code: CodeBadReply}},
		"Ollama's queue":       {refusal(503, "server busy, please try again"), Error{Code: CodeRateLimited, MayPass: true}},
		"moderation":           {refusal(403, "Your input was flagged"), Error{Code: CodeBadReply}},
		"wrong key":            {refusal(401, "No"), Error{Code: CodeAuth}},
		"billing":              {served{Status: 429, Body: `{"error":{"code":"insufficient_quota"}}`}, Error{Code: CodeRateLimited}},
		"wait in the body":     {served{Status: 429, Body: `[{"error":{"details":[{"retryDelay":"7s"}]}}]`}, Error{Code: CodeRateLimited, MayPass: true, RetryAfter: 7 * time.Second}},
		"wait in a header":     {served{Status: 429, Headers: map[string]string{"x-ratelimit-reset": "3"}}, Error{Code: CodeRateLimited, MayPass: true, RetryAfter: 3 * time.Second}},
		"Retry-After on 503":   {served{Status: 503, Headers: map[string]string{"Retry-After": "2"}}, Error{Code: CodeUnreachable, MayPass: true, RetryAfter: 2 * time.Second}},
		"a bare 502":           {served{Status: 502}, Error{Code: CodeUnreachable, MayPass: true}},
		"a proxy's own page":   {served{Status: 502, Body: "<html>Down for an hour per day</html>"}, Error{Code: CodeUnreachable, MayPass: true}},
		"a proxy's JSON":       {refusal(503, "no healthy upstream"), Error{Code: CodeUnreachable, MayPass: true}},
		"a proxy's time-out":   {served{Status: 504}, Error{Code: CodeTimeout, MayPass: true}},
		"overflow as 502":      {refusal(502, "the prompt is too long"), Error{Code: CodeContextOverflow}},
		"502 within a reply":   {served{Body: `data: {"error":{"code":502,"message":"Provider failed"}}`}, Error{Code: CodeServerError, MayPass: true}},
		"the server's own 500": {refusal(500, "runner died"), Error{Code: CodeServerError, MayPass: true}},
		"host refused":         {served{Status: 403}, Error{Code: CodeHostRefused}},
		"server behind ngrok":  {ngrok(400, "8012"), Error{Code: CodeTunnelOffline, MayPass: true}},
		"ngrok quota":          {ngrok(403, "725"), Error{Code: CodeRateLimited}},
		"Cloudflare time-out":  {served{Status: 524}, Error{Code: CodeTimeout, MayPass: true}},
	} {
		t.Run(name, func(t *testing.T) {
			client, backend := serve(t, c.served)
			_, err := client.Chat(t.Context(), backend, withTools())
			got := *failureOf(t, err)
			got = Error{
				Code: got.Code, MayPass: got.MayPass, RetryAfter: got.RetryAfter,
				ContextTokens: got.ContextTokens, PromptTokens: got.PromptTokens,
			}
			assert.Equal(t, c.want, got)
		})
	}
}

func TestSchemaRepliesStayJSON(t *testing.T) {
	const action = `{"name":"navigate","arguments":{"url":"</think>"}}`
	client, backend := serve(t, streamed("stop", saying("<think>Hm</think>\n"+action[:9]), saying(action[9:])))
	var partials []string
	reply, err := client.Chat(t.Context(), backend, Request{
		Schema:    json.RawMessage(`{}`),
		Known:     func(string) bool { return true },
		OnPartial: func(partial Partial) { partials = append(partials, partial.Text) },
	})
	require.NoError(t, err)
	assert.Equal(t, "Hm|"+action+"|", summary(reply))
	assert.Equal(t, []string{action[:9], action}, partials)

	client, backend = serve(t, streamed("length", saying(action[:20])))
	_, err = client.Chat(t.Context(), backend, Request{Schema: json.RawMessage(`{}`)})
	assert.Equal(t, CodeTruncated, failureOf(t, err).Code)
}

func TestUsage(t *testing.T) {
	usage := `data: {"choices":[],"usage":{"prompt_tokens":9,"completion_tokens":3,"cost":0.5,"prompt_tokens_details":{"cached_tokens":7}}}`
	client, backend := serve(t, served{Body: strings.Replace(streamed("stop", saying("Hi")).Body, "data: [DONE]", usage, 1)})
	reply, err := client.Chat(t.Context(), backend, Request{})
	require.NoError(t, err)
	assert.Equal(t, Usage{PromptTokens: 9, CachedTokens: 7, CompletionTokens: 3, CostUSD: 0.5}, reply.Usage)
}
