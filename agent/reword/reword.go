// Package reword has a model turn a wish such as "only invoices over 500" into small edits of a workflow. It saves
// nothing: the result is for the user to see first.
package reword

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"errand/agent/budget"
	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/tools"
	"errand/agent/workflow"
	"errand/internal/failure"
	"errand/internal/words"
)

const (
	maxEdits    = 20
	retryTokens = 500 // for the first reply and its mistake
	reasonRunes = 300
)

// ErrNoChange says that the model has not come up with a change that could be saved.
var ErrNoChange = noChange.New()

// Propose returns the definition as the model would have it, in format 2. A reply with a mistake is asked for once more.
func Propose(ctx context.Context, m model.Model, saved workflow.Definition, wish string) (workflow.Definition, error) {
	saved = saved.InFormat2()
	request, err := question(m, saved, wish)
	if err != nil {
		return saved, err
	}
	var mistake error
	for range 2 {
		reply, err := m.Chat(ctx, request)
		if err != nil {
			return saved, fmt.Errorf("ask %s: %w", m.Name, err)
		}
		var proposed workflow.Definition
		proposed, mistake = edited(saved, reply.Text, wish)
		if mistake == nil || errors.Is(mistake, ErrNoChange) {
			return proposed, mistake
		}
		request.Messages = append(request.Messages,
			llm.Message{Role: llm.Assistant, Content: budget.Cut(reply.Text, retryTokens/2)},
			llm.Message{Role: llm.User, Content: "Those edits were not made:\n" + model.Untrusted(words.Shorten(mistake.Error(), 2*reasonRunes)) +
				"\nReply with all the edits again, corrected, for the workflow as it was listed."})
	}
	why := failedTwice.New()
	if told, is := errors.AsType[*failure.Failure](mistake); is { // any other is worded for the model
		why = failedTwiceWith.New("cause", told)
	}
	return saved, fmt.Errorf("%w: %w", ErrNoChange, why)
}

// question shortens the workflow's lines until it fits the model.
func question(m model.Model, saved workflow.Definition, wish string) (llm.Request, error) {
	for _, lineRunes := range []int{1000, 240, 100} {
		request := model.Question(prompt(saved, wish, lineRunes))
		if m.NeedsSchema() {
			request.Schema = schema().JSON()
		}
		if model.Cost(request)+retryTokens <= m.Window.Room() {
			return request, nil
		}
	}
	return llm.Request{}, fmt.Errorf("%w: %w", ErrNoChange, tooLong.New("name", m.Name))
}

// A model may write a step's number as a number, which as such could not tell 2.1 from 2.10.
var bareNumber = regexp.MustCompile(`("(?:step|through)"\s*:\s*)(\d[\d.]*)`)

func edited(saved workflow.Definition, reply, wish string) (workflow.Definition, error) {
	var answer struct {
		Edits  []workflow.Amendment `json:"edits"`
		WhyNot string               `json:"why_not"`
	}
	err := json.Unmarshal([]byte(tools.ObjectIn(bareNumber.ReplaceAllString(reply, `$1"$2"`))), &answer)
	switch {
	case err == nil && len(answer.Edits) == 0 && answer.WhyNot != "":
		return saved, fmt.Errorf("%w; %w", ErrNoChange, modelSays.New("words", words.Shorten(answer.WhyNot, reasonRunes)))
	case err != nil || len(answer.Edits) == 0 || len(answer.Edits) > maxEdits:
		return saved, fmt.Errorf(`the reply must be {"edits": [...]} with 1 to %d edits`, maxEdits)
	}
	proposed, err := saved.Amended(answer.Edits)
	if err != nil {
		return saved, err
	}
	if err := proposed.Check(); err != nil {
		return saved, fmt.Errorf("after the edits, %w", err)
	}
	return proposed.WithoutOrphans(saved), checkReach(saved, proposed, answer.Edits, wish)
}
