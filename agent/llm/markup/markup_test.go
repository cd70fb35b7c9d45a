package markup

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func known(name string) bool { return name == "go" || name == "read" }

// summary writes parts as thinking|text|calls.
func summary(parts Parts) string {
	text := parts.Thinking + "|" + parts.Text + "|"
	for _, call := range parts.Calls {
		text += call.Name + call.Arguments
	}
	return text
}

const (
	object = `{"name": "go", "arguments": {"to": "a:b"}}`
	called = `go{"to":"a:b"}`
)

var marked = map[string]string{
	`<tool_call>{"name":"go","to":"a:b"}</tool_call>`:                                             "||" + called,
	"Off.\n<tool_call>\n" + object + "\n</tool_call>\n<tool_call>{\"name\":\"read\"}</tool_call>": "|Off.|" + called + "read{}",
	"<tool_call>" + object:                             "||" + called,
	"<tool_call>[" + object + "]</tool_call>":          "||" + called,
	"<tool_call>[]</tool_call>Done":                    "|Done|",
	object + "; " + object:                             "||" + called + called,
	object + "\n</tool_call>":                          "||" + called,
	"Off.\n```json\n" + object + "\n```":               "|Off.|" + called,
	"```xml\n<tool_call>" + object + "</tool_call>```": "||" + called,
	`<|python_tag|>{"type":"function","name":"go","parameters":{"to":"a:b"}}<|eom_id|>`: "||" + called,
	`{"function":{"name":"go","arguments":"{\"to\":\"a:b\"}"}}`:                         "||" + called,
	`[go(to='a:b'), read()]`: "||" + called + "read{}",
	`<|tool_call_start|>[go(n=-1.5, on=True, l=[1, "\u00e9\n"])]<|tool_call_end|>Off.`:                 `|Off.|go{"l":[1,"é\n"],"n":-1.5,"on":true}`,
	`[THINK]Hm[/THINK][TOOL_CALLS]go[CALL_ID]abc[ARGS]{"to":"a:b"}`:                                    "Hm||" + called,
	`[TOOL_CALLS] [` + object + `]`:                                                                    "||" + called,
	"[TOOL_REQUEST]\n" + object + "\n[END_TOOL_REQUEST]":                                               "||" + called,
	"<|channel>thought\nHm<channel|><|tool_call>call:go{n:2,to:<|\"|>a,\"}<|\"|>}<tool_call|>":         `Hm||go{"n":2,"to":"a,\"}"}`,
	`<start_function_call>call:go{to:<escape>a:b<escape>}<end_function_call>`:                          "||" + called,
	"<tool_call>\n<function=go>\n<parameter=to>\n a\nb\n</parameter>\n</function>\n</tool_call>":       `||go{"to":" a\nb"}`,
	`<function=go>{"to":"a:b"}</function>`:                                                             "||" + called,
	`<|start|>assistant to=functions.go<|channel|>commentary json<|message|>{"to":"a:b"}<|call|>`:      "||" + called,
	`<|channel|>analysis<|message|>Hm<|end|><|start|>assistant<|channel|>final<|message|>Hi<|return|>`: "Hm|Hi|",
	`<tool_call>{"name":"go","arguments":{"to":"</think></tool_call>"}}</tool_call>`:                   `||go{"to":"</think></tool_call>"}`,
	"<think>Maybe <tool_call>" + object + "</tool_call></think>No":                                     "Maybe <tool_call>" + object + "</tool_call>|No|",
}

func TestMarkup(t *testing.T) {
	for content, want := range marked {
		parts := Split(content, Options{Known: known})
		assert.Equal(t, want, summary(parts), content)
		assert.False(t, parts.Unfinished, content)
		for end := range content {
			draft := Split(content[:end], Options{Known: known, Growing: true}).Text
			assert.True(t, strings.HasPrefix(parts.Text, draft), "the draft of %q shows %q", content[:end], draft)
		}
	}
}

func TestMalformedCallKeepsItsArguments(t *testing.T) {
	parts := Split(`<tool_call>{"name":"go","arguments":{"to":"say "hi""}}</tool_call>`, Options{Known: known})
	assert.Equal(t, `||go{"to":"say "hi""}`, summary(parts))
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, content := range []string{
		"a < b, [1] and {x}", "[go](https://example.test)", "[]", "{}", "[go]", `{"name": "Ada"}`, `{"name": "go", "age": 3}`,
		"Write `</think>` or `<tool_call>" + object + "</tool_call>`.", "The <think> tag opens it.", "It ends with <tool_call>",
		"Like this:\n```json\n" + object + "\n```\nThat is all.", "The page says " + object,
		`<tool_call>{"name":"wipe","arguments":{}}</tool_call>`, "```go\nfunc main() {}\n```",
	} {
		assert.Equal(t, Parts{Text: content}, Split(content, Options{Known: known}))
	}
}

func TestCutCallsAreNeverReturned(t *testing.T) {
	for _, content := range []string{
		`<tool_call>{"name":"go","arguments":{"to":"a`, `{"name":"go","arguments":{"n":12`, `[go(to="a"`, `[TOOL_CALLS]go[ARGS]`,
		"<function=go><parameter=to>a</parameter>", `<|tool_call>call:go{to:<|"|>a`, `<|channel|>commentary to=functions.go<|message|>{"to":"a`,
	} {
		assert.Equal(t, Parts{Unfinished: true}, Split(content, Options{Known: known}), content)
	}
}

func FuzzSplit(f *testing.F) {
	for content := range marked {
		f.Add(content, false)
	}
	f.Fuzz(func(t *testing.T, content string, growing bool) {
		parts := Split(content, Options{Known: known, Growing: growing})
		for _, call := range parts.Calls {
			assert.NotEmpty(t, call.Name)
		}
		if !strings.ContainsAny(content, "<[{`=") && !growing {
			assert.Equal(t, Parts{Text: strings.TrimSpace(content)}, parts)
		}
		assert.Empty(t, Split(content, Options{Growing: growing}).Calls)
	})
}
