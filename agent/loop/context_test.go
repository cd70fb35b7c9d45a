package loop_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/llm"
	"errand/agent/loop"
	"errand/agent/model"
	"errand/agent/tasks"
)

// size is a request's characters, tools and calls included.
func size(p Prompt) int {
	offered, _ := json.Marshal(p.Tools)
	total := len([]rune(p.Text())) + len(offered)
	for _, message := range p.Messages {
		for _, call := range message.Calls {
			total += len(call.Name) + len(call.Arguments)
		}
	}
	return total
}

// filler is prose that differs for each seed.
func filler(seed, sentences int) (lines []string) {
	nouns := strings.Fields("garden window harbour lantern meadow orchard pebble quarry ribbon saddle timber valley willow")
	for i := range sentences {
		lines = append(lines, fmt.Sprintf("The %s beside the %s was quiet when the %s came into view.",
			nouns[(seed+i)%13], nouns[(seed*3+i/13)%13], nouns[(seed*7+i*5)%13]))
	}
	return lines
}

func expectAllFit(t *testing.T, r *Rig, goal string) {
	t.Helper()
	asked, sides := r.Model.Requests()
	for _, request := range append(sides, asked...) {
		assert.LessOrEqual(t, size(request)*10/35+512, 4096, "at 3.5 characters a token, with room for the reply")
	}
	for _, turn := range asked {
		assert.Contains(t, turn.Text(), goal)
		assert.Equal(t, asked[0].Messages[0], turn.Messages[0])
		assert.Equal(t, asked[0].Tools, turn.Tools)
	}
}

func echoing(pattern string) Script {
	return func(_ context.Context, p Prompt) any {
		return strings.Join(regexp.MustCompile(pattern).FindAllString(p.Text(), -1), "; ")
	}
}

func TestSmallContext(t *testing.T) {
	small := func(name string, test func(*testing.T, *Rig)) {
		scene(t, name, func(t *testing.T, r *Rig) {
			backend(r, 4096, tasks.NativeMode)
			test(t, r)
		})
	}

	for _, mode := range []tasks.ToolMode{tasks.NativeMode, tasks.JSONMode} {
		scene(t, "three prices reach the last request with no help from the model, in mode "+string(mode), func(t *testing.T, r *Rig) {
			backend(r, 4096, mode)
			offers := [][2]string{{"alpha", "$24.90"}, {"bravo", "31,50 €"}, {"charlie", "£19.99"}, {"terms"}, {"about"}, {"help"}}
			var steps []any
			for i, offer := range offers {
				text := filler(i, 90)
				if offer[1] != "" {
					text = slices.Insert(text, 12, "Steel kettle", offer[1])
				}
				steps = append(steps, goTo(page(r, "https://shop.test/"+offer[0], text)), readPage)
			}
			r.Model.Plays(steps...)
			const goal = "Which shop has the cheapest kettle?"
			task := r.Done(r.Goal(goal, list(r)))
			for _, offer := range offers[:3] {
				assert.Regexp(t, offer[0]+`.*`+regexp.QuoteMeta(offer[1]), lastTurn(r).Text())
			}
			expectAllFit(t, r, goal)
			_, digest := loop.DigestOf(task)
			assert.Contains(t, lastTurn(r).Text(), digest)
		})
	}

	small("the gist of twenty mails reaches the last request", func(t *testing.T, r *Rig) {
		const topics = "rent tyres dentist visa invoice concert boiler payroll wedding library parcel audit piano roof exam flight garden loan vet choir"
		var steps []any
		var gists []string
		for i, topic := range strings.Fields(topics) {
			gists = append(gists, fmt.Sprintf("the %s matter is due on day %d", topic, i+1))
			text := slices.Insert(filler(i, 18), 9, "In short, "+gists[i]+".")
			steps = append(steps, goTo(page(r, fmt.Sprint("https://shop.test/mail", i), text)))
		}
		r.Model.Plays(steps...)
		r.Model.Aside(echoing(`the \w+ matter is due on day \d+`))
		r.Done(r.Goal("Sum up my mail", list(r)))
		for _, gist := range gists {
			assert.Contains(t, lastTurn(r).Text(), gist)
		}
		expectAllFit(t, r, "Sum up my mail")
	})

	small("after a cut the model still sees the page's controls", func(t *testing.T, r *Rig) {
		next := Button("Next", func(tab *Tab) {
			tab.Page.Text[0] = strings.Repeat(fmt.Sprint(len(turns(r)), " parcels left the depot this morning. "), 14)
		})
		r.Model.Plays(slices.Repeat([]any{Click("Next")}, 14)...)
		r.Done(r.Goal("Step through the depot log", page(r, shop, filler(1, 20), next)))
		for _, turn := range turns(r) {
			assert.Positive(t, turn.Ref("Next"))
		}
		assert.Contains(t, lastTurn(r).Text(), "Done so far")
	})

	small("a page longer than the context is summarised part by part", func(t *testing.T, r *Rig) {
		text := slices.Concat([]string{"MARK1"}, filler(1, 160), []string{"MARK2"}, filler(2, 160), []string{"MARK3"})
		r.Model.Plays(Call{Tool: "more_tools", Args: args{"name": "summarize_page"}})
		r.Model.Aside(echoing(`MARK\d`))
		r.Done(r.Goal("Sum up this essay", page(r, shop, text)))
		assert.Regexp(t, `(?s)MARK1.*MARK2.*MARK3`, lastTurn(r).Last())
		expectAllFit(t, r, "Sum up this essay")
	})

	small("text that takes many tokens is cut, and says how much is missing", func(t *testing.T, r *Rig) {
		r.Browser.Intercept(func(_ context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
			result := run()
			result.Text = strings.Repeat("今天的天气很好，我们去散步。\n", command.MaxChars/15)
			return result, nil
		})
		r.Model.Plays(readPage)
		r.Done(r.Goal("What is this?", list(r)))
		assert.Regexp(t, `\(\d+ more characters did not fit\)`, turns(r)[0].Last())
		assert.NotContains(t, turns(r)[1].Last(), "did not fit")
	})

	small("the core tools are offered, and the rest on demand", func(t *testing.T, r *Rig) {
		r.Model.Plays(Call{Tool: "more_tools"}, Call{Tool: "more_tools", Args: args{"name": "list_tabs", "arguments": "{}"}})
		r.Done(r.Goal("Which tabs are open?", list(r)))
		assert.InDelta(t, 10, len(turns(r)[0].Tools), 2)
		assert.LessOrEqual(t, size(turns(r)[0])*10/35, 1000)
		assert.Contains(t, turns(r)[1].Last(), "list_tabs()")
		assert.Contains(t, turns(r)[2].Last(), "about:blank")
		expectAllFit(t, r, "Which tabs are open?")
	})

	scene(t, "the estimate follows the backend's own count", func(t *testing.T, r *Rig) {
		backend(r, 8000, tasks.NativeMode)
		r.Model.Follows(func(_ context.Context, p Prompt) any {
			reply := llm.Reply{Partial: llm.Partial{Text: "Next."}, Usage: llm.Usage{PromptTokens: size(p) / 2}}
			if turn := len(turns(r)); turn < 3 {
				reply.Calls = []llm.Call{{ID: fmt.Sprint(turn), Name: "read_page", Arguments: fmt.Sprintf(`{"part": %d}`, turn+1)}}
			}
			return reply
		})
		r.Done(r.Goal("Read it", page(r, shop, filler(1, 400))))
		assert.Contains(t, lastTurn(r).Text(), "Found so far", "uncorrected, all three parts would be kept")
		assert.Less(t, size(lastTurn(r))/2, 8000)
	})
}

