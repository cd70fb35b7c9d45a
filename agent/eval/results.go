package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Outcome is how an episode ended.
type Outcome string

// The outcomes. Only the page's full reward is a success.
const (
	Success Outcome = "success"
	Partial Outcome = "partial"
	Failure Outcome = "failure"
)

// Setup is what must be the same for results to be added up.
type Setup struct {
	Source        string `json:"source"`
	Model         string `json:"model"`
	ToolMode      string `json:"tool_mode"`
	ContextTokens int    `json:"context_tokens,omitempty"`
	Turns         int    `json:"turn_limit"`
}

// Result is one episode: a line of results.jsonl.
type Result struct {
	Task             string  `json:"task"`
	Seed             int     `json:"seed"`
	Outcome          Outcome `json:"outcome"`
	Reward           float64 `json:"reward"`
	Reason           string  `json:"reason,omitempty"` // why it was no success
	Turns            int     `json:"turns"`
	ModelCalls       int     `json:"model_calls"` // plans, summaries and retries too
	PromptTokens     int     `json:"prompt_tokens"`
	CachedTokens     int     `json:"cached_tokens"`
	CompletionTokens int     `json:"completion_tokens"`
	Seconds          float64 `json:"seconds"`
	Setup            Setup   `json:"setup"`
}

type episodeKey struct {
	task string
	seed int
}

// ledger keeps the results of a run in its folder, so that the run can be resumed.
type ledger struct {
	folder string
	done   map[episodeKey]Result
}

func (l *ledger) file() string { return filepath.Join(l.folder, "results.jsonl") }

func openLedger(folder string, setup Setup) (*ledger, error) {
	l := &ledger{folder, map[episodeKey]Result{}}
	if err := os.MkdirAll(filepath.Join(folder, "traces"), 0o750); err != nil {
		return nil, fmt.Errorf("make the output folder: %w", err)
	}
	text, err := os.ReadFile(l.file())
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	} else if err != nil {
		return nil, err
	}
	whole := text[:bytes.LastIndexByte(text, '\n')+1] // a run that was killed may have left half a line
	for line := range bytes.Lines(whole) {
		var result Result
		if err := json.Unmarshal(line, &result); err != nil {
			return nil, fmt.Errorf("%s is damaged (%w); mend it, or choose another folder", l.file(), err)
		}
		if result.Setup != setup {
			return nil, fmt.Errorf("%s holds a run of %s, not of %s; choose another folder", folder, result.Setup, setup)
		}
		l.done[episodeKey{result.Task, result.Seed}] = result
	}
	return l, os.Truncate(l.file(), int64(len(whole)))
}

func (l *ledger) add(result Result, trace string) error {
	if trace != "" {
		name := filepath.Join(l.folder, "traces", fmt.Sprintf("%s-%d.txt", result.Task, result.Seed))
		if err := os.WriteFile(name, []byte(trace), 0o600); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(l.file(), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	l.done[episodeKey{result.Task, result.Seed}] = result
	return errors.Join(json.NewEncoder(file).Encode(result), file.Close())
}

func (s Setup) String() string {
	text := fmt.Sprintf("%s with %s, tool mode %s, at most %d turns", s.Source, s.Model, s.ToolMode, s.Turns)
	if s.ContextTokens > 0 {
		text += fmt.Sprintf(", a context of %d tokens", s.ContextTokens)
	}
	return text
}
