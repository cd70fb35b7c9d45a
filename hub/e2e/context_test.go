package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/budget"
)

// size is a request's characters, tools and calls included.
func (p prompt) size() int {
	size := len([]rune(p.text())) + len(encode(p.Tools))
	for _, message := range p.Messages {
		if len(message.ToolCalls) > 0 {
			size += len(encode(message.ToolCalls))
		}
	}
	return size
}

// filler is prose that differs for each seed.
func filler(seed, sentences int) string {
	nouns := strings.Fields("garden window harbour lantern meadow orchard pebble quarry ribbon saddle timber valley willow")
	var text strings.Builder
	for i := range sentences {
		fmt.Fprintf(&text, "<p>The %s beside the %s was quiet when the %s came into view.</p>",
			nouns[(seed+i)%13], nouns[(seed*3+i/13)%13], nouns[(seed*7+i*5)%13])
	}
	return text.String()
}

func visits(addresses ...string) script {
	var replies []any
	for _, address := range addresses {
		replies = append(replies, step{Tool: "navigate", Args: object{"url": address}})
	}
	return inTurn(replies...)
}

func expectAllFit(t *testing.T, m *model, goal string) {
	t.Helper()
	turns, sides := m.requests()
	for _, request := range append(turns, sides...) {
		assert.LessOrEqual(t, request.size()*10/35+request.MaxTokens, 4096, "at 3.5 characters a token, with room for the reply")
	}
	for _, turn := range turns {
		assert.Contains(t, turn.text(), goal)
		assert.Equal(t, turns[0].Messages[0], turn.Messages[0])
		assert.Equal(t, turns[0].Tools, turn.Tools)
	}
}

