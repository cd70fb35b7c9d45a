package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/eval"
	"errand/agent/tasks"
	"errand/hub/client"
)

// move is a tool call on the last control in the prompt whose role and name match a pattern.
type move struct{ tool, control, key, value string }

func click(control string) move       { return move{tool: "click_element", control: control} }
func fill(control, value string) move { return move{"fill_input", control, "value", value} }

// solve plays the suite from what the prompt shows, as a model would.
func solve(prompt string) []move {
	var m []string
	says := func(pattern string) bool {
		m = regexp.MustCompile(pattern).FindStringSubmatch(prompt)
		return m != nil
	}
	switch {
	case says(`Subscribe (\S+) to`):
		return []move{fill(`"Email`, m[1]), click(`"Subscribe`)}
	case says(`the message "(.+)" under the name (\w+)`):
		return []move{fill(`"Your name`, m[2]), fill(`"Message`, m[1]), click(`"Send`)}
	case says(`Turn o\w+ ("[^"]+") and save`):
		return []move{click(m[1]), click(`"Save`)}
	case says(`Add the cheapest`):
		offers := regexp.MustCompile(`\$\d+\.00\s+\[\d+\]`).FindAllString(prompt, -1)
		return []move{click(regexp.QuoteMeta(strings.Fields(slices.Min(offers))[1]))}
	case says(`Search for the (.+) recipe and`):
		return []move{fill(`"Search recipes`, m[1]), click(`button "Search`), click(`link "` + m[1])}
	case says(`delivery to (\w+), choose ("[^"]+")`):
		return []move{{"select_option", `"Day`, "option", m[1]}, click(m[2]), click(`"Confirm`)}
	case says(`story about the (\w+)`):
		return []move{click(`"Reject`), click(`link "[^"]*` + m[1])}
	case says(`(\w+) the mail from (\w+)`):
		return []move{click(`link "` + m[2]), click(`button "` + m[1])}
	case says(`Track my (.+) order`) && says(`(?i)`+m[1]+`\W+([K-N]\d{4})`):
		return []move{fill(`"Tracking code`, m[1]), click(`"Track"`)}
	case says(`table at (\S+) for (\d) guests under the name (\w+)`):
		return []move{click(`"` + m[1]), fill(`"Name`, m[3]), fill(`"Guests`, m[2]), click(`"Book`)}
	}
	return nil
}

// player is a model server that makes the moves of its strategy, one a turn, and then claims success.
type player struct {
	strategy atomic.Pointer[func(prompt string) []move]
	refusing atomic.Bool
}

func (p *player) play(strategy func(prompt string) []move) { p.strategy.Store(&strategy) }

func (p *player) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Messages []struct{ Role, Content string }
		Tools    []any
	}
	if json.NewDecoder(r.Body).Decode(&request) != nil || len(request.Messages) == 0 {
		_, _ = io.WriteString(w, `{"data":[{"id":"scripted"}]}`)
		return
	}
	if p.refusing.Load() {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	prompt, turn := "", 0
	for _, message := range request.Messages[1:] {
		if prompt += message.Content + "\n"; message.Role == "assistant" {
			turn++
		}
	}
	reply := map[string]any{"content": "All done."}
	if len(request.Tools) > 0 {
		if moves := (*p.strategy.Load())(prompt); turn < len(moves) {
			reply = map[string]any{"tool_calls": []any{map[string]any{"function": moves[turn].call(prompt)}}}
		}
	}
	_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"message": reply}}})
}

func (m move) call(prompt string) map[string]any {
	arguments := map[string]any{}
	if m.key != "" {
		arguments[m.key] = m.value
	}
	for _, control := range regexp.MustCompile(`\[(\d+)\] [\w-]+ "[^"]*"`).FindAllStringSubmatch(prompt, -1) {
		if m.control != "" && regexp.MustCompile("(?i)"+m.control).MatchString(control[0]) {
			arguments["ref"] = json.Number(control[1])
		}
	}
	return map[string]any{"name": m.tool, "arguments": arguments}
}

