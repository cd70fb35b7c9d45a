package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"errand/agent/eval"
	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/hub/client"
)

// These benchmarks score single turns, which is far quicker than whole episodes. docs/eval.md has the commands.
var (
	arenaFolder = flag.String("webarena", "", "a checkout of WebArena-Infinity")
	turnsFolder = flag.String("turns", "", "the folder of saved turns")
	taskFilter  = flag.String("tasks", "*", "patterns of the tasks to take, with commas between")
	scoredURL   = flag.String("model-url", "", "a model server that is asked each saved turn")
	scoredModel = flag.String("model", "", "its model")
)

// savedTurn is a request of the loop, with what is known about it.
type savedTurn struct {
	Task     string      `json:"task"`
	Request  turnRequest `json:"request"`
	Uncached int         `json:"uncached"`        // estimated tokens after what it shares with the request before
	Right    *rightMove  `json:"right,omitempty"` // on the first turn in which that move was due
	Refs     []string    `json:"refs,omitempty"`  // of the right controls that the prompt shows and the schema admits
	Above    int         `json:"above"`           // how many controls its message shows before the first of them
	Pointed  bool        `json:"pointed"`         // the last message's pointers name one of them
}

func isChosen(task string) bool {
	return slices.ContainsFunc(strings.Split(*taskFilter, ","), func(pattern string) bool {
		matches, _ := path.Match(pattern, task)
		return matches
	})
}

// BenchmarkSaveTurns plays the right moves through the real loop and extension, and saves each request.
func BenchmarkSaveTurns(b *testing.B) {
	require.NotEmpty(b, *turnsFolder, "name a folder with -turns")
	require.NoError(b, os.MkdirAll(*turnsFolder, 0o700))
	source, err := eval.WebArena(b.Context(), *arenaFolder, "python3")
	require.NoError(b, err)
	text, err := os.ReadFile(filepath.Join("testdata", "right-moves.yaml"))
	require.NoError(b, err)
	var moves map[string][]rightMove
	require.NoError(b, yaml.Unmarshal(text, &moves))

	model := &solver{}
	server := httptest.NewServer(model)
	defer server.Close()
	command := evalCommand{throwAway: throwAway{ModelURL: server.URL, Model: "solver", ContextTokens: 4096}}
	require.NoError(b, command.withHub(b.Context(), func(hub *client.Client) error {
		for _, task := range slices.Sorted(maps.Keys(moves)) {
			if !isChosen(task) {
				continue
			}
			model.begin(task, moves[task])
			report, err := command.score(b.Context(), hub, eval.Options{
				Source: source, Tasks: []string{task}, Seeds: []int{1}, ToolMode: tasks.JSONMode, Turns: 60, Timeout: time.Minute,
				Folder: b.TempDir(), Progress: io.Discard,
			})
			require.NoError(b, err)
			assert.Equal(b, eval.Success, report.Results[0].Outcome, "the moves of %s: %s", task, report.Results[0].Reason)
			saved, err := json.Marshal(model.played())
			require.NoError(b, err)
			require.NoError(b, os.WriteFile(filepath.Join(*turnsFolder, task+".json"), saved, 0o600))
		}
		return nil
	}))
}

func loadTurns(b *testing.B) (turns []savedTurn) {
	files, err := filepath.Glob(filepath.Join(*turnsFolder, "*.json"))
	require.NoError(b, err)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(b, err)
		var saved []savedTurn
		require.NoError(b, json.Unmarshal(text, &saved), file)
		turns = append(turns, slices.DeleteFunc(saved, func(turn savedTurn) bool { return !isChosen(turn.Task) })...)
	}
	require.NotEmpty(b, turns, "name a folder of saved turns with -turns")
	return turns
}

func medianOf(numbers []int) float64 {
	if len(numbers) == 0 {
		return 0
	}
	return float64(slices.Sorted(slices.Values(numbers))[len(numbers)/2])
}

// BenchmarkScoreTurns says how often the right control is in the prompt, and with -model-url how often it is chosen.
func BenchmarkScoreTurns(b *testing.B) {
	var due, pointed, chosen, sides, total float64
	var above, uncached []int
	played := map[string]bool{}
	for _, turn := range loadTurns(b) {
		played[turn.Task] = true
		total += float64(turn.Uncached)
		if !turn.Request.isTurn() {
			sides++
			continue
		}
		uncached = append(uncached, turn.Uncached)
		if turn.Right == nil {
			continue
		}
		due++
		if len(turn.Refs) == 0 {
			fmt.Printf("%s: not in the prompt: %s\n", turn.Task, turn.Right.On)
			continue
		}
		above = append(above, turn.Above)
		if turn.Pointed {
			pointed++
		}
		if *scoredURL != "" && choosesRight(b, turn) {
			chosen++
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(due, "moves")
	b.ReportMetric(100*float64(len(above))/due, "%in-prompt")
	b.ReportMetric(100*pointed/due, "%pointed-at")
	b.ReportMetric(medianOf(above), "controls-above")
	b.ReportMetric(medianOf(uncached), "uncached/turn")
	b.ReportMetric(total/float64(len(played)), "uncached/task")
	b.ReportMetric(sides, "side-requests")
	if *scoredURL != "" {
		b.ReportMetric(100*chosen/due, "%chosen")
	}
}

func choosesRight(b *testing.B, turn savedTurn) bool {
	address, err := llm.NormalizeURL(*scoredURL)
	require.NoError(b, err)
	request := llm.Request{Schema: turn.Request.Format.JSONSchema.Schema}
	for _, message := range turn.Request.Messages {
		request.Messages = append(request.Messages, llm.Message{Role: message.Role, Content: message.Content})
	}
	server := llm.NewClient()
	defer server.Close()
	reply, err := server.Chat(b.Context(), llm.Backend{URL: address, Model: *scoredModel, MaxReplyTokens: 200}, request)
	if err != nil {
		fmt.Printf("%s: %v\n", turn.Task, err)
		return false
	}
	var action struct{ Control, Action, Value, Option string }
	_ = json.Unmarshal([]byte(reply.Text), &action) // what is no action is not the right one
	right := action.Action == turn.Right.tool() &&
		strings.EqualFold(cmp.Or(action.Value, action.Option), cmp.Or(turn.Right.Fill, turn.Right.Select)) &&
		slices.ContainsFunc(turn.Refs, func(ref string) bool { return strings.HasSuffix(action.Control, ref) })
	fmt.Printf("%s: %t: for %s it gave %s\n", turn.Task, right, turn.Right.On, strings.Join(strings.Fields(reply.Text), " "))
	return right
}