func TestSmallContext(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	list := r.site.page("list", shoppingList)
	small := object{"context_tokens": 4096}

	for _, mode := range []string{"native", "json"} {
		t.Run("the prices of three shops reach the last request in "+mode+" mode, with no help from the model", func(t *testing.T) {
			prices := map[string]string{"alpha": "$24.90", "bravo": "31,50 €", "charlie": "£19.99"}
			var pages []string
			for name, price := range prices {
				pages = append(pages, r.site.page(name, filler(len(pages), 12)+"<h2>Steel kettle</h2><p>"+price+"</p>"+filler(len(pages)+5, 80)))
			}
			pages = append(pages, r.site.page("terms", filler(9, 90)), r.site.page("about", filler(10, 90)), r.site.page("help", filler(11, 90)))
			var steps []any
			for _, page := range pages { // each page is shown twice
				steps = append(steps, step{Tool: "navigate", Args: object{"url": page}}, step{Tool: "read_page"})
			}
			model := r.backend(t, inTurn(steps...), small, object{"tool_mode": mode})
			const goal = "Which shop has the cheapest kettle?"
			r.finish(t, r.task(t, goal, list))
			for name, price := range prices {
				assert.Regexp(t, name+`.*`+regexp.QuoteMeta(price), model.lastTurn().text())
			}
			expectAllFit(t, model, goal)
		})
	}

	t.Run("the gist of twenty mails reaches the last request", func(t *testing.T) {
		var pages, gists []string
		for i, topic := range strings.Fields("rent tyres dentist visa invoice concert boiler payroll wedding library parcel audit piano roof exam flight garden loan vet choir") {
			gists = append(gists, fmt.Sprintf("the %s matter is due on day %d", topic, i+1))
			pages = append(pages, r.site.page(fmt.Sprint("mail", i), filler(i, 9)+"<p>In short, "+gists[i]+".</p>"+filler(i+3, 9)))
		}
		model := r.backend(t, visits(pages...), small)
		model.answerSideRequests(func(p prompt) any {
			return strings.Join(regexp.MustCompile(`the \w+ matter is due on day \d+`).FindAllString(p.text(), -1), "; ")
		})
		const goal = "Sum up my mail"
		r.finish(t, r.task(t, goal, list))
		for _, gist := range gists {
			assert.Contains(t, model.lastTurn().text(), gist)
		}
		expectAllFit(t, model, goal)
	})

	t.Run("after a cut the model still sees the page's controls", func(t *testing.T) {
		page := r.site.page("busy", `<button onclick="log.innerText = (++n + ' parcels left the depot this morning. ').repeat(14)">Next</button><p id="log"></p><script>let n = 0</script>`+filler(1, 90))
		var clicks atomic.Int32
		model := r.backend(t, func(p prompt) any {
			assert.Positive(t, refIn(p.text(), "Next"))
			if clicks.Add(1) > 14 {
				return "Finished."
			}
			return step{Tool: "click_element", On: "Next"}
		}, small)
		r.finish(t, r.task(t, "Step through the depot log", page))
		assert.Contains(t, model.lastTurn().text(), "Done so far")
	})

	t.Run("a page longer than the context is summarised part by part", func(t *testing.T) {
		page := r.site.page("essay", "<p>MARK1</p>"+filler(1, 160)+"<p>MARK2</p>"+filler(2, 160)+"<p>MARK3</p>")
		model := r.backend(t, inTurn(step{Tool: "more_tools", Args: object{"name": "summarize_page"}}), small)
		model.answerSideRequests(func(p prompt) any {
			return "Saw " + strings.Join(regexp.MustCompile(`MARK\d`).FindAllString(p.text(), -1), " ")
		})
		r.finish(t, r.task(t, "Sum up this essay", page))
		assert.Regexp(t, `(?s)MARK1.*MARK2.*MARK3`, model.lastTurn().last())
		expectAllFit(t, model, "Sum up this essay")
	})

	t.Run("text that takes many tokens is cut, and says how much is missing", func(t *testing.T) {
		var chinese strings.Builder
		for i := range 200 {
			fmt.Fprintf(&chinese, "<p>第%d段：今天的天气很好，我们一起去公园散步，然后回家吃饭。</p>", i)
		}
		model := r.backend(t, inTurn(step{Tool: "read_page"}), small)
		r.finish(t, r.task(t, "What is this?", r.site.page("chinese", chinese.String())))
		turns, _ := model.requests()
		assert.Regexp(t, `\(\d+ more characters did not fit\)`, turns[0].last())
		assert.NotContains(t, turns[1].last(), "did not fit")
	})

	t.Run("the core tools are offered, and the rest on demand", func(t *testing.T) {
		model := r.backend(t, inTurn(step{Tool: "more_tools"}, step{Tool: "more_tools", Args: object{"name": "list_tabs", "arguments": "{}"}}), small)
		r.finish(t, r.task(t, "Which tabs are open?", list))
		turns, _ := model.requests()
		assert.InDelta(t, 10, len(turns[0].Tools), 2)
		assert.LessOrEqual(t, (len(encode(turns[0].Tools))+len(fmt.Sprint(turns[0].Messages[0].Content)))*10/35, 1000)
		assert.Contains(t, turns[1].last(), "list_tabs()")
		assert.Contains(t, turns[2].last(), "about:blank")
		expectAllFit(t, model, "Which tabs are open?")
	})

	t.Run("the estimate follows the backend's own count", func(t *testing.T) {
		pages := []string{r.site.page("one", filler(1, 200)), r.site.page("two", filler(2, 200)), r.site.page("three", filler(3, 200))}
		var turn atomic.Int32
		model := r.backend(t, func(p prompt) any {
			return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				fmt.Fprintf(w, "data: %s\n\n", encode(object{"choices": []any{}, "usage": object{"prompt_tokens": p.size() / 2}}))
				if next := int(turn.Add(1)); next < len(pages) {
					streamSteps(w, p, step{Tool: "navigate", Args: object{"url": pages[next]}})
					return
				}
				streamDelta(w, object{"content": "Finished."}, "stop")
			})
		}, object{"context_tokens": 8000})
		r.finish(t, r.task(t, "Read them", pages[0]))
		assert.Less(t, budget.Estimate(strings.Repeat(filler(1, 80), 3)), 8000, "uncorrected, all three would be kept")
		assert.LessOrEqual(t, model.lastTurn().size()/2+model.lastTurn().MaxTokens, 8000)
	})
}