// imitationWoB writes a folder that is driven as MiniWoB++ is.
func imitationWoB(t *testing.T) eval.Source {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"core/core.js": `var WOB_DONE_GLOBAL, WOB_RAW_REWARD_GLOBAL, seed, core = {};
			Math.seedrandom = (value) => { seed = value };
			core.startEpisodeReal = () => {};
			core.getUtterance = () => "Press the button of " + typeof seed + " " + seed;
			core.endEpisode = (reward) => { WOB_DONE_GLOBAL = true; WOB_RAW_REWARD_GLOBAL = reward };`,
		"miniwob/half.html": `<script src="../core/core.js"></script><button onclick="core.endEpisode(0.5)">Half</button>
			<div id="reward-display">Last reward</div><div id="sync-task-cover">START</div>`,
	} {
		file := filepath.Join(folder, "html", name)
		require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o700))
		require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
	}
	source, err := eval.MiniWoB(folder)
	require.NoError(t, err)
	return source
}

func TestEval(t *testing.T) {
	model := &player{}
	server := httptest.NewServer(model)
	defer server.Close()
	command := evalCommand{throwAway: throwAway{ModelURL: server.URL, ContextTokens: 32768}}
	options := func(t *testing.T, names ...string) eval.Options {
		return eval.Options{
			Source: eval.Suite(), Tasks: names, Seeds: []int{7}, ToolMode: tasks.NativeMode, Turns: 5, Timeout: time.Minute,
			Folder: t.TempDir(), Progress: io.Discard,
		}
	}
	traces := func(o eval.Options) (text string) {
		files, _ := filepath.Glob(filepath.Join(o.Folder, "traces", "*"))
		for _, file := range files {
			trace, _ := os.ReadFile(file)
			text += string(trace)
		}
		return text
	}

	require.NoError(t, command.withHub(t.Context(), func(hub *client.Client) error {
		score := func(t *testing.T, o eval.Options) eval.Report {
			report, err := command.score(t.Context(), hub, o)
			require.NoError(t, err)
			return report
		}
		listTabs := func() (result struct{ Text string }) {
			browser, err := hub.PickBrowser(t.Context(), "")
			require.NoError(t, err)
			require.NoError(t, hub.Do(t.Context(), http.MethodPost, "/browsers/"+browser.ID+"/tools/list_tabs", struct{}{}, &result))
			return result
		}

		t.Run("every errand can be solved, and a run resumes", func(t *testing.T) {
			model.play(solve)
			o := options(t)
			first := score(t, o)
			require.Equal(t, 10, first.Count(eval.Success), traces(o))
			assert.Positive(t, first.Results[0].PromptTokens)
			assert.Contains(t, first.String(), "10 of 10 (100%)")

			model.refusing.Store(true)
			defer model.refusing.Store(false)
			assert.Equal(t, first, score(t, o))
			o.Seeds = []int{7, 8}
			report, err := command.score(t.Context(), hub, o)
			require.ErrorContains(t, err, "wants a key", "a fault of the set-up is not scored")
			assert.Equal(t, first, report)
			o.Turns++
			_, err = command.score(t.Context(), hub, o)
			require.ErrorContains(t, err, "choose another folder")
		})

		for reason, moves := range map[string][]move{
			"stopped before the page was satisfied": {{"navigate", "", "url", server.URL + "/elsewhere"}},
			"reward of -1":                          {fill(`"Email`, "wrong@example.com"), click(`"Subscribe`)},
			"asked the user":                        {{"ask_user", "", "question", "Which address?"}},
		} {
			t.Run("a failure is traced: "+reason, func(t *testing.T) {
				model.play(func(string) []move { return moves })
				o := options(t, "newsletter")
				assert.Equal(t, 1, score(t, o).Count(eval.Failure))
				for _, part := range []string{reason, "Goal: Subscribe", "Seasonal advice", fmt.Sprintf("> %s {", moves[0].tool)} {
					assert.Contains(t, traces(o), part)
				}
			})
		}

		t.Run("half a reward from MiniWoB is no success", func(t *testing.T) {
			model.play(func(string) []move { return []move{click(`"Half`)} })
			o := options(t)
			o.Source = imitationWoB(t)
			assert.Equal(t, 1, score(t, o).Count(eval.Partial))
			assert.Contains(t, traces(o), "Goal: Press the button of number 7")
			assert.NotRegexp(t, "START|Last reward", traces(o))
		})

		assert.NotContains(t, listTabs().Text, "127.0.0.1", "a tab was left open")
		return nil
	}))
}