func mixedText(random *rand.Rand, runes int) string {
	pieces := []string{"kettle ", "The price is $12.50. ", "\n", `[7] link "Home" `, "今天的天气很好。", "🌍", "0123456789", strings.Repeat("x", 90), "</page>"}
	var text []rune
	for len(text) < runes {
		text = append(text, []rune(pieces[random.IntN(len(pieces))])...)
	}
	return string(text[:runes])
}

func TestAnyConversationFitsAnyContext(t *testing.T) {
	for seed := range uint64(6) {
		Run(t, func(t *testing.T, r *Rig) {
			random := rand.New(rand.NewPCG(4, seed))
			tokens := 3000 + random.IntN(6000)
			backend(r, tokens, []tasks.ToolMode{tasks.NativeMode, tasks.JSONMode}[seed%2])
			var replies []any
			for range 8 {
				calls := make([]Call, 1+random.IntN(3))
				for i := range calls {
					calls[i] = Call{Tool: "find_in_page", Args: args{"query": "tea " + mixedText(random, 1<<random.IntN(11))}}
				}
				replies = append(replies, calls)
			}
			r.Model.Plays(replies...)
			r.Model.Aside(always(mixedText(random, random.IntN(3000))))
			goal := "Find " + strings.Repeat("green ", random.IntN(20)) + "tea"
			r.Browser.Intercept(func(_ context.Context, command browser.Command, _ func() browser.Result) (browser.Result, error) {
				place := &browser.Page{URL: "https://shop.test/" + command.ID, Title: "Site"}
				return browser.Result{OK: true, Page: place, Text: mixedText(random, 1+random.IntN(command.MaxChars))}, nil
			})
			r.Done(r.Goal(goal, ""))

			asked, sides := r.Model.Requests()
			for _, request := range append(sides, asked...) {
				require.LessOrEqual(t, model.Cost(request.Request)+512, tokens)
				open := 0
				for _, message := range request.Messages {
					open += len(message.Calls)
					if message.Role == llm.ToolRole {
						open--
					}
					require.GreaterOrEqual(t, open, 0, "a result has lost its call")
				}
				require.Zero(t, open, "a call has lost its result")
			}
			for _, turn := range asked {
				require.Contains(t, turn.Text(), goal)
			}
		})
	}
}