func TestJSONMode(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	list := r.site.page("list", shoppingList)
	jsonMode := object{"tool_mode": "json", "context_tokens": 4096}

	refsOf := func(t *testing.T, p prompt) map[string][]any {
		var schema struct {
			AnyOf []struct {
				Properties map[string]struct{ Enum []any }
			}
		}
		require.NoError(t, json.Unmarshal(p.ResponseFormat.JSONSchema.Schema, &schema))
		refs := map[string][]any{}
		for _, action := range schema.AnyOf {
			refs[fmt.Sprint(action.Properties["action"].Enum[0])] = action.Properties["control"].Enum
		}
		return refs
	}

	t.Run("the schema admits what this page has, and turns alternate", func(t *testing.T) {
		page := r.site.page("once", strings.Replace(shoppingList, "hit(item.value)", "hit(item.value); this.remove()", 1))
		model := r.backend(t, inTurn(fillTea, addIt, `{"action": "answer", "text": "Added \"tea\"."}`), jsonMode)
		assert.Equal(t, `Added "tea".`, r.finish(t, r.task(t, "Put green tea on my list", page)).Answer)
		r.site.expectHits(t, "green tea")

		turns, _ := model.requests()
		item, add := fmt.Sprintf("Item [%d]", refIn(turns[0].last(), "Item")), fmt.Sprintf("Add to list [%d]", refIn(turns[0].last(), "Add to list"))
		assert.Equal(t, []any{item}, refsOf(t, turns[0])["fill_input"])
		assert.Contains(t, refsOf(t, turns[0])["click_element"], add)
		assert.NotContains(t, refsOf(t, turns[0]), "select_option")
		assert.NotContains(t, refsOf(t, turns[2])["click_element"], add)
		for i, message := range turns[2].Messages[1:] {
			assert.Equal(t, []string{"user", "assistant"}[i%2], message.Role)
			assert.Empty(t, message.ToolCalls)
		}
	})

	t.Run("an open dialog leaves only its answer", func(t *testing.T) {
		page := r.site.page("ask", `<button onclick="hit(confirm('Sure?'))">Go</button>`)
		model := r.backend(t, inTurn(step{Tool: "click_element", On: "Go"}, step{Tool: "handle_dialog", Args: object{"accept": true}}), jsonMode)
		r.finish(t, r.task(t, "Press Go", page))
		r.site.expectHits(t, "true")
		turns, _ := model.requests()
		assert.Equal(t, map[string][]any{"handle_dialog": {"page"}, "answer": {"user"}}, refsOf(t, turns[1]))
	})

	t.Run("a small model is kept to the goal's order, and from going round in circles", func(t *testing.T) {
		page := r.site.page("letter", `<label><input type="checkbox"> Daily</label> <label><input type="checkbox"> Weekly</label>
			<button>Help</button> <button onclick="hit('kept')">Keep</button>`)
		model := r.backend(t, inTurn(
			`{"control": "Help [3]", "action": "click_element"}`,
			`{"control": "Weekly [2]", "action": "click_element"}`,
			`{"control": "Keep [4]", "action": "click_element"}`), jsonMode)
		r.finish(t, r.task(t, "Tick Weekly and press Keep", page))
		r.site.expectHits(t, "kept")
		turns, _ := model.requests()
		assert.NotContains(t, refsOf(t, turns[0]), "answer")
		assert.Equal(t, []any{"Daily [1]", "Weekly [2]", "Help [3]"}, refsOf(t, turns[0])["click_element"])
		assert.Equal(t, []any{"Daily [1]", "Weekly [2]"}, refsOf(t, turns[1])["click_element"])
		assert.Equal(t, []any{"Daily [1]", "Help [3]", "Keep [4]"}, refsOf(t, turns[2])["click_element"])
		assert.Contains(t, refsOf(t, turns[3]), "answer")
	})

	t.Run("an answer that reaches the reply limit is kept", func(t *testing.T) {
		r.backend(t, always(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			streamDelta(w, object{"content": `{"action": "answer", "text": "It is a very lo`}, "length")
		})), jsonMode)
		assert.Regexp(t, `^It is a very lo\s.*reply limit`, strings.Join(strings.Fields(r.finish(t, r.task(t, "What is this?", list)).Answer), " "))
	})

	t.Run("the answer streams", func(t *testing.T) {
		var hungUp atomic.Bool
		r.backend(t, inTurn(hangsAfter(`{"action": "answer", "text": "Caf\u00e9\nand \`, &hungUp)), jsonMode)
		id := r.task(t, "What is this?", list)
		r.awaitDraft(t, id, "Café\nand ")
		r.stopTask(t, id)
	})
}
