package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
	"errand/agent/budget"
)

func mixedText(random *rand.Rand, runes int) string {
	pieces := []string{"kettle ", "The price is $12.50. ", "\n", `[7] link "Home" `, "今天的天气很好。", "🌍", "0123456789", strings.Repeat("x", 90), "</page>"}
	var text []rune
	for len(text) < runes {
		text = append(text, []rune(pieces[random.IntN(len(pieces))])...)
	}
	return string(text[:runes])
}

// showNoise answers each command with a page of random length and script.
func (s standIn) showNoise(random *rand.Rand) {
	for number := 0; ; number++ {
		var message browser.HubMessage
		if wsjson.Read(s.ctx, s.Conn, &message) != nil {
			return
		}
		if command := message.Command; command != nil {
			page := &browser.Page{URL: fmt.Sprint("http://site.test/", number), Title: "Site"}
			result := browser.Result{OK: true, Page: page, Text: mixedText(random, 1+random.IntN(command.MaxChars))}
			_ = wsjson.Write(s.ctx, s.Conn, browser.ExtensionMessage{Reply: &browser.Reply{ID: command.ID, Result: result}})
		}
	}
}

func TestAnyConversationFitsAnyContext(t *testing.T) {
	t.Parallel()
	r, random := newRig(t), rand.New(rand.NewPCG(4, 96))
	paired := r.admin().pairByHand(t, "")
	r.browserID = paired.BrowserID
	go r.guest().connect(t, paired.Token).showNoise(rand.New(rand.NewPCG(8, 192)))

	for range 8 {
		context, mode := 3000+random.IntN(6000), []string{"native", "json"}[random.IntN(2)]
		var replies []any
		for range 8 {
			calls := make([]step, 1+random.IntN(3))
			for i := range calls {
				calls[i] = step{Tool: "find_in_page", Args: object{"query": "tea " + mixedText(random, 1<<random.IntN(11))}}
			}
			replies = append(replies, calls)
		}
		m := r.backend(t, inTurn(replies...), object{"context_tokens": context, "tool_mode": mode})
		summary := mixedText(random, random.IntN(3000))
		m.answerSideRequests(func(prompt) any { return summary })
		goal := "Find " + strings.Repeat("green ", random.IntN(20)) + "tea"
		r.finish(t, r.task(t, goal, "", object{"without_memory": true}))

		turns, sides := m.requests()
		for _, request := range append(sides, turns...) {
			size, calls, results := budget.Estimate(request.text()), 0, 0
			for _, tool := range request.Tools {
				size += budget.Estimate(tool.Function.Name + tool.Function.Description)
			}
			for _, message := range request.Messages {
				for _, call := range message.ToolCalls {
					size, calls = size+budget.Estimate(call.Function.Arguments), calls+1
				}
				if message.Role == "tool" {
					results++
				}
				require.LessOrEqual(t, results, calls, "a result has lost its call")
			}
			require.Equal(t, calls, results, "a call has lost its result")
			require.LessOrEqual(t, size+request.MaxTokens, context, "in %s mode", mode)
		}
		for _, turn := range turns {
			require.Contains(t, turn.text(), goal)
		}
	}
}
